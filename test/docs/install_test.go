//go:build interop

package docs

import (
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func TestInstallFromAnArchive(t *testing.T) {
	dist := t.TempDir()
	shell(t, dist, "touch notes.txt")
	shell(t, root, "scripts/dist.sh", "DIST="+dist, "TARGETS="+runtime.GOOS+"/"+runtime.GOARCH)
	bin := strings.TrimSpace(shell(t, dist, "test -e notes.txt; sha256sum --quiet -c SHA256SUMS; tar xzf mcpgen-[0-9]*.tar.gz; cd mcpgen-*/; pwd"))
	if got := shell(t, bin, "./mcpgen version"); !strings.HasPrefix(got, "mcpgen v") {
		t.Errorf("version: %s", got)
	}
	// Its workflows name the release or the commit, and no branch.
	shell(t, tutorialFolder(t), `"$BIN/mcpgen" init openapi.yaml --name shop --ci github
		for file in .github/workflows/*.yml; do grep -E 'MCPGEN_GIT_REF: "(v[0-9.]+|[0-9a-f]{12})"' "$file"; done`, "BIN="+bin)
	follow(t, bin, tutorialFolder(t), "tutorial.md")
}

// repository commits the working tree to a new repository, and returns the variables that lead go to it.
func repository(t *testing.T) []string {
	const module = "github.com/mcpgen/mcpgen"
	repo := t.TempDir()
	shell(t, root, `git ls-files -co --exclude-standard | tar --ignore-failed-read -cf - -T - | tar -C "$REPO" -xf -
		cd "$REPO"; git init -qb main; git add -A; git -c user.name=test -c user.email=test@example.com commit -qm test`, "REPO="+repo)
	// Go keeps its clone by URL, and the one of an earlier run has another history.
	t.Cleanup(func() {
		shell(t, repo, `cd "$(go env GOMODCACHE)/cache/vcs"; for info in $(grep -l "$MODULE" ./*.info); do rm -rf "${info%.info}" "$info"; done`, "MODULE="+module)
	})
	return []string{
		"GOPRIVATE=" + module, "GIT_CONFIG_COUNT=1",
		"GIT_CONFIG_KEY_0=url.file://" + filepath.ToSlash(repo) + ".insteadOf", "GIT_CONFIG_VALUE_0=https://" + module,
	}
}

func TestInstallFromAGitURL(t *testing.T) {
	const command = "github.com/mcpgen/mcpgen/cmd/mcpgen@main"
	env := repository(t)
	t.Run("go install", func(t *testing.T) {
		bin := t.TempDir()
		shell(t, bin, "go install "+command, append(env, "GOBIN="+bin)...)
		// The archive's test compiles such a project, which takes minutes.
		shell(t, tutorialFolder(t), `"$BIN/mcpgen" init openapi.yaml --name shop; "$BIN/mcpgen" generate; go mod tidy; test -d third_party`, "BIN="+bin)
	})
	t.Run("go tool", func(t *testing.T) {
		out := shell(t, tutorialFolder(t), `go mod init example.com/shop; go get -tool `+command+`
			go tool mcpgen init openapi.yaml --name shop; go generate ./...; go mod tidy; go test ./...
			test ! -e third_party; go run ./cmd/shop-mcp config validate`, env...)
		if !strings.Contains(out, "configuration valid") {
			t.Error(out)
		}
	})
}
