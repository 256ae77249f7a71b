package call

import (
	"cmp"
	"context"
	"io"
	"log/slog"
	"regexp"
	"slices"
	"sync"

	"github.com/mcpgen/mcpgen/internal/redact"
	"github.com/mcpgen/mcpgen/internal/validate"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/internal/confirm"
	"github.com/mcpgen/mcpgen/runtime/internal/ledger"
	"github.com/mcpgen/mcpgen/runtime/internal/upstream"
)

// Options connect a server to the world.
type Options struct {
	// Backends holds the settings of each backend, by name.
	Backends map[string]upstream.Options
	// Ledger may be nil if no tool takes an idempotency key.
	Ledger *ledger.Ledger
	// Secrets are further values that must never reach a caller or a log.
	Secrets []string
	Audit   io.Writer
	Log     *slog.Logger
	// Observer is nil unless there is telemetry.
	Observer Observer
	// Each of these limits is off at 0. The last two count for each user.
	MaxResultBytes, CallsPerMinute, MaxConcurrent int
}

// Pipeline serves one server's tools. It is safe for concurrent use.
type Pipeline struct {
	server         *Server
	options        Options
	tools          map[string]*tool
	backends       map[string]*upstream.Backend
	schemas        *validate.Compiler
	redactor       *redact.Redactor
	gate           confirm.Gate
	lists          sync.Map
	throttles      throttles
	accountPattern *regexp.Regexp
	// writing counts the writes in flight, which outlive their callers.
	writing sync.WaitGroup
}

// tool is a catalog tool with what serving it takes.
type tool struct {
	*catalog.Tool
	hooks
	backend  *upstream.Backend
	redactor func() *redact.Redactor
}

// New builds the pipeline. It contacts nothing and compiles nothing.
func New(s *Server, options Options) (*Pipeline, error) {
	c := &s.Catalog
	p := &Pipeline{
		server: s, options: options,
		tools:     make(map[string]*tool, len(c.Tools)),
		backends:  map[string]*upstream.Backend{},
		schemas:   validate.NewCompiler(c.Definitions),
		redactor:  redact.New().WithFields(c.Redaction.Fields, c.Redaction.Keep).WithPrefixes(c.Redaction.Prefixes).WithSecrets(options.Secrets...),
		throttles: throttles{users: map[string]*throttle{}},
		gate:      confirm.Gate{Ledger: options.Ledger, Log: options.Log},
	}
	if c.Account != nil {
		p.accountPattern = regexp.MustCompile(cmp.Or(c.Account.Pattern, ".")) // the generator has compiled it
	}
	for i := range c.Backends {
		spec := &c.Backends[i]
		p.backends[spec.Name] = upstream.NewBackend(spec, options.Backends[spec.Name], c.Command()+"/"+c.Version)
		p.redactor = p.redactor.WithSecrets(p.backends[spec.Name].Secrets()...)
	}
	for _, spec := range c.Tools {
		t := &tool{Tool: spec, backend: p.backends[""]}
		t.redactor = sync.OnceValue(func() *redact.Redactor {
			return p.redactor.WithFields(slices.Concat(spec.Secrets, spec.Safety.Reveal), nil)
		})
		if h := s.hooks[spec.Name]; h != nil {
			t.hooks = *h
		}
		if spec.Request != nil {
			t.backend = p.backends[spec.Request.Backend]
		}
		p.tools[spec.Name] = t
		for _, alias := range spec.Aliases {
			p.tools[alias] = t
		}
	}
	return p, s.Check()
}

// Catalog is the catalog being served.
func (p *Pipeline) Catalog() *catalog.Catalog { return &p.server.Catalog }

// Redactor hides the secrets that all tools share.
func (p *Pipeline) Redactor() *redact.Redactor { return p.redactor }

// Log is the operator's log.
func (p *Pipeline) Log() *slog.Logger { return p.options.Log }

// Backend returns the backend of that name; "" is the default.
func (p *Pipeline) Backend(name string) *upstream.Backend { return p.backends[name] }

// Ready reports whether calls that need the ledger can run.
func (p *Pipeline) Ready(ctx context.Context) error {
	if p.options.Ledger == nil {
		return nil
	}
	return p.options.Ledger.Ping(ctx)
}

// Close waits for the writes in flight, then lets go of the ledger and the backends.
func (p *Pipeline) Close() error {
	p.writing.Wait()
	for _, b := range p.backends {
		b.Close()
	}
	if p.options.Ledger == nil {
		return nil
	}
	return p.options.Ledger.Close()
}
