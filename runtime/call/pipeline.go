package call

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/confirm"
	"github.com/mcpgen/mcpgen/runtime/fault"
	"github.com/mcpgen/mcpgen/runtime/ledger"
	"github.com/mcpgen/mcpgen/runtime/redact"
	"github.com/mcpgen/mcpgen/runtime/upstream"
	"github.com/mcpgen/mcpgen/runtime/validate"
	"github.com/mcpgen/mcpgen/runtime/value"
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
}

// Pipeline serves one server's tools. It is safe for concurrent use.
type Pipeline struct {
	server   *Server
	options  Options
	tools    map[string]*tool
	backends map[string]*upstream.Backend
	schemas  *validate.Compiler
	redactor *redact.Redactor
	gate     confirm.Gate
	lists    sync.Map
	// writing counts the writes in flight, which outlive their callers.
	writing sync.WaitGroup
}

// tool is a catalog tool with what serving it takes.
type tool struct {
	*catalog.Tool
	hooks
	backend *upstream.Backend
}

// New builds the pipeline. It contacts nothing and compiles nothing.
func New(s *Server, options Options) (*Pipeline, error) {
	c := &s.Catalog
	p := &Pipeline{
		server: s, options: options,
		tools:    make(map[string]*tool, len(c.Tools)),
		backends: map[string]*upstream.Backend{},
		schemas:  validate.NewCompiler(c.Definitions),
		redactor: redact.New().WithFields(c.Redaction.Fields, c.Redaction.Keep).WithSecrets(options.Secrets...),
		gate:     confirm.Gate{Ledger: options.Ledger, Log: options.Log},
	}
	for i := range c.Backends {
		spec := &c.Backends[i]
		p.backends[spec.Name] = upstream.NewBackend(spec, options.Backends[spec.Name], c.Command()+"/"+c.Version)
		p.redactor = p.redactor.WithSecrets(p.backends[spec.Name].Secrets()...)
	}
	for _, spec := range c.Tools {
		t := &tool{Tool: spec, backend: p.backends[""]}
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

// invocation is one call on its way through the pipeline.
type invocation struct {
	pipeline *Pipeline
	caller   *Caller
	// parent is the call whose hook or function made this one.
	parent *invocation
	name   string
	tool   *tool
	// undecoded is a client's arguments, given their value, and args what the Before hook made of that.
	undecoded   []byte
	given, args value.Object
	token, key  string
	request     *upstream.Request

	// mayWrite is set once the gate is passed, and wrote once a call made by this one may have changed something.
	mayWrite, wrote atomic.Bool
	outcome         outcome
	status          int
	requestID       string
	// bearer is the token that the request carried, which the API might echo.
	bearer string
}

// Call runs a tool for a caller. A failure is a result too.
func (p *Pipeline) Call(ctx context.Context, caller *Caller, name string, arguments []byte) Result {
	in := &invocation{pipeline: p, caller: caller, name: name, undecoded: arguments}
	result, failure := in.complete(ctx)
	if failure == nil {
		return result
	}
	result = jsonResult(struct {
		Error *fault.Error `json:"error"`
	}{failure})
	result.Body, result.IsError = p.redactor.Text(result.Body), true
	return result
}

// complete runs the call and audits it, whatever happens.
func (in *invocation) complete(ctx context.Context) (Result, *fault.Error) {
	began := time.Now()
	result, err := contain(func() (Result, error) { return in.run(ctx) })
	var failure *fault.Error
	if err != nil {
		in.outcome, failure = failed, fault.From(err)
	}
	in.audit(began, failure)
	result.structured = in.tool != nil && in.tool.Output != nil
	return result, failure
}

// run is the pipeline: authorise, strip control arguments, validate, gate, send, shape.
func (in *invocation) run(ctx context.Context) (Result, error) {
	if err := in.authorise(); err != nil {
		return Result{}, err
	}
	if err := in.stripControls(); err != nil {
		return Result{}, err
	}
	if err := in.validate(ctx); err != nil {
		return Result{}, err
	}
	safety := &in.tool.Safety
	if safety.Consequential && in.token == "" {
		return in.preview(ctx)
	}
	if safety.Effect != catalog.EffectRead {
		in.pipeline.writing.Add(1)
		defer in.pipeline.writing.Done()
	}
	if in.key == "" {
		return in.execute(ctx)
	}
	return in.executeOnce(ctx)
}

// contain turns a panic into an error.
func contain[T any](work func() (T, error)) (result T, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	return work()
}

// List returns the tools that the caller may use, as a JSON array. It is encoded once.
func (p *Pipeline) List(caller *Caller) []byte {
	view := caller.view()
	if list, ok := p.lists.Load(view); ok {
		return list.([]byte)
	}
	tools := p.Visible(caller)
	size := 2
	for _, t := range tools {
		size += t.ListingSize()
	}
	list := append(make([]byte, 0, size), '[')
	for i, t := range tools {
		if i > 0 {
			list = append(list, ',')
		}
		list = t.AppendListing(list)
	}
	list = append(list, ']')
	p.lists.Store(view, list)
	return list
}

// Visible lists the tools that the caller may use, by name.
func (p *Pipeline) Visible(caller *Caller) []*catalog.Tool {
	tools := slices.DeleteFunc(slices.Clone(p.server.Catalog.Tools), func(t *catalog.Tool) bool { return !caller.may(t) })
	slices.SortFunc(tools, func(a, b *catalog.Tool) int { return strings.Compare(a.Name, b.Name) })
	return tools
}
