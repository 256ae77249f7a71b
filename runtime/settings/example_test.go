package settings_test

import (
	"fmt"

	"github.com/mcpgen/mcpgen/examples/payments/generated/payments"
	"github.com/mcpgen/mcpgen/runtime/cli"
	"github.com/mcpgen/mcpgen/runtime/settings"
)

// A program adds the setting reports.days, with the variable PAYMENTS_MCP_REPORTS_DAYS and a rule.
func Example() {
	var reports struct {
		Days int `toml:"days"`
	}
	reports.Days = 30
	cli.Main(payments.New(payments.Hooks{}), func(app *cli.App) {
		app.Tables = map[string]any{"reports": &reports}
		app.Check = func(s *settings.Settings) error {
			if reports.Days < 1 {
				return s.Refuse("reports.days", "must be 1 or more")
			}
			return nil
		}
	})
}

func ExampleSettings_Refuse() {
	s := &settings.Settings{Origins: map[string]string{"reports.days": "shop.toml:7"}}
	fmt.Println(s.Given("reports.days"), s.Given("server.port"))
	fmt.Println(s.Refuse("reports.days", "must be 1 or more"))
	// Output:
	// true false
	// shop.toml:7: reports.days must be 1 or more
}
