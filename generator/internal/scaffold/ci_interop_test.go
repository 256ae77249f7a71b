//go:build interop

package scaffold

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

func TestActionlintAcceptsTheWorkflows(t *testing.T) {
	bin := t.TempDir()
	install := exec.CommandContext(t.Context(), "go", "install", "github.com/rhysd/actionlint/cmd/actionlint@v1.7.12")
	install.Env = append(os.Environ(), "GOBIN="+bin)
	if out, err := install.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	for name, tool := range map[string]bool{"tool directive": true, "installed": false} {
		t.Run(name, func(t *testing.T) {
			_, written := extended(t, tool)
			if out, err := exec.CommandContext(t.Context(), filepath.Join(bin, "actionlint"), written[:2]...).CombinedOutput(); err != nil {
				t.Errorf("%v\n%s", err, out)
			}
		})
	}
}
