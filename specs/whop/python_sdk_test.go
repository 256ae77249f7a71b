//go:build interop

package whop_test

import (
	"bytes"
	"encoding/json"
	"maps"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

const build = "../../build"

// pythonSDK is described once, for that loads thousands of models.
var pythonSDK []byte

func describePythonSDK(t *testing.T) []byte {
	t.Helper()
	if pythonSDK != nil {
		return pythonSDK
	}
	environment := filepath.Join(build, "whop-contract-python")
	python := filepath.Join(environment, "bin", "python")
	if _, err := exec.LookPath(python); err != nil {
		run(t, "python3", "-m", "venv", environment)
	}
	run(t, python, "-m", "pip", "install", "--quiet", "--no-compile", "-r", "testdata/requirements.txt")
	pythonSDK = run(t, python, "testdata/describe.py")
	return pythonSDK
}

func loadPythonSDK(t *testing.T) (doc object) {
	t.Helper()
	if err := json.Unmarshal(describePythonSDK(t), &doc); err != nil {
		t.Fatal(err)
	}
	return doc
}

func TestNewestOperationsMatchThePythonSDK(t *testing.T) {
	ours := loadOurs(t)
	newest := operations(ours)
	maps.DeleteFunc(newest, func(_ string, op object) bool { return op["x-source"] != "python-sdk" })
	if len(newest) == 0 {
		t.Fatal("no operation is marked python-sdk")
	}
	sdk := operations(loadPythonSDK(t))
	for key, op := range newest {
		t.Run(key, func(t *testing.T) {
			want, ok := sdk[key]
			if !ok {
				t.Fatal("not in the SDK")
			}
			request := requestFacts(nil, want)
			// Ours takes any date, as the list of API versions grows every few days.
			maps.DeleteFunc(request, func(fact string, _ bool) bool { return strings.HasPrefix(fact, "body.api_version_date: enum") })
			equal(t, requestFacts(ours, op), request)
			subset(t, replyFacts(ours, op, "200"), replyFacts(nil, want, "200"))
		})
	}
}

func run(t *testing.T, program string, args ...string) []byte {
	t.Helper()
	var complaints bytes.Buffer
	command := exec.CommandContext(t.Context(), program, args...)
	command.Stderr = &complaints
	out, err := command.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s", command, err, &complaints)
	}
	return out
}
