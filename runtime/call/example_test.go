package call_test

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/mcpgen/mcpgen/examples/payments/generated/payments"
	"github.com/mcpgen/mcpgen/runtime/call"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

func ExampleHooks() {
	var hooks payments.Hooks
	hooks.RefundPayment.Before = func(_ context.Context, args *payments.RefundPaymentArgs) error {
		if args.PartialAmount == nil {
			return call.Refuse("full refunds go through finance")
		}
		return nil
	}
	fmt.Println(payments.New(hooks).Check())
	// Output: <nil>
}

func ExampleAddTool() {
	type isPaidArgs struct {
		ID string `json:"id" jsonschema:"The payment's id."`
	}
	server := payments.New(payments.Hooks{})
	call.AddTool(server, catalog.Tool{
		Name:        "is_paid",
		Description: "Says whether a payment went through.",
		Safety:      catalog.Safety{Effect: catalog.EffectRead},
	}, func(ctx context.Context, args isPaidArgs) (bool, error) {
		payment, err := payments.Client{}.GetPayment(ctx, payments.GetPaymentArgs{ID: args.ID})
		return payment.Status == payments.StatusPaid, err
	})
	added := server.Catalog.Tools[len(server.Catalog.Tools)-1]
	fmt.Println(added.Name, added.Args[0].Name, added.Args[0].Required)
	// Output: is_paid id true
}

// A tool that refunds shows the refund in its own preview, and one approval covers both.
func ExampleAddBefore() {
	type goodwillArgs struct {
		ID string `json:"id"`
	}
	refundOf := func(args goodwillArgs) payments.RefundPaymentArgs {
		return payments.RefundPaymentArgs{ID: args.ID, PartialAmount: new(json.Number("5"))}
	}
	server := payments.New(payments.Hooks{})
	call.AddTool(server, catalog.Tool{
		Name:   "goodwill",
		Safety: catalog.Safety{Effect: catalog.EffectWrite, Risks: []catalog.Risk{catalog.RiskMoneyMovement}},
	}, func(ctx context.Context, args goodwillArgs) (payments.Refund, error) {
		preview, err := payments.Client{}.PreviewRefundPayment(ctx, refundOf(args))
		if err != nil {
			return payments.Refund{}, err
		}
		return payments.Client{}.RefundPayment(ctx, refundOf(args), call.Approval{Token: preview.Token, Key: "goodwill-" + args.ID})
	})
	call.AddBefore(server, "goodwill", func(ctx context.Context, args *goodwillArgs) error {
		_, err := payments.Client{}.PreviewRefundPayment(ctx, refundOf(*args))
		return err
	})
	fmt.Println(server.Check())
	// Output: <nil>
}

func ExampleNullable() {
	for _, note := range []call.Nullable[string]{call.Some("late"), {Null: true}, {}} {
		text, _ := json.Marshal(payments.AnnotatePaymentArgs{ID: "pay_1", Note: note})
		fmt.Println(string(text))
	}
	// Output:
	// {"id":"pay_1","note":"late"}
	// {"id":"pay_1","note":null}
	// {"id":"pay_1"}
}
