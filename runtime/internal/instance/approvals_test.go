package instance

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/internal/gate/approval"
	"github.com/mcpgen/mcpgen/runtime/internal/gate/desk"
	"github.com/mcpgen/mcpgen/runtime/internal/inbox/inboxtest"
	"github.com/mcpgen/mcpgen/runtime/internal/inbox/local"
	"github.com/mcpgen/mcpgen/runtime/internal/program"
	"github.com/mcpgen/mcpgen/runtime/settings"
)

func TestEachWayOfServingReachesPeople(t *testing.T) {
	posted := make(chan string, 2)
	chat := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		posted <- string(body)
	}))
	defer chat.Close()
	start := func(transport string, given settings.Approvals) (*approvals, approval.Options, []string) {
		server, err := Load(shop(func(app *program.App) { app.Server.Catalog.Backends = []catalog.Backend{{}} }), "", nil)
		if err != nil {
			t.Fatal(err)
		}
		s := server.Settings
		s.Server.Transport, s.Server.Auth.Mode, s.Server.PublicURL, s.Approvals = transport, settings.AuthStatic, "https://mcp.example", given
		host, options := server.host(io.Discard), approval.Options{}
		host.Ledger = inboxtest.Pages(t).Desk.Ledger
		a := server.startApprovals(&host, &options, local.Terminal{})
		t.Cleanup(a.close)
		return a, options, host.Caller.Groups
	}

	a, options, groups := start("stdio", settings.Approvals{Groups: map[string][]string{"support": {desk.LocalID()}}})
	if address, err := a.URL("1"); !strings.HasPrefix(address, "http://127.0.0.1:") || options.LocalUser != desk.LocalID() || fmt.Sprint(groups) != "[support]" {
		t.Errorf("on stdio: %s for %q in %q: %v", address, options.LocalUser, groups, err)
	}
	if _, options, _ := start("http", settings.Approvals{}); options.Links != nil || options.LocalUser != "" {
		t.Errorf("with no way to sign in: %+v", options)
	}
	for want, approvers := range map[string][]string{"approvals approve new": nil, "<https://mcp.example/approvals/new|": {"ann:secret"}} {
		_, options, _ := start("http", settings.Approvals{Approvers: approvers, WebhookURL: chat.URL})
		request := inboxtest.Request("", "", "cus_1")
		for _, request.ID = range []string{"old", "new"} {
			options.Links.Announce(request, request.ID == "new")
		}
		if got := <-posted; !strings.Contains(got, want) {
			t.Errorf("want %s in %s", want, got)
		}
	}
}
