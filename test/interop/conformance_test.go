//go:build interop

package interop

import (
	"context"
	"encoding/json"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"sync"
	"testing"
	"time"
)

const (
	conformanceUndeclared = "the server declares neither completions nor logging"
	conformanceNoGuides   = "it asks for prompts or resources of its own, and a server of reads without guides has none; runtime/internal/mcp tests guides"
	conformanceNoSession  = "the HTTP endpoint is stateless, so it has no session or stream to resume"
	conformanceNoAsking   = "before 2026-07-28 a question needs a session, so it is asked on stdio only"
	conformanceFixture    = "it needs a tool with its own fixed questions; TestTypeScriptClients covers the one that the server asks"
)

// conformanceExempt gives the reason why a scenario, or one check of it, does not apply.
// All else must pass, and an entry that no longer excuses anything fails the test.
var conformanceExempt = map[string]string{
	"completion-complete":                    conformanceUndeclared,
	"prompts-*":                              conformanceNoGuides,
	"resources-*":                            conformanceNoGuides,
	"caching/sep-2549-prompts-*":             conformanceNoGuides,
	"input-required-result-non-tool-request": conformanceNoGuides,
	"tools-call-with-logging":                conformanceUndeclared,

	"server-session-lifecycle": conformanceNoSession,
	"server-sse-polling":       conformanceNoSession,
	"server-sse-multiple-streams/server-sse-multiple-streams-session": conformanceNoSession,

	"tools-call-elicitation": conformanceNoAsking,
	"elicitation-sep*":       conformanceNoAsking,

	"input-required-result-basic-elicitation":       conformanceFixture,
	"input-required-result-missing-input-response":  conformanceFixture,
	"input-required-result-multi-round":             conformanceFixture,
	"input-required-result-multiple-input-requests": conformanceFixture,
	"input-required-result-request-state":           conformanceFixture,
	"input-required-result-result-type":             conformanceFixture,
	"input-required-result-tampered-state":          conformanceFixture,
	"input-required-result-validate-input":          conformanceFixture,

	"tools-call-sampling":                                            "no tool asks for sampling",
	"input-required-result-basic-sampling":                           "no tool asks for sampling",
	"input-required-result-capability-check":                         "no tool asks for sampling",
	"server-stateless/sep-2575-server-rejects-undeclared-capability": "no tool asks for sampling",
	"server-stateless/sep-2575-missing-capability-http-400":          "no tool asks for sampling",
	"input-required-result-basic-list-roots":                         "no tool asks for roots",

	"tools-call-mixed-content":             "one reply of an API becomes one item of content",
	"tools-call-with-progress":             "only hand-written tools report progress",
	"json-schema-2020-12":                  "it wants $defs and root combinators, which are left out because model APIs refuse them",
	"http-custom-header-server-validation": "no tool has an x-mcp-header argument",
}

// conformanceMedia is what the API of testdata/clients/conformance answers. Any other path is an error.
var conformanceMedia = map[string]string{"/text": "text/plain", "/image": "image/png", "/audio": "audio/wav", "/document": "application/pdf"}

func TestConformance(t *testing.T) {
	dir, mcpgen := clientsInstall(t, "testdata/clients/conformance"), clientsBuild(t, "./cmd/mcpgen")
	var reached sync.Map
	api := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		reached.Store(r.URL.Path, true)
		if conformanceMedia[r.URL.Path] == "" {
			http.Error(w, "refused", http.StatusUnprocessableEntity)
			return
		}
		w.Header().Set("Content-Type", conformanceMedia[r.URL.Path])
		_, _ = io.WriteString(w, "content")
	}))
	defer api.Close()
	url := clientsListen(t, mcpgen, "serve", "--spec", filepath.Join(dir, "openapi.yaml"), "--name", "conformance", "--backend-url", api.URL, "--state-dir", t.TempDir())

	unused := maps.Clone(conformanceExempt)
	for _, revision := range []string{"2025-11-25", "2026-07-28"} {
		reached.Clear()
		var passed []string
		for scenario, checks := range conformanceRun(t, dir, url, revision) {
			if conformanceJudge(t, revision, scenario, checks, unused) {
				passed = append(passed, scenario)
			}
		}
		slices.Sort(passed)
		t.Logf("%s: %d scenarios pass: %s", revision, len(passed), passed)
		// The suite takes "unknown tool" for a text or an error too.
		for _, operation := range append(slices.Collect(maps.Keys(conformanceMedia)), "/error") {
			if _, ok := reached.Load(operation); !ok {
				t.Errorf("%s: no scenario reached %s", revision, operation)
			}
		}
	}
	for pattern := range unused {
		t.Errorf("%s needs no exemption; remove it", pattern)
	}
}

type conformanceCheck struct{ ID, Status, Description, ErrorMessage string }

// conformanceJudge reports whether the scenario applies and passes. A warning counts as a failure.
func conformanceJudge(t *testing.T, revision, scenario string, checks []conformanceCheck, unused map[string]string) bool {
	exempt := func(name string) bool {
		for pattern := range conformanceExempt {
			if matches, _ := path.Match(pattern, name); matches {
				delete(unused, pattern)
				return true
			}
		}
		return false
	}
	var failed []conformanceCheck
	succeeded, excused := false, false
	for _, check := range checks {
		switch {
		case check.Status == "SUCCESS":
			succeeded = true
		case check.Status == "INFO", check.Status == "SKIPPED":
		case exempt(scenario + "/" + check.ID):
			excused = true
		default:
			failed = append(failed, check)
		}
	}
	switch {
	case failed == nil && (succeeded || excused):
		return succeeded
	case exempt(scenario):
	case failed == nil:
		t.Errorf("%s: %s checked nothing", revision, scenario)
	default:
		t.Errorf("%s: %s: %+v", revision, scenario, failed)
	}
	return false
}

var conformanceFolder = regexp.MustCompile(`^server-(.+)-\d{4}-\d\d-\d\dT`)

// conformanceRun runs every scenario of a revision, on the Node 22 that was installed beside the suite.
func conformanceRun(t *testing.T, dir, url, revision string) map[string][]conformanceCheck {
	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Minute)
	defer cancel()
	bin, results := filepath.Join(dir, "node_modules", ".bin"), t.TempDir()
	// It exits 1 for the scenarios that do not apply, so the verdict comes from its files.
	out, err := exec.CommandContext(ctx, filepath.Join(bin, "node"), filepath.Join(bin, "conformance"),
		"server", "--url", url, "--suite", "all", "--spec-version", revision, "--output-dir", results).CombinedOutput()
	announced := regexp.MustCompile(`\((\d+) scenarios\)`).FindSubmatch(out)
	folders, _ := os.ReadDir(results)
	if announced == nil || string(announced[1]) != strconv.Itoa(len(folders)) {
		t.Fatalf("%s: the suite stopped after %d scenarios: %v\n%s", revision, len(folders), err, out)
	}
	scenarios := map[string][]conformanceCheck{}
	for _, folder := range folders {
		text, err := os.ReadFile(filepath.Join(results, folder.Name(), "checks.json"))
		clientsMust(t, err)
		var checks []conformanceCheck
		clientsMust(t, json.Unmarshal(text, &checks))
		scenarios[conformanceFolder.FindStringSubmatch(folder.Name())[1]] = checks
	}
	return scenarios
}
