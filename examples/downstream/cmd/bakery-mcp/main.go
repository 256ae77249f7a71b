// Command bakery-mcp serves the generated tools, with one hook and one hand-written tool.
package main

import (
	"context"

	"github.com/mcpgen/mcpgen/runtime/call"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/cli"

	"example.com/bakery/generated/bakery"
)

//go:generate go tool mcpgen generate -c ../../mcpgen.yaml

const maxLoaves = 12

func main() { cli.Main(newServer()) }

func newServer() *call.Server {
	var hooks bakery.Hooks
	hooks.CreateOrder.Before = refuseBulk
	server := bakery.New(hooks)
	call.AddTool(server, catalog.Tool{
		Name:        "list_sold_out",
		Description: "List the loaves of which none is left today.",
		Safety:      catalog.Safety{Effect: catalog.EffectRead},
	}, listSoldOut)
	return server
}

func refuseBulk(_ context.Context, order *bakery.CreateOrderArgs) error {
	if order.Quantity > maxLoaves {
		return call.Refuse("an order holds at most %d loaves; for more, ring the bakery", maxLoaves)
	}
	return nil
}

type soldOut struct {
	Loaves []string `json:"loaves"`
}

func listSoldOut(ctx context.Context, _ struct{}) (result soldOut, err error) {
	loaves, err := bakery.Client{}.ListLoaves(ctx, bakery.ListLoavesArgs{})
	for _, loaf := range loaves {
		if loaf.Left == 0 {
			result.Loaves = append(result.Loaves, loaf.Name)
		}
	}
	return result, err
}
