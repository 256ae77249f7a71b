package instance

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/mcpgen/mcpgen/examples/payments/generated/payments"
	"github.com/mcpgen/mcpgen/runtime/call"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/internal/pipeline"
	"github.com/mcpgen/mcpgen/runtime/internal/program"
)

func loadPayments(t *testing.T, api http.HandlerFunc) *Instance {
	backend := httptest.NewServer(api)
	t.Cleanup(backend.Close)
	t.Setenv("PAYMENTS_MCP_BACKEND_URL", backend.URL)
	t.Setenv("PAYMENTS_MCP_BACKEND_TOKEN_URL", backend.URL+"/token")
	t.Setenv("PAYMENTS_MCP_STATE_DIR", t.TempDir())
	server, err := Load(program.New(payments.New(payments.Hooks{})), "", nil)
	if err != nil {
		t.Fatal(err)
	}
	return server
}

func TestEveryKeyThatAFileHasHeldStaysHidden(t *testing.T) {
	file := filepath.Join(t.TempDir(), "key")
	keys := []string{"k-81734-one", "k-81734-two", "k-81734-three"}
	if err := os.WriteFile(file, []byte(keys[0]), 0o600); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PAYMENTS_MCP_BACKEND_API_KEY_FILE", file)
	server := loadPayments(t, func(w http.ResponseWriter, r *http.Request) {
		used := slices.Index(keys, strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer "))
		w.Header().Set("Content-Type", "application/json")
		_, _ = fmt.Fprintf(w, `{"id":"pay_%d","customer":"saw %s"}`, used, keys[:used+1])
	})
	err := server.asOperator(io.Discard, func(_ *pipeline.Pipeline, client call.Client) error {
		for i, key := range keys {
			if err := os.WriteFile(file, []byte(key+"\n"), 0o600); err != nil {
				return err
			}
			var got call.Result
			if err := client.Call(t.Context(), "get_payment", map[string]string{"id": "pay_1"}, "", &got); err != nil {
				return err
			}
			if text := string(got.Body); !strings.Contains(text, fmt.Sprint("pay_", i)) || strings.Contains(text, "81734") {
				t.Errorf("with key %d: %s", i, text)
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestBackendCheckKeepsTheRefreshTokenThatItGets(t *testing.T) {
	var issued atomic.Int32
	t.Setenv("PAYMENTS_MCP_BACKEND_REFRESH_TOKEN", "refresh-0")
	server := loadPayments(t, func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		if r.URL.Path == "/token" && r.FormValue("refresh_token") == fmt.Sprint("refresh-", issued.Load()) {
			_, _ = fmt.Fprintf(w, `{"access_token":"access","refresh_token":"refresh-%d","expires_in":-1}`, issued.Add(1))
		} else {
			_, _ = io.WriteString(w, "{}")
		}
	})
	for range 2 {
		_, lines, err := server.CheckBackend(t.Context())
		if want := "a token from the token endpoint is sent in the header `Authorization: Bearer KEY`"; err != nil || !slices.Equal(lines, []string{want}) {
			t.Fatalf("got %q, %v", lines, err)
		}
	}
}

func TestARefreshTokenNeedsALedger(t *testing.T) {
	t.Setenv("SHOP_MCP_BACKEND_REFRESH_TOKEN", "refresh-0")
	t.Setenv("SHOP_MCP_BACKEND_TOKEN_URL", "http://127.0.0.1:1")
	t.Setenv("SHOP_MCP_STATE_DIR", t.TempDir())
	_, err := Load(program.New(call.NewServer(&catalog.Catalog{Name: "shop", Backends: []catalog.Backend{{}}})), "", nil)
	if err == nil || !strings.Contains(err.Error(), "backend.refresh_token needs a ledger") {
		t.Errorf("got %v", err)
	}
}
