package program

import (
	"fmt"

	"github.com/mcpgen/mcpgen/runtime/fault"
)

// The exit codes.
const (
	ExitFailure     = 1
	ExitUsage       = 2
	ExitUnavailable = 3
	ExitContract    = 4
)

// ExitError is an error with the exit code that it causes.
type ExitError struct {
	Code int
	Err  error
}

func (e *ExitError) Error() string { return e.Err.Error() }

func (e *ExitError) Unwrap() error { return e.Err }

// BackendFailure gives a failed call the exit code of "backend check".
func BackendFailure(err error) error {
	if failure := fault.From(err); failure.Status == 0 && failure.Retryable {
		return &ExitError{Code: ExitUnavailable, Err: fmt.Errorf("backend unavailable: %w", err)}
	}
	return &ExitError{Code: ExitContract, Err: fmt.Errorf("backend contract check failed: %w", err)}
}
