package scaffold

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"go.yaml.in/yaml/v4"

	"github.com/mcpgen/mcpgen"
	"github.com/mcpgen/mcpgen/generator/internal/config"
)

// extended makes a project in a subfolder of a checkout, with every extra. It returns the two workflows, the Dockerfile and .dockerignore.
func extended(t *testing.T, tool bool) (c *config.Config, written []string) {
	t.Helper()
	file := writeProject(t, reviewHead)
	goMod := "module example.com/shop\n\ngo 1.26.0\n"
	if tool {
		goMod += "\ntool " + mcpgen.Module + "/cmd/mcpgen\n"
	}
	for name, content := range map[string]string{"go.mod": goMod, "../.git": ""} {
		if err := os.WriteFile(filepath.Join(filepath.Dir(file), name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	c, err := config.Load(file)
	if err == nil {
		written, err = Extend(c, Extras{CI: "github", Docker: true})
	}
	if err != nil || len(written) != 4 {
		t.Fatal(written, err)
	}
	return c, written
}

func TestWorkflowsPutNoExpressionInAShell(t *testing.T) {
	for _, tool := range []bool{true, false} {
		t.Run(fmt.Sprint("tool=", tool), func(t *testing.T) {
			c, written := extended(t, tool)
			for _, file := range written[:2] {
				var parsed struct {
					Defaults struct {
						Run map[string]string
					}
					Jobs map[string]struct{ Steps []struct{ Run string } }
				}
				if err := yaml.Unmarshal([]byte(textOf(t, file)), &parsed); err != nil {
					t.Fatal(err)
				}
				var shell strings.Builder
				for _, job := range parsed.Jobs {
					for _, step := range job.Steps {
						shell.WriteString(step.Run)
					}
				}
				if run := shell.String(); strings.Contains(run, "${{") || strings.Contains(run, "go tool mcpgen diff") != tool || strings.Contains(run, "$MCPGEN_GIT_URL") == tool {
					t.Errorf("with tool=%v:\n%s", tool, run)
				}
				if !strings.Contains(shell.String(), " --fail-on safety") {
					t.Errorf("%s passes a change that needs a person", file)
				}
				if filepath.Dir(file) != filepath.Join(c.Dir, "../.github/workflows") || parsed.Defaults.Run["working-directory"] != filepath.Base(c.Dir) {
					t.Errorf("%s works in %v", file, parsed.Defaults)
				}
			}
		})
	}
}

func TestExtendKeepsFilesThatExist(t *testing.T) {
	c, written := extended(t, false)
	for _, want := range []string{"FROM golang:1.26 ", " ./cmd/shop-mcp ", "ENV SHOP_MCP_STATE_DIR=/state", "USER 65532"} {
		if !strings.Contains(textOf(t, written[2]), want) {
			t.Errorf("the Dockerfile lacks %q", want)
		}
	}
	if again, err := Extend(c, Extras{CI: "github", Docker: true}); again != nil || err != nil {
		t.Error(again, err)
	}
}
