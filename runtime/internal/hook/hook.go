// Package hook holds the Go code that is attached to tools, with its types erased.
package hook

import (
	"context"

	"github.com/mcpgen/mcpgen/internal/value"
)

// Before changes or refuses a call's arguments.
type Before func(context.Context, value.Object) (value.Object, error)

// Run takes the place of the request. It returns JSON.
type Run func(context.Context, value.Object) ([]byte, error)

// After changes a JSON result.
type After func(context.Context, value.Object, []byte) ([]byte, error)

// Set is the code of one tool. Each part may be nil.
type Set struct {
	Before Before
	Run    Run
	After  After
}

// Step is what Go code asks of a tool.
type Step int

// The steps.
const (
	// Call runs a tool that needs no approval.
	Call Step = iota + 1
	Preview
	Confirm
)

// Request is a call that Go code makes.
type Request struct {
	Step      Step
	Tool      string
	Arguments []byte
	// Token and Key are empty if the step has none.
	Token, Key string
}

// SessionKey is where a context holds the session of the call whose code is running.
type SessionKey struct{}
