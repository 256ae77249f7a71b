//go:build interop

package interop

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
)

// clientsPlan is the Plan of drive.mjs.
type clientsPlan struct {
	Package  string   `json:"package"`
	Revision string   `json:"revision"`
	Command  []string `json:"command,omitempty"`
	URL      string   `json:"url,omitempty"`
	API      string   `json:"api"`
	Elicits  bool     `json:"elicits"`
	Approval string   `json:"approval"`
	Tabs     string   `json:"tabs"`
}

func TestTypeScriptClients(t *testing.T) {
	dir, server := clientsInstall(t, "testdata/clients"), clientsBuild(t, "./examples/payments/cmd/payments-mcp")
	for _, plan := range []clientsPlan{
		{Package: "sdk", Revision: "2025-11-25"},
		{Package: "client", Revision: "2025-11-25"},
		{Package: "client", Revision: "2026-07-28"},
	} {
		for _, transport := range []string{"stdio", "http"} {
			for _, plan.Elicits = range []bool{false, true} {
				t.Run(fmt.Sprintf("%s/%s/%s/elicits=%t", plan.Package, plan.Revision, transport, plan.Elicits), func(t *testing.T) {
					clientsDrive(t, dir, server, transport, plan)
				})
			}
		}
	}
}

func clientsDrive(t *testing.T, dir, server, transport string, plan clientsPlan) {
	api := new(clientsAPI)
	mock := httptest.NewServer(api.handler())
	defer mock.Close()
	plan.API, plan.Approval = mock.URL, "link"
	// The server opens a tab by writing its address to a file.
	browser := filepath.Join(t.TempDir(), "browser")
	clientsMust(t, os.WriteFile(browser, []byte(`echo "$1" >> "$0.tabs"`), 0o600))
	t.Setenv("BROWSER", "/bin/sh "+browser)
	plan.Tabs = browser + ".tabs"
	// Before 2026-07-28 a question needs a session, and the HTTP endpoint is stateless.
	if plan.Elicits && (transport == "stdio" || plan.Revision >= "2026-07-28") {
		plan.Approval = "form"
	}
	if command := []string{server, "serve", "--backend-url", mock.URL, "--state-dir", t.TempDir()}; transport == "stdio" {
		plan.Command = command
	} else {
		plan.URL = clientsListen(t, command...)
	}
	encoded, err := json.Marshal(plan)
	clientsMust(t, err)
	clientsRun(t, dir, "node", "drive.mjs", string(encoded))
	if refunds := api.seen(); len(refunds) != 1 {
		t.Errorf("the API received the refunds %q, want one", refunds)
	}
}

// clientsAPI is the payments API. It never deduplicates, and lists the refunds that it got at /seen.
type clientsAPI struct {
	mu      sync.Mutex
	refunds []string
}

func (a *clientsAPI) seen() []string {
	a.mu.Lock()
	defer a.mu.Unlock()
	return slices.Clone(a.refunds)
}

func (a *clientsAPI) handler() http.Handler {
	reply := func(w http.ResponseWriter, body string) {
		w.Header().Set("Content-Type", "application/json")
		_, _ = io.WriteString(w, body)
	}
	mux := http.NewServeMux()
	mux.HandleFunc("GET /payments/pay_1", func(w http.ResponseWriter, _ *http.Request) {
		reply(w, `{"id":"pay_1","amount":49.90,"currency":"eur","status":"paid","customer":"cus_1","client_secret":"cs_8f2a61"}`)
	})
	mux.HandleFunc("POST /payments/{id}/refund", func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		a.mu.Lock()
		defer a.mu.Unlock()
		a.refunds = append(a.refunds, string(body))
		reply(w, `{"refund_id":"re_1","partial_amount":5}`)
	})
	mux.HandleFunc("GET /seen", func(w http.ResponseWriter, _ *http.Request) {
		reply(w, "["+strings.Join(a.seen(), ",")+"]")
	})
	return mux
}
