package pipeline

import (
	"cmp"
	"context"
	"fmt"

	"github.com/mcpgen/mcpgen/internal/wire"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/fault"
	"github.com/mcpgen/mcpgen/runtime/internal/files"
	"github.com/mcpgen/mcpgen/runtime/internal/gate/approval"
	"github.com/mcpgen/mcpgen/runtime/internal/gate/spend"
	"github.com/mcpgen/mcpgen/runtime/internal/memory"
	"github.com/mcpgen/mcpgen/runtime/internal/pipeline/control"
	"github.com/mcpgen/mcpgen/runtime/internal/pipeline/placeholder"
	"github.com/mcpgen/mcpgen/runtime/internal/toolset"
)

// maxNesting stops a hook that calls its own tool.
const maxNesting = 16

// admit holds a client to its rate, and Go code to a depth of nesting.
func (p *Pipeline) admit(in *invocation) (leave func(), err error) {
	if !in.fromGo() {
		return p.throttle.Enter(in.caller.User)
	}
	if in.parent.depth() > maxNesting {
		return nil, fmt.Errorf("calls are nested more than %d deep", maxNesting)
	}
	return func() {}, nil
}

func (p *Pipeline) authorise(in *invocation) (target toolset.Target, err error) {
	if in.ownerCheck && p.tools.Get(in.Name) != nil {
		target.Tool = p.tools.Get(in.Name)
		target.Given, err = toolset.DecodeArguments(in.Arguments)
	} else {
		target, err = p.tools.Authorise(in.caller, in.Name, in.Arguments)
	}
	if in.planned != nil && err == nil {
		target.Tool, err = p.asStep(target.Tool)
	}
	if target.Tool != nil {
		in.tool, in.entry.Tool, in.entry.Name = target.Tool, target.Tool.Tool, target.Name
	}
	return target, err
}

// stripControls takes a client's controls from its arguments. Go code passes its own beside them.
func (in *invocation) stripControls(target toolset.Target) (c control.Controls, err error) {
	tool := target.Tool.Tool
	if in.planned != nil { // its plan has the approval and the key
		return c, nil
	}
	if in.fromGo() {
		c, err = control.OfCode(tool, target.Given, in.step, in.approval)
		if in.parent != nil && tool.Intent {
			in.intent = in.parent.intent
		}
	} else {
		c, err = control.Strip(tool, target.Given)
		in.intent = c.Intent
	}
	if err != nil {
		return c, err
	}
	c.Key = cmp.Or(c.Key, target.ForwardedKey)
	return c, control.CheckKey(tool, c.Key, c.Token != "" && (in.fromGo() || !in.caller.CanAsk))
}

// validate binds the account, and checks the caller's arguments.
func (p *Pipeline) validate(ctx context.Context, in *invocation, target toolset.Target, controls control.Controls) (c *approval.Call, err error) {
	tool := target.Tool.Tool
	c = &approval.Call{Target: target, Caller: in.caller, Controls: controls, Args: target.Given, Backend: p.backendOf(tool), Redactor: p.upToDate(p.redactorOf(tool))}
	if err := p.fillUploads(ctx, in, c); err != nil {
		return nil, err
	}
	if err := p.accounts.Bind(p.schemas, tool, c.Given, in.caller.Account); err != nil {
		return nil, err
	}
	if err := p.checkArguments(ctx, in, c); err != nil {
		return nil, err
	}
	c.Args, err = p.schemas.WithDefaults(tool, c.Args)
	return c, err
}

// fillUploads reads the files that a client names by path.
func (p *Pipeline) fillUploads(ctx context.Context, in *invocation, c *approval.Call) error {
	switch {
	case p.options.Folder == nil:
		return files.RefusePaths(c.Tool.Tool, c.Given, "this server has no folder for files (server.files_dir)", "Send the file's content in base64.")
	case in.fromGo():
		return files.RefusePaths(c.Tool.Tool, c.Given, "a plan, a script or Go code cannot upload by path",
			"Send the file's content in base64, or make this upload a call of its own.")
	}
	size, err := p.options.Folder.Fill(c.Tool.Tool, c.Given)
	if err == nil && memory.Take(ctx, int(size)) != nil {
		return memory.Refusal()
	}
	return err
}

func (p *Pipeline) checkArguments(ctx context.Context, in *invocation, c *approval.Call) error {
	problems, err := p.schemas.ArgumentsContext(ctx, c.Tool.Tool, c.Args)
	problems = in.planned.excuse(problems)
	if problems != nil {
		p.logOverride(c.Tool.Tool, c.Args, problems)
		// A mark often breaks the schema too, but only its own refusal gives the way out.
		return cmp.Or[error](placeholder.Check(c.Args), fault.Invalid("%s", problems))
	}
	if err != nil {
		return err
	}
	c.Account, err = p.accounts.Check(c.Tool.Tool, c.Args, in.caller.Account)
	in.entry.Account = cmp.Or(in.caller.Account, c.Account)
	return err
}

// compose works out what the call would send and spend. It does so for a preview
// too, so that a preview never promises what its confirmation would refuse.
func (p *Pipeline) compose(ctx context.Context, in *invocation, c *approval.Call) (err error) {
	if err := p.runBefore(ctx, in, c); err != nil {
		return err
	}
	if !c.Builtin { // after the hook, which may put a real value back, or add a mark of its own
		if err := placeholder.Check(c.Args); err != nil {
			return err
		}
	}
	if c.Safety.Effect != catalog.EffectRead && !c.Builtin {
		if err := p.gate.CheckPause(ctx, c.Name); err != nil {
			return err
		}
	}
	switch {
	case c.Run != nil:
	case c.Tool.Request == nil:
		return fault.New(fault.Internal, "%s is a Go function, so only the compiled server can run it", c.Name)
	default:
		if c.Request, err = wire.Build(c.Tool.Tool, c.Args); err != nil {
			p.logOverride(c.Tool.Tool, c.Args, nil)
			return err
		}
		if err := p.routes.Check(c.Request); err != nil {
			return err
		}
	}
	reads := &lookups{ctx: ctx, outer: in, args: c.Args}
	c.Lookup = reads
	if owned, err := reads.checkOwners(); err != nil {
		return err
	} else if owned {
		c.Account = in.caller.Account
	}
	c.Spend, err = spend.Measure(c.Safety.Limit, spend.Call{Principal: in.caller.Principal, Groups: in.caller.Groups, Args: c.Args, Context: reads.Context})
	return err
}

func (p *Pipeline) runBefore(ctx context.Context, in *invocation, c *approval.Call) error {
	if c.Before == nil {
		return nil
	}
	in.inner = new(approval.Cover)
	c.Inner = in.inner
	in.announcing.Store(true)
	defer in.announcing.Store(false)
	edited, err := c.Before(in.attach(ctx), c.Args)
	if err != nil {
		return err
	}
	c.Args = edited
	if err := p.checkArguments(ctx, in, c); err != nil {
		return fmt.Errorf("the Before hook left invalid arguments: %s", fault.From(err).Message)
	}
	return nil
}
