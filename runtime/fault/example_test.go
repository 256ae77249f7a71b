package fault_test

import (
	"errors"
	"fmt"

	"github.com/mcpgen/mcpgen/runtime/fault"
)

// A server's FormatError gets each failure as an Error.
func ExampleError() {
	format := func(tool string, failure *fault.Error) string {
		if failure.Code == fault.OutcomeUnknown {
			return tool + " may have run. " + failure.NextStep
		}
		return tool + " changed nothing: " + failure.Message
	}
	fmt.Println(format("refund_payment", fault.Invalid("$.amount: must be above %d", 0)))
	// Output: refund_payment changed nothing: $.amount: must be above 0
}

func ExampleFrom() {
	shown := fmt.Errorf("refunding: %w", fault.New(fault.Refused, "the order is closed"))
	fmt.Println(fault.From(shown))
	fmt.Println(fault.From(errors.New("dial 10.0.0.7: password is hunter2")))
	// Output:
	// refused: the order is closed
	// internal_error: the server failed; its log has the cause
}
