// Package pipeline takes every tool call through the same stages. Method run lists them.
package pipeline

import (
	"cmp"
	"context"
	"errors"
	"io"
	"log/slog"
	"sync"

	"github.com/mcpgen/mcpgen/internal/redact"
	"github.com/mcpgen/mcpgen/internal/validate"
	"github.com/mcpgen/mcpgen/internal/wire"
	"github.com/mcpgen/mcpgen/runtime/builtin"
	"github.com/mcpgen/mcpgen/runtime/call"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/internal/builtins"
	"github.com/mcpgen/mcpgen/runtime/internal/files"
	"github.com/mcpgen/mcpgen/runtime/internal/gate"
	"github.com/mcpgen/mcpgen/runtime/internal/gate/approval"
	"github.com/mcpgen/mcpgen/runtime/internal/ledger"
	"github.com/mcpgen/mcpgen/runtime/internal/pipeline/account"
	"github.com/mcpgen/mcpgen/runtime/internal/pipeline/audit"
	"github.com/mcpgen/mcpgen/runtime/internal/pipeline/throttle"
	"github.com/mcpgen/mcpgen/runtime/internal/result/narrow"
	"github.com/mcpgen/mcpgen/runtime/internal/result/shape"
	"github.com/mcpgen/mcpgen/runtime/internal/toolset"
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
	// Observer is nil unless there is telemetry, and Feedback unless there is somewhere to send it.
	Observer audit.Observer
	Feedback builtin.Sink
	Approval approval.Options
	// Folder is nil unless the operator has named one for files.
	Folder *files.Folder
	// Each of these limits is off at 0. The last two count for each user.
	MaxResultBytes, CallsPerMinute, MaxConcurrent int
}

// Pipeline serves one server's tools. It is safe for concurrent use.
type Pipeline struct {
	// TokenRejected, if it is set before the first call, is told when the API answers 401 to a caller's own token.
	TokenRejected func(context.Context, *call.Caller)

	server   *call.Server
	options  Options
	backends map[string]*upstream.Backend
	// redactor hides the secrets that all tools share, and redactors has each tool's own.
	redactor  *redact.Redactor
	redactors sync.Map

	// handlers answer the built-in tools that make other calls, and stepTools has what asStep has made.
	handlers  map[*toolset.Tool]Handler
	stepTools sync.Map

	// The stages, in order.
	throttle throttle.Throttle
	tools    *toolset.Directory
	accounts account.Guard
	schemas  *validate.Compiler
	routes   wire.Routes
	approver *approval.Approver
	gate     *gate.Gate
	shaper   shape.Shaper
	auditor  audit.Auditor
	narrower narrow.Narrower

	// writing counts the writes in flight, which outlive their callers.
	writing sync.WaitGroup
}

// New builds the pipeline. It contacts nothing and compiles nothing.
func New(s *call.Server, o Options) (*Pipeline, error) {
	c := &s.Catalog
	p := &Pipeline{
		server: s, options: o, backends: map[string]*upstream.Backend{}, handlers: map[*toolset.Tool]Handler{},
		redactor: redact.New().WithFields(c.Redaction.Fields, c.Redaction.Keep).WithPrefixes(c.Redaction.Prefixes).WithSecrets(o.Secrets...),
		throttle: throttle.Throttle{CallsPerMinute: o.CallsPerMinute, MaxConcurrent: o.MaxConcurrent},
		tools:    toolset.New(s),
		accounts: account.NewGuard(c.Account),
		schemas:  validate.NewCompiler(c.Definitions),
		routes:   wire.NewRoutes(c),
		gate:     &gate.Gate{Ledger: o.Ledger, Log: o.Log},
		auditor:  audit.Auditor{Catalog: c, Lines: o.Audit, Log: o.Log},
		narrower: narrow.Narrower{Budget: o.MaxResultBytes},
	}
	p.approver, p.shaper = &approval.Approver{Gate: p.gate, Options: o.Approval}, shape.Shaper{Schemas: p.schemas}
	for i := range c.Backends {
		spec := &c.Backends[i]
		options := o.Backends[spec.Name]
		options.Tools, options.Ledger = c.Tools, o.Ledger
		p.backends[spec.Name] = upstream.NewBackend(spec, options, c.Command()+"/"+c.Version)
		p.redactor = p.redactor.WithSecrets(p.backends[spec.Name].Secrets()...)
	}
	added := builtins.Add(builtins.Server{Catalog: c, Tools: p.tools, Redactor: p.Redactor, Feedback: o.Feedback, KeepsKeys: o.Ledger != nil})
	return p, errors.Join(s.Check(), added)
}

// Catalog is the catalog being served.
func (p *Pipeline) Catalog() *catalog.Catalog { return &p.server.Catalog }

// Tools are the tools being served, the built-in ones too.
func (p *Pipeline) Tools() *toolset.Directory { return p.tools }

// Redactor hides the secrets that all tools share.
func (p *Pipeline) Redactor() *redact.Redactor { return p.upToDate(p.redactor) }

// upToDate also hides the credentials that the backends have come by since start-up.
func (p *Pipeline) upToDate(r *redact.Redactor) *redact.Redactor {
	for _, b := range p.backends {
		if later := b.LaterSecrets(); len(later) > 0 {
			r = r.WithSecrets(later...)
		}
	}
	return r
}

// ApprovalMode is the operator's choice among the ways of approval.
func (p *Pipeline) ApprovalMode() approval.Mode { return cmp.Or(p.options.Approval.Mode, approval.Ask) }

// MaxResultBytes is the most that a client is sent of one result, or 0 for no limit.
func (p *Pipeline) MaxResultBytes() int { return p.options.MaxResultBytes }

// Folder is the operator's folder for files, or nil.
func (p *Pipeline) Folder() *files.Folder { return p.options.Folder }

// Log is the operator's log.
func (p *Pipeline) Log() *slog.Logger { return p.options.Log }

// Backend returns the backend of that name; "" is the default.
func (p *Pipeline) Backend(name string) *upstream.Backend { return p.backends[name] }

func (p *Pipeline) backendOf(tool *catalog.Tool) *upstream.Backend {
	if tool.Request == nil {
		return p.backends[""]
	}
	return p.backends[tool.Request.Backend]
}

// redactorOf hides every secret of a tool, even those that it may reveal.
func (p *Pipeline) redactorOf(tool *catalog.Tool) *redact.Redactor {
	if tool.Secrets == nil && tool.NotSecrets == nil && tool.Safety.Reveal == nil {
		return p.redactor
	}
	known, ok := p.redactors.Load(tool)
	if !ok {
		known, _ = p.redactors.LoadOrStore(tool, p.redactor.WithFields(tool.Secrets, tool.NotSecrets).WithFields(tool.Safety.Reveal, nil))
	}
	return known.(*redact.Redactor)
}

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
