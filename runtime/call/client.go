package call

import (
	"context"
	"errors"

	"github.com/mcpgen/mcpgen/internal/value"

	"github.com/mcpgen/mcpgen/runtime/internal/hook"
	"github.com/mcpgen/mcpgen/runtime/internal/result"
)

// Client calls tools from Go, through the same checks and gates as any caller.
// Generated packages wrap it in typed methods. The zero Client works inside a
// hook or a hand-written tool, where it acts for the caller of that tool.
type Client struct{ session session }

// session is the running server, as one caller's Go code reaches it.
type session interface {
	Caller() *Caller
	Progress(done, total int, message string)
	Run(context.Context, hook.Request) (result.Result, error)
}

func sessionOf(ctx context.Context) session {
	s, _ := ctx.Value(hook.SessionKey{}).(session)
	return s
}

// NewClient returns the client of a session. The runtime calls it.
func NewClient(s session) Client { return Client{s} }

// Approval is what lets a consequential call run.
type Approval struct {
	// Token comes from the call's Preview.
	Token string
	// Key names the action, and stays the same on every retry.
	Key string
}

// Result takes any result as it is, in place of a Go type.
type Result struct {
	// MediaType is application/json, text/plain, or the type of binary content.
	MediaType string
	Body      []byte
	// Replayed marks the stored result of an earlier call with the same key.
	Replayed bool
	// Status is the API's, where it changes what the body means, and Headers are those that a client would be told.
	Status  int
	Headers map[string]string
	// NextPage has the arguments of a list's next page as JSON. It is nil if there is none.
	NextPage []byte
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

// Call runs a tool that needs no approval, and stores its result in the value that into points to.
// For a consequential tool it returns an error, and sends nothing.
func (c Client) Call(ctx context.Context, tool string, args any, key string, into any) error {
	return c.run(ctx, hook.Request{Step: hook.Call, Tool: tool, Key: key}, args, into)
}

// Preview prepares a consequential call. It sends nothing, and returns an error for any other tool.
//
// A preview that a Before hook makes becomes part of the outer call's own
// preview. Only such calls can be confirmed once the outer call is approved,
// each of them once.
func (c Client) Preview(ctx context.Context, tool string, args any) (*Preview, error) {
	preview := new(Preview)
	if err := c.run(ctx, hook.Request{Step: hook.Preview, Tool: tool}, args, preview); err != nil {
		return nil, err
	}
	return preview, nil
}

// Confirm runs a consequential call that was previewed with the same arguments.
func (c Client) Confirm(ctx context.Context, tool string, args any, approval Approval, into any) error {
	return c.run(ctx, hook.Request{Step: hook.Confirm, Tool: tool, Token: approval.Token, Key: approval.Key}, args, into)
}

func (c Client) run(ctx context.Context, request hook.Request, args, into any) error {
	got, err := c.send(ctx, request, args)
	if err != nil {
		return err
	}
	return store(got, into)
}

func (c Client) send(ctx context.Context, request hook.Request, args any) (got result.Result, err error) {
	s := c.session
	if s == nil {
		s = sessionOf(ctx)
	}
	if s == nil {
		return got, errors.New("the zero Client works only inside a hook or a hand-written tool")
	}
	if request.Arguments, err = hook.Marshal(args); err != nil {
		return got, err
	}
	return s.Run(ctx, request)
}

func store(got result.Result, into any) error {
	raw := Result{MediaType: got.MediaType, Body: got.Body, Replayed: got.Replayed, Status: got.Head.Status, Headers: got.Head.Headers}
	if got.Next.Arguments != nil {
		raw.NextPage = value.Append(nil, got.Next.Arguments)
	}
	if target, ok := into.(*Result); ok {
		*target = raw
		return nil
	}
	if got.Notice {
		return &UndecodedError{raw, errors.New(string(got.Body))}
	}
	if err := hook.Unmarshal(got.AsJSON(), into); err != nil {
		return &UndecodedError{raw, err}
	}
	return nil
}
