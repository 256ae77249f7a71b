//go:build unix

package local

import (
	"os"
	"path/filepath"
	"testing"
	"time"
)

func TestBROWSERIsAListOfCommands(t *testing.T) {
	script := filepath.Join(t.TempDir(), "browser")
	if err := os.WriteFile(script, []byte("#!/bin/sh\necho \"$@\" \"$SHOP_KEY\" > \"$0.tmp\"; mv \"$0.tmp\" \"$0.out\""), 0o700); err != nil {
		t.Fatal(err)
	}
	t.Setenv("SHOP_KEY", "a-secret")
	t.Setenv("BROWSER", script+"-missing:"+script+" --tab=%s last")
	if err := Browser([]string{"", "a-secret"})("address"); err != nil {
		t.Fatal(err)
	}
	got, err := os.ReadFile(script + ".out")
	for deadline := time.Now().Add(time.Minute); err != nil && time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
		got, err = os.ReadFile(script + ".out")
	}
	if string(got) != "--tab=address last \n" {
		t.Errorf("the browser got %q: %v", got, err)
	}
	t.Setenv("BROWSER", script+"-missing")
	if Browser(nil)("address") == nil {
		t.Error("a missing browser opened")
	}
}
