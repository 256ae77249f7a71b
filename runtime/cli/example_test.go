package cli_test

import (
	"context"
	"errors"
	"fmt"

	"github.com/mcpgen/mcpgen/examples/payments/generated/payments"
	"github.com/mcpgen/mcpgen/runtime/call"
	"github.com/mcpgen/mcpgen/runtime/cli"
	"github.com/mcpgen/mcpgen/runtime/fault"
)

func ExampleMain() {
	cli.Main(payments.New(payments.Hooks{}))
}

// The server does not start unless the API accepts its credential.
func ExampleApp() {
	cli.Main(payments.New(payments.Hooks{}), func(app *cli.App) {
		app.Start = func(ctx context.Context, client call.Client) (cli.Started, error) {
			if _, err := (payments.Client{Client: client}).ListPayments(ctx, payments.ListPaymentsArgs{}); err != nil {
				return cli.Started{}, cli.BackendFailure(err)
			}
			return cli.Started{Summary: "payments can be listed"}, nil
		}
	})
}

func ExampleBackendFailure() {
	err := cli.BackendFailure(&fault.Error{Code: fault.UpstreamError, Message: "connection refused", Retryable: true})
	if exit, ok := errors.AsType[*cli.ExitError](err); ok {
		fmt.Println(exit.Code == cli.ExitUnavailable)
	}
	// Output: true
}
