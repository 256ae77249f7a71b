package instance

import (
	"context"
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/mcpgen/mcpgen/runtime/call"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/code"
	"github.com/mcpgen/mcpgen/runtime/internal/program"
	"github.com/mcpgen/mcpgen/runtime/settings"
)

func shop(extension program.Extension) *program.App {
	return program.New(call.NewServer(&catalog.Catalog{Name: "shop"}), extension)
}

func TestAProgramChecksItsOwnSettings(t *testing.T) {
	t.Setenv("SHOP_MCP_REPORTS_DAYS", "400")
	var reports struct {
		Days int `toml:"days"`
	}
	_, err := Load(shop(func(app *program.App) {
		app.Tables = map[string]any{"reports": &reports}
		app.Check = func(s *settings.Settings) error { return s.Refuse("reports.days", "is too many") }
	}), "", nil)
	if want := "configuration invalid: SHOP_MCP_REPORTS_DAYS: reports.days is too many"; err == nil || err.Error() != want || reports.Days != 400 {
		t.Errorf("got %d and %v, want %s", reports.Days, err, want)
	}
}

func TestAFailedStartServesNothing(t *testing.T) {
	refusal := errors.New("the API is too old")
	server, err := Load(shop(func(app *program.App) {
		app.Start = func(context.Context, call.Client) (program.Started, error) { return program.Started{}, refusal }
	}), "", nil)
	if err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	err = server.Serve(t.Context(), Streams{In: strings.NewReader(`{"jsonrpc":"2.0","id":1,"method":"ping"}`), Out: &out, Log: io.Discard})
	if !errors.Is(err, refusal) || out.Len() > 0 {
		t.Errorf("serving: %v: %s", err, &out)
	}
	if _, _, err := server.CheckBackend(t.Context()); !errors.Is(err, refusal) {
		t.Errorf("checking: %v", err)
	}
}

func TestPlansOfPlainWritesHaveALedger(t *testing.T) {
	for toolset, want := range map[string]bool{"full": false, "code": true} {
		t.Setenv("SHOP_MCP_SERVER_TOOLSET", toolset)
		notes := &catalog.Catalog{Name: "shop", Tools: []*catalog.Tool{{Name: "add_note", Safety: catalog.Safety{Effect: catalog.EffectWrite}}}}
		server, err := Load(program.New(call.NewServer(notes), code.Enable), "", nil)
		if err != nil {
			t.Fatal(err)
		}
		if got := server.newLedger() != nil; got != want {
			t.Errorf("whether the toolset %s has a ledger: got %t", toolset, got)
		}
	}
}
