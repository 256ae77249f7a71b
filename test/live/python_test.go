//go:build interop && linux

package live

import (
	"fmt"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/mcpgen/mcpgen"
)

// pythonProject is a copy of a user's source, with the environment that has FastAPI active.
func pythonProject(t *testing.T, source string) *project {
	p := &project{dir: t.TempDir()}
	path := filepath.Join(installed, "python", "bin") + string(os.PathListSeparator) + os.Getenv("PATH")
	p.env = []string{"PATH=" + path, "BAKERY_MCP_SERVER_APPROVAL=token"}
	check(t, os.CopyFS(p.dir, os.DirFS(filepath.Join("testdata", "python", source))))
	return p
}

func (p *project) read(t *testing.T, name string) string {
	text, err := os.ReadFile(filepath.Join(p.dir, name))
	check(t, err)
	return string(text)
}

func (p *project) edit(t *testing.T, name, old, replacement string) {
	t.Helper()
	text := p.read(t, name)
	wantText(t, text, old)
	check(t, os.WriteFile(filepath.Join(p.dir, name), []byte(strings.Replace(text, old, replacement, 1)), 0o600))
}

// compile generates with no Python on PATH, and builds the program against this checkout.
func (p *project) compile(t *testing.T) {
	output(t, isolated(p.dir, []string{"PATH="}, filepath.Join(installed, "mcpgen"), "generate"))
	root, err := filepath.Abs("../..")
	check(t, err)
	for _, args := range [][]string{{"mod", "edit", "-replace", mcpgen.Module + "=" + root}, {"build", "-mod=mod", "./cmd/bakery-mcp"}} {
		command := exec.CommandContext(t.Context(), "go", args...)
		command.Dir = p.dir
		output(t, command)
	}
}

// dial starts a server, whose tools are then called by their names.
func (p *project) dial(t *testing.T, argv ...string) *session {
	transport := &mcp.CommandTransport{Command: isolated(p.dir, p.env, argv...)}
	client, err := mcp.NewClient(&mcp.Implementation{Name: "live"}, nil).Connect(t.Context(), transport, nil)
	check(t, err)
	t.Cleanup(func() { _ = client.Close() })
	s := &session{t: t, client: client, tools: map[string]string{}}
	for tool, err := range client.Tools(t.Context(), nil) {
		check(t, err)
		s.tools[tool.Name] = tool.Name
	}
	return s
}

func wantText(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("no %q in\n%s", part, text)
		}
	}
}

func TestFastAPIFromSourceToACall(t *testing.T) {
	p, port := pythonProject(t, "app"), freePort(t)
	p.url = "http://127.0.0.1:" + port

	wantText(t, p.run(t, "init", "bakery.main:app"), "wrote exported\n", "2 tools", "the app mounted at /back-room is not used")
	p.start(t, isolated(p.dir, nil, filepath.Join(installed, "python", "bin", "python"), "-B", "-m", "uvicorn", "bakery.main:app", "--port", port), p.url+"/openapi.json")
	s := p.dial(t, filepath.Join(installed, "mcpgen"), "serve", "--backend-url", p.url)
	s.do("bake_loaf", object{"name": "boule", "grams": 800})
	wantText(t, string(s.do("get_loaf", object{"name": "boule"}).body), `"grams":800`)

	wantText(t, p.read(t, "mcpgen.yaml"), `python: "bakery.main:app"`, "server: \"http://127.0.0.1:8000\"")
	wantText(t, p.run(t, "update"), "Nothing changed.")
	p.edit(t, "mcpgen.yaml", "bakery.main:app", "bakery/main.py:create_app()")
	p.edit(t, "bakery/models.py", "grams", "ounces")
	wantText(t, p.run(t, "update"), "wrote exported/openapi.json")
	wantText(t, p.read(t, "exported/openapi.json"), `"ounces"`)
}

func TestPydanticModelsFromSourceToACall(t *testing.T) {
	backend := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		_, _ = fmt.Fprint(w, map[string]string{
			"POST /loaves":           `{"name":"boule","crust":{"dark":true}}`,
			"GET /loaves?name=boule": `{"loaves":[]}`,
		}[r.Method+" "+r.URL.RequestURI()])
	}))
	defer backend.Close()
	p := pythonProject(t, "models")
	serve := []string{filepath.Join(p.dir, "bakery-mcp"), "serve", "--backend-url", backend.URL}

	printed := p.run(t, "init", "models.py", "--name", "bakery")
	wantText(t, printed, "Oven is not used: its name does not end", "Link is not used: Pydantic has no JSON Schema", "No route is known for find_loaf.")
	wantText(t, printed, "WeightsInput is not used: an input needs fields")
	if n := strings.Count(printed, "is not used"); n != 3 {
		t.Errorf("%d models are said to be unused:\n%s", n, printed)
	}
	p.compile(t)
	s := p.dial(t, serve...)
	wantText(t, string(s.do("create_loaf", object{"name": "boule"}).body), `"dark":true`)
	wantText(t, string(s.try("find_loaf", object{"name": "boule"}).body), "find_loaf is not written yet")

	// The last function gains a route, and main.go stays as it is.
	p.edit(t, "mcpgen.yaml", "function: true", "http: GET /loaves")
	p.compile(t)
	wantText(t, string(p.dial(t, serve...).do("find_loaf", object{"name": "boule"}).body), `"loaves":[]`)

	wantText(t, p.run(t, "update"), "Nothing changed.")
	p.edit(t, "models.py", "class Oven", "class OvenRequest")
	wantText(t, p.run(t, "update"), "removed exported/oven.json", "wrote exported/oven-request.json", "OvenRequest is not used: no tool has it")
}

func TestAFailedExportNamesTheWayOut(t *testing.T) {
	bare := t.TempDir()
	output(t, isolated(bare, nil, filepath.Join(installed, "python", "bin", "python"), "-m", "venv", "--without-pip", bare))
	without := " --python " + filepath.Join(bare, "bin", "python")
	const app = "from fastapi import FastAPI\napp = FastAPI()\n"
	const model = "from pydantic import BaseModel\nclass Loaf(BaseModel): pass\n"
	for _, c := range []struct{ args, source, want string }{
		{"main.py" + without, model, "has no module pydantic; install it"},
		{"main:app" + without, app, "has no module fastapi; install it"},
		{"shop.main:app", "", "finds no module shop in"},
		{"main:app", "import os\nos.environ['DATABASE']", "main.py\", line 2"},
		{"main:app", "def broken(:", "SyntaxError"},
		{"main:app", "print('no settings')\nraise SystemExit(0)", "SystemExit: 0\nPython printed:\nno settings"},
		{"main:app", "import os\nos._exit(3)", "ended without an answer"},
		{"main:api", app, "the module has no api; use main:app"},
		{"main:make", "def make(): pass", "write 'main:make()'"},
		{"main:router", app + "router = app.router", "of type APIRouter, not a FastAPI app; use main:app"},
		{"main.py", strings.Replace(model, "pydantic", "pydantic.v1", 1), "Loaf is a Pydantic 1 model; install pydantic 2"},
		{"main.py", model, "GetOrderRequest\nLoaf is not used"},
		{"main.py", app, "start from main.py:app"},
		{"main:app", app, "the document has no operations"},
	} {
		t.Run(c.want, func(t *testing.T) {
			t.Parallel()
			p := pythonProject(t, "models")
			check(t, os.WriteFile(filepath.Join(p.dir, "main.py"), []byte(c.source), 0o600))
			command := isolated(p.dir, p.env, append([]string{filepath.Join(installed, "mcpgen"), "init"}, strings.Fields(c.args)...)...)
			printed, _ := command.CombinedOutput()
			wantText(t, string(printed), c.want)
			left, err := fs.Glob(os.DirFS(p.dir), "*")
			if code := command.ProcessState.ExitCode(); err != nil || code != 2 || len(left) != 2 {
				t.Errorf("init exited with %d, and left %v (%v)", code, left, err)
			}
		})
	}
}
