//go:build interop

package interop

import (
	"database/sql"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/mcpgen/mcpgen/internal/test/postgres"
)

// TestApprovalsInABrowser has people decide in Chromium: at two replicas on PostgreSQL behind a real OpenID
// provider, with named credentials, and on one machine. The checks are in testdata/oauth/approvals.js.
// With -v, it leaves a screenshot of every page in build/approvals.
func TestApprovalsInABrowser(t *testing.T) {
	chromium, err := exec.LookPath("chromium")
	if err != nil {
		t.Fatal("this test needs chromium on PATH; make interop installs it")
	}
	dir, project, ledger := oauthInstall(t), t.TempDir(), postgres.Start(t).NewDatabase(t)
	document, err := os.ReadFile(filepath.Join(clientsRoot, "examples", "payments", "openapi.yaml"))
	clientsMust(t, err)
	clientsMust(t, os.WriteFile(filepath.Join(project, "openapi.yaml"), document, 0o600))
	clientsMust(t, os.CopyFS(project, os.DirFS(filepath.Join("testdata", "approvals"))))

	db, err := sql.Open("pgx", ledger)
	clientsMust(t, err)
	defer db.Close()
	// No test can wait a day, so a post here ends the time of the request that it names.
	expire := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		id, _ := io.ReadAll(r.Body)
		if _, err := db.ExecContext(r.Context(), `UPDATE mcp_approvals SET expires = created WHERE id = $1`, string(id)); err != nil {
			t.Error(err)
		}
	}))
	defer expire.Close()
	screenshots := ""
	if testing.Verbose() {
		screenshots = filepath.Join(dir, "..", "approvals")
	}
	oauthRun(t, dir, "node", "approvals.js", clientsBuild(t, "./cmd/mcpgen"), project, ledger, expire.URL, chromium, screenshots)
}
