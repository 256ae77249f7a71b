//go:build interop

package interop

import (
	"context"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"
	"time"
)

const clientsRoot = "../.."

func clientsMust(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func clientsRun(t *testing.T, dir string, argv ...string) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Minute)
	defer cancel()
	cmd := exec.CommandContext(ctx, argv[0], argv[1:]...)
	cmd.Dir, cmd.WaitDelay = dir, time.Second
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%s: %v\n%s", argv[0], err, out)
	}
}

// clientsInstall copies a folder of testdata under build/, and installs its locked packages there.
func clientsInstall(t *testing.T, from string) string {
	t.Helper()
	dir, err := filepath.Abs(filepath.Join(clientsRoot, "build", "interop", filepath.Base(from)))
	clientsMust(t, err)
	clientsMust(t, os.RemoveAll(dir))
	clientsMust(t, os.CopyFS(dir, os.DirFS(from)))
	clientsRun(t, dir, "npm", "ci", "--prefer-offline", "--no-audit", "--no-fund")
	return dir
}

func clientsBuild(t *testing.T, pkg string) string {
	t.Helper()
	program := filepath.Join(t.TempDir(), filepath.Base(pkg))
	clientsRun(t, clientsRoot, "go", "build", "-o", program, pkg)
	return program
}

// clientsListen serves on a loopback port until the test ends, and returns the endpoint.
func clientsListen(t *testing.T, argv ...string) string {
	t.Helper()
	free, err := net.Listen("tcp", "127.0.0.1:0")
	clientsMust(t, err)
	address := free.Addr().(*net.TCPAddr)
	clientsMust(t, free.Close())
	cmd := exec.CommandContext(t.Context(), argv[0], append(argv[1:], "--transport", "http", "--host", "127.0.0.1", "--port", strconv.Itoa(address.Port))...)
	cmd.Stderr = t.Output()
	clientsMust(t, cmd.Start())
	t.Cleanup(func() { _ = cmd.Wait() }) // the test's context has killed it
	for begin := time.Now(); time.Since(begin) < 30*time.Second; time.Sleep(20 * time.Millisecond) {
		if conn, err := net.Dial("tcp", address.String()); err == nil {
			clientsMust(t, conn.Close())
			return "http://" + address.String() + "/mcp"
		}
	}
	t.Fatal("the server did not listen")
	return ""
}
