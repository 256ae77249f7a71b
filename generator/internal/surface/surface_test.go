package surface_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/mcpgen/mcpgen/generator/internal/config"
	"github.com/mcpgen/mcpgen/generator/internal/project"
	"github.com/mcpgen/mcpgen/generator/internal/surface"
)

// load applies settings, which start on line 4 of mcpgen.yaml, to the document with these paths.
func load(t *testing.T, paths, settings string) (*project.Project, error) {
	t.Helper()
	return loadSource(t, "{path: api.yaml}", paths, settings)
}

func loadSource(t *testing.T, source, paths, settings string) (*project.Project, error) {
	t.Helper()
	dir := t.TempDir()
	document := "openapi: 3.1.0\ninfo: {title: Shop, version: '1'}\nservers: [{url: 'https://shop.example'}]\npaths:\n" + paths
	if err := os.WriteFile(filepath.Join(dir, "api.yaml"), []byte(document), 0o644); err != nil {
		t.Fatal(err)
	}
	c, err := config.Parse(filepath.Join(dir, config.FileName), []byte("version: 1\nname: shop\nsources: ["+source+"]\n"+settings))
	if err != nil {
		return nil, err
	}
	return project.Load(c, project.Options{})
}

func mustLoad(t *testing.T, paths, settings string) *project.Project {
	t.Helper()
	p, err := load(t, paths, settings)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func entry(t *testing.T, p *project.Project, name string) *surface.Entry {
	t.Helper()
	for _, e := range p.Surface.Tools() {
		if e.Name == name {
			return e
		}
	}
	t.Fatalf("%s is not a tool: %v", name, p.Surface.Rows())
	return nil
}

// pay is the operation POST /pay, with more members and a JSON body of that schema.
func pay(members, body string) string {
	return "  /pay:\n    post: {operationId: pay, " + members + " requestBody: {required: true, content: {application/json: {schema: " + body + "}}}}\n"
}

// payRule is a policy that states pay's safety, with more settings.
func payRule(settings string) string {
	return "policy:\n  - {operations: pay, effect: write, " + settings + "}\n"
}

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("got %v, want an error with %q", err, part)
		}
	}
}

func TestTheReplayWindowComesFromWhatSaysReplays(t *testing.T) {
	const everywhere = "replays: [{methods: POST}]\nreplay_minutes: 600\n"
	for settings, want := range map[string]int{
		payRule("idempotency: supported, replays: true"):                                  0,
		payRule("idempotency: supported, replays: true, replay_minutes: 60"):              60,
		payRule("idempotency: supported") + everywhere:                                    600,
		payRule("idempotency: supported, replays: true, replay_minutes: 60") + everywhere: 60,
	} {
		safety := entry(t, mustLoad(t, pay("", "{}"), settings), "pay").Tool.Safety
		if !safety.Replays || safety.ReplayMinutes != want {
			t.Errorf("%s: got %+v, want replays for %d minutes", settings, safety, want)
		}
	}
}

func TestSameActionNamesArguments(t *testing.T) {
	paths := pay("", "{properties: {to: {properties: {iban: {type: string}}}, note: {type: string}}}")
	got := entry(t, mustLoad(t, paths, payRule("consequential: true, same_action: [to.iban]")), "pay").Tool.Safety.SameAction
	if len(got) != 1 || got[0] != "to.iban" {
		t.Errorf("got %q", got)
	}
	_, err := load(t, paths, payRule("consequential: true, same_action: [to.bic]"))
	wantError(t, err, `mcpgen.yaml:5:73: pay has no argument at "to.bic"`)
	_, err = load(t, paths, payRule("same_action: [to.iban]"))
	wantError(t, err, "needs consequential: true")
}
