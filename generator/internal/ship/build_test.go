package ship

import (
	"os"
	"runtime"
	"strings"
	"testing"
	"testing/fstest"
)

func TestAProjectThatDoesNotBuildIsToldWhy(t *testing.T) {
	t.Setenv("GOPROXY", "off")
	t.Setenv("GOFLAGS", "")
	for source, want := range map[string]string{
		`package main; import _ "example.com/library"; func main() {}`: "run go mod tidy",
		`package main; func main() {`:                                  "main.go:1",
		`package library`:                                              "not a main package",
	} {
		dir, goMod := t.TempDir(), "module example.com/shop\ngo 1.26\n"
		if strings.Contains(source, "import") {
			goMod += "require example.com/library v1.0.0\n"
		}
		if err := os.CopyFS(dir, fstest.MapFS{"go.mod": {Data: []byte(goMod)}, "main.go": {Data: []byte(source)}}); err != nil {
			t.Fatal(err)
		}
		if _, err := Compile(t.Context(), dir, Platform{runtime.GOOS, runtime.GOARCH}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
