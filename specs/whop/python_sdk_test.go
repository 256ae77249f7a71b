//go:build interop

package whop_test

import (
	"bytes"
	"encoding/json"
	"maps"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const build = "../../build"

func TestNewestOperationsMatchThePythonSDK(t *testing.T) {
	ours := loadOurs(t)
	newest := operations(ours)
	maps.DeleteFunc(newest, func(_ string, op object) bool { return op["x-source"] != "python-sdk" })
	if len(newest) == 0 {
		t.Fatal("no operation is marked python-sdk")
	}
	environment := filepath.Join(build, "whop-contract-python")
	python := filepath.Join(environment, "bin", "python")
	if _, err := exec.LookPath(python); err != nil {
		run(t, "python3", "-m", "venv", environment)
	}
	run(t, python, "-m", "pip", "install", "--quiet", "-r", "testdata/requirements.txt")
	var sdk map[string]object
	described := run(t, python, slices.AppendSeq([]string{"testdata/describe.py"}, maps.Keys(newest))...)
	if err := json.Unmarshal(described, &sdk); err != nil {
		t.Fatal(err)
	}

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
