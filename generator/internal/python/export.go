package python

import (
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

const (
	// patience bounds an export, since a module may start its server when it is imported.
	patience = 2 * time.Minute
	// maxPrinted is how many bytes, of the last that a failing module printed, are shown.
	maxPrinted = 2000
)

//go:embed export.py
var script []byte

// Export is what a target holds: a document, or models.
type Export struct {
	Document  string
	HasServer bool
	// Mounts has the paths of mounted apps, which the document leaves out.
	Mounts []string

	Models []Model
	// Apps has the targets of the apps that stand beside the models.
	Apps []string
}

// Run imports the target in dir. Without an interpreter, it uses the one on PATH, where an active environment puts its own.
func Run(ctx context.Context, interpreter, dir string, target Target) (*Export, error) {
	if target.IsFile() {
		file := target.Module
		if !filepath.IsAbs(file) {
			file = filepath.Join(dir, file)
		}
		if _, err := os.Stat(file); err != nil {
			return nil, fmt.Errorf("%s does not exist", target.Module)
		}
	}
	interpreter, err := find(interpreter)
	if err != nil {
		return nil, err
	}
	export, err := runScript(ctx, interpreter, dir, target)
	if err != nil {
		return nil, fmt.Errorf("%s cannot be exported: %w", target, err)
	}
	return export, nil
}

func find(interpreter string) (string, error) {
	names := []string{"python", "python3"}
	if interpreter != "" {
		names = []string{interpreter}
	}
	for _, name := range names {
		if found, err := exec.LookPath(name); err == nil {
			return filepath.Abs(found)
		}
	}
	return "", fmt.Errorf("there is no program %s; activate your project's environment, or name its interpreter with --python", strings.Join(names, " or "))
}

// runScript takes the answer from a file, where nothing that the module prints can reach it.
func runScript(ctx context.Context, interpreter, dir string, target Target) (*Export, error) {
	scratch, err := os.MkdirTemp("", "mcpgen-export")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	scriptFile, answerFile := filepath.Join(scratch, "mcpgen_export.py"), filepath.Join(scratch, "answer.json")
	if err := os.WriteFile(scriptFile, script, 0o600); err != nil {
		return nil, err
	}

	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	var printed tail
	command := exec.CommandContext(ctx, interpreter, "-B", "-u", scriptFile, answerFile, target.Module, target.App)
	// The seed fixes the order of sets, which reaches the schemas.
	command.Dir, command.Env = dir, append(os.Environ(), "PYTHONHASHSEED=0")
	command.Stdout, command.Stderr, command.WaitDelay = &printed, &printed, time.Second
	// The answer decides, since a process that the module left running makes Run fail.
	ended := command.Run()

	var answer struct {
		Export
		Error string
	}
	text, err := os.ReadFile(answerFile)
	if err == nil {
		err = json.Unmarshal(text, &answer)
	}
	switch {
	case err != nil && errors.Is(ctx.Err(), context.DeadlineExceeded):
		answer.Error = `the import did not end in time; if the module starts a server, do that under if __name__ == "__main__"`
	case err != nil:
		answer.Error = interpreter + " ended without an answer; check that it is Python 3.9 or newer, or name another with --python"
		if ended != nil {
			answer.Error += " (" + ended.Error() + ")"
		}
	case answer.Error == "":
		return &answer.Export, nil
	}
	return nil, errors.New(strings.TrimSpace(answer.Error) + printed.section())
}

// tail keeps the end of what is written to it.
type tail []byte

func (t *tail) Write(p []byte) (int, error) {
	all := append(*t, p...)
	*t = all[max(0, len(all)-maxPrinted):]
	return len(p), nil
}

func (t *tail) section() string {
	text := strings.TrimSpace(strings.ToValidUTF8(string(*t), ""))
	if text == "" {
		return ""
	}
	return "\nPython printed:\n" + text
}
