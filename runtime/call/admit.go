package call

import (
	"context"
	"fmt"
	"strings"

	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/fault"
	"github.com/mcpgen/mcpgen/runtime/spell"
	"github.com/mcpgen/mcpgen/runtime/upstream"
	"github.com/mcpgen/mcpgen/runtime/value"
)

const (
	maxKeyLength = 255
	// maxNesting stops a hook that calls its own tool.
	maxNesting = 16
)

func (in *invocation) authorise() error {
	t := in.pipeline.tools[in.name]
	if t == nil || !in.caller.may(t.Tool) {
		hint := spell.Hint(in.name, func(yield func(string) bool) {
			for _, visible := range in.pipeline.Visible(in.caller) {
				if !yield(visible.Name) {
					return
				}
			}
		})
		return fault.New(fault.ToolNotFound, "there is no tool %q for this connection%s", spell.Clip(in.name, 100), hint)
	}
	in.tool = t
	depth := 0
	for outer := in.parent; outer != nil; outer = outer.parent {
		if depth++; depth > maxNesting {
			return fmt.Errorf("calls are nested more than %d deep", maxNesting)
		}
	}
	return nil
}

func decodeArguments(text []byte) (value.Object, error) {
	if len(text) == 0 || string(text) == "null" {
		return value.Object{}, nil
	}
	decoded, err := value.Decode(text)
	if err != nil {
		return nil, fault.Invalid("the arguments cannot be read: %v", err)
	}
	args, ok := decoded.(value.Object)
	if !ok {
		return nil, fault.Invalid("the arguments must be a JSON object")
	}
	return args, nil
}

// stripControls takes out the arguments that are meant for the server.
func (in *invocation) stripControls() (err error) {
	if in.given == nil {
		if in.given, err = decodeArguments(in.undecoded); err != nil {
			return err
		}
	}
	safety := &in.tool.Safety
	if safety.Consequential {
		if in.token, err = in.take(catalog.TokenArg); err != nil {
			return err
		}
	}
	if !safety.Keyed() {
		return nil
	}
	if in.key, err = in.take(catalog.KeyArg); err != nil {
		return err
	}
	needed := in.token != "" || safety.Idempotency == catalog.IdempotencyRequired && !safety.Consequential
	switch {
	case in.key == "" && needed:
		return fault.Invalid("$.%s: is required: a unique name for this action, the same on every retry", catalog.KeyArg)
	case len(in.key) > maxKeyLength:
		return fault.Invalid("$.%s: must have at most %d bytes", catalog.KeyArg, maxKeyLength)
	}
	return nil
}

// take reads a control argument, and removes it unless the API wants it too.
// Models fill optional strings with null or nothing, so those count as absent.
func (in *invocation) take(name string) (string, error) {
	given := in.given[name]
	if in.tool.Arg(name) == nil {
		delete(in.given, name)
	}
	text, ok := given.(string)
	if !ok && given != nil {
		return "", fault.Invalid("$.%s: must be a string", name)
	}
	return strings.TrimSpace(text), nil
}

// validate runs every check, up to building the request, so that a preview
// never promises what its confirmation would refuse.
func (in *invocation) validate(ctx context.Context) (err error) {
	in.args = in.given
	if err := in.check(); err != nil {
		return err
	}
	if in.tool.before != nil {
		if in.args, err = in.tool.before(in.attach(ctx), in.given); err != nil {
			return err
		}
		if err := in.check(); err != nil {
			return fmt.Errorf("the Before hook left invalid arguments: %s", fault.From(err).Message)
		}
	}
	if in.tool.run != nil {
		return nil
	}
	if in.tool.Request == nil {
		return fault.New(fault.Internal, "%s is a Go function, so only the compiled server can run it", in.tool.Name)
	}
	in.request, err = upstream.Build(in.tool.Tool, in.args)
	return err
}

func (in *invocation) check() error {
	problems, err := in.pipeline.schemas.Arguments(in.tool.Tool, in.args)
	if problems != nil {
		return fault.Invalid("%s", problems)
	}
	return err
}
