package builtin_test

import (
	"context"
	"log/slog"

	"github.com/mcpgen/mcpgen/examples/payments/generated/payments"
	"github.com/mcpgen/mcpgen/runtime/builtin"
	"github.com/mcpgen/mcpgen/runtime/cli"
)

// logSink writes each submission to the program's log.
type logSink struct{}

func (logSink) Submit(ctx context.Context, s builtin.Submission) (id string, err error) {
	slog.InfoContext(ctx, "feedback", "kind", s.Kind, "content", s.Fields["content"])
	return s.ID, nil
}

func ExampleSink() {
	cli.Main(payments.New(payments.Hooks{}), func(app *cli.App) { app.Feedback = logSink{} })
}
