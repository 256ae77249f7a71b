package call

import (
	"context"
	"errors"
	"fmt"

	"github.com/mcpgen/mcpgen/runtime/catalog"
)

// Client calls tools from Go, through the whole pipeline. Generated packages
// wrap it in typed methods. The zero Client works inside a hook or a
// hand-written tool, where it acts for the caller of that tool.
type Client struct {
	pipeline *Pipeline
	caller   *Caller
}

// Client returns a client that acts for the caller.
func (p *Pipeline) Client(caller *Caller) Client { return Client{p, caller} }

// Approval is what lets a consequential call run.
type Approval struct {
	// Token comes from the Preview that a person approved.
	Token string
	// Key names the action, and stays the same on every retry.
	Key string
}

// UndecodedError means that a call succeeded but its result does not fit the Go type.
type UndecodedError struct {
	Result Result
	Err    error
}

func (e *UndecodedError) Error() string {
	return "the call succeeded, but its result does not fit the Go type: " + e.Err.Error()
}

func (e *UndecodedError) Unwrap() error { return e.Err }

// Call runs a tool that needs no approval and stores its result in the value that result points to.
func (c Client) Call(ctx context.Context, tool string, args any, key string, result any) error {
	return c.call(ctx, tool, args, Approval{Key: key}, result)
}

// Preview prepares a consequential call. It sends nothing.
func (c Client) Preview(ctx context.Context, tool string, args any) (*Preview, error) {
	preview := new(Preview)
	if err := c.call(ctx, tool, args, Approval{}, preview); err != nil {
		return nil, err
	}
	return preview, nil
}

// Confirm runs a consequential call whose preview was approved.
func (c Client) Confirm(ctx context.Context, tool string, args any, approval Approval, result any) error {
	if approval.Token == "" {
		return fmt.Errorf("%s needs the token of an approved preview", tool)
	}
	return c.call(ctx, tool, args, approval, result)
}

func (c Client) call(ctx context.Context, tool string, args any, approval Approval, result any) error {
	in := &invocation{Request: Request{Name: tool}, pipeline: c.pipeline, caller: c.caller, fromGo: true, parent: invocationOf(ctx)}
	if in.pipeline == nil {
		if in.parent == nil {
			return errors.New("the zero Client works only inside a hook or a hand-written tool")
		}
		in.pipeline, in.caller = in.parent.pipeline, in.parent.caller
	}
	text, err := marshal(args)
	if err != nil {
		return err
	}
	if in.given, err = decodeArguments(text); err != nil {
		return err
	}
	for name, control := range map[string]string{catalog.TokenArg: approval.Token, catalog.KeyArg: approval.Key} {
		if control != "" {
			in.given[name] = control
		}
	}
	got, failure := in.complete(ctx)
	if failure != nil {
		return failure
	}
	if raw, ok := result.(*Result); ok {
		*raw = got
		return nil
	}
	if got.notice {
		return &UndecodedError{got, errors.New(string(got.Body))}
	}
	if err := unmarshal(got.json(), result); err != nil {
		return &UndecodedError{got, err}
	}
	return nil
}
