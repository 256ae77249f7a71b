//go:build interop && linux

package clients

import (
	"context"
	_ "embed"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

//go:embed testdata/approve.mjs
var approveScript string

// browser is the person's. The server opens a tab by adding its address to a file, where Chromium finds it.
type browser struct{ command, tabsFile string }

func newBrowser(t *testing.T, dir string) browser {
	script := filepath.Join(dir, "browser")
	check(t, os.WriteFile(script, []byte(`echo "$1" >> "$0.tabs"`), 0o644))
	return browser{"/bin/sh " + script, script + ".tabs"}
}

func (b browser) tabs() []string {
	addresses, _ := os.ReadFile(b.tabsFile) // there is none before the first tab
	return strings.Fields(string(addresses))
}

// approve has the person follow a preview's link in Chromium, read the sentence, and press Approve.
func (b browser) approve(ctx context.Context, address, sentence string) error {
	chromium, err := exec.LookPath("chromium")
	if err != nil {
		return fmt.Errorf("%w; make interop installs it", err)
	}
	command := exec.CommandContext(ctx, "node", "--input-type=module", "-", chromium, address, b.tabsFile, sentence)
	command.Dir, command.Stdin = installed, strings.NewReader(approveScript)
	if out, err := command.CombinedOutput(); err != nil {
		return fmt.Errorf("the person could not approve: %w\n%s", err, out)
	}
	return nil
}
