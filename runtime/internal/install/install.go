// Package install adds a server to a client's settings.
package install

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/mcpgen/mcpgen/runtime/internal/install/clientfile"
)

var namePattern = regexp.MustCompile(`^[A-Za-z0-9_-]+$`)

// Server is what a client should start. It holds no secret.
type Server struct {
	// Name is the entry's, and Command the usual name of the Program.
	Name, Command, Program string
	Flags                  []Flag
	// KeyVariables are the variables for the keys that the server needs.
	KeyVariables []string
	// KeyFile holds the key, in place of the only variable.
	KeyFile string
}

// Flag is one of the flags of serve.
type Flag struct{ Name, Value string }

// Result says what Add did.
type Result struct {
	File    string
	Changed bool
	// Steps are what the user must still do.
	Steps []string
}

// Add writes the server's entry to a file, which by default is the client's own for this user.
// An entry that exists keeps all that the server does not name, so that a restriction such as --profile is never lost.
func (c *Client) Add(server Server, file string) (*Result, error) {
	if !namePattern.MatchString(server.Name) {
		return nil, errors.New("--name may hold only letters, digits, - and _")
	}
	if server.KeyFile != "" && len(server.KeyVariables) != 1 {
		return nil, fmt.Errorf("--key-file is for a server with one key, and this server has %d; use --config", len(server.KeyVariables))
	}
	home, homeErr := os.UserHomeDir()
	config, configErr := os.UserConfigDir()
	if err := cmp.Or(homeErr, configErr); err != nil {
		return nil, err
	}
	result := &Result{File: cmp.Or(file, c.locate(folders{home, config}))}
	opened, err := clientfile.Open(result.File, c.format)
	if err != nil {
		return nil, err
	}
	e := &entry{Client: c, server: server, file: opened, keyFolder: filepath.Join(config, server.Command)}
	if !e.isOurs() {
		return nil, fmt.Errorf("%s has another server named %s; remove it, or choose another name with --name", result.File, server.Name)
	}
	if c.typed {
		e.set("stdio", "type")
	}
	e.set(server.Program, "command")
	e.set(e.arguments(), "args")
	for _, variable := range server.KeyVariables {
		if step := e.passKey(variable); step != "" {
			result.Steps = append(result.Steps, step)
		}
	}
	if e.err != nil {
		return nil, e.err
	}
	result.Changed, err = opened.Save()
	if result.Changed {
		result.Steps = append(result.Steps, "Restart "+c.Title+".")
	}
	return result, err
}

// entry is a server's part of a client's file. It keeps its first error.
type entry struct {
	*Client
	server    Server
	file      *clientfile.File
	keyFolder string
	err       error
}

func (e *entry) get(keys ...string) any {
	return e.file.Get(append([]string{e.servers, e.server.Name}, keys...)...)
}

func (e *entry) set(value any, keys ...string) {
	if e.err == nil {
		e.err = e.file.Set(value, append([]string{e.servers, e.server.Name}, keys...)...)
	}
}

func (e *entry) list(key string) (texts []string) {
	items, _ := e.get(key).([]any)
	for _, item := range items {
		texts = append(texts, fmt.Sprint(item))
	}
	return texts
}

// isOurs reports whether the entry is new, or starts some copy of this program.
func (e *entry) isOurs() bool {
	program, _ := e.get("command").(string)
	return e.get() == nil || program == e.server.Program || strings.TrimSuffix(filepath.Base(program), ".exe") == e.server.Command
}

// arguments returns the entry's own, with the server's flags set.
func (e *entry) arguments() []string {
	args := e.list("args")
	if args == nil {
		args = []string{"serve"}
	}
	for _, flag := range append([]Flag{{"transport", "stdio"}}, e.server.Flags...) {
		switch at := indexOfFlag(args, flag.Name); {
		case at < 0:
			args = append(args, "--"+flag.Name, flag.Value)
		case strings.Contains(args[at], "=") || at == len(args)-1:
			args[at] = "--" + flag.Name + "=" + flag.Value
		default:
			args[at+1] = flag.Value
		}
	}
	return args
}

// indexOfFlag finds a flag's last use, which is the one that counts.
func indexOfFlag(args []string, name string) int {
	for i, arg := range slices.Backward(args) {
		if arg == "--"+name || strings.HasPrefix(arg, "--"+name+"=") {
			return i
		}
	}
	return -1
}

// passKey has the client give the server one key, and returns what the user must do for that.
func (e *entry) passKey(variable string) (step string) {
	fileVariable, forwarded := variable+"_FILE", e.list(e.forwarded)
	given, reference := e.get("env", variable), fmt.Sprintf(e.reference, variable)
	keyFile, _ := e.get("env", fileVariable).(string)
	keyFile = cmp.Or(e.server.KeyFile, keyFile)
	switch {
	case e.server.KeyFile != "" && (given != nil || slices.Contains(forwarded, variable)):
		e.err = cmp.Or(e.err, fmt.Errorf("the entry passes %s already; remove that to use --key-file", variable))
		return ""
	case given != nil && given != reference:
		return "" // the user has their own way
	case keyFile != "":
		return e.passKeyFile(fileVariable, keyFile)
	case e.reference != "":
		e.set(reference, "env", variable)
	case e.forwarded != "":
		if !slices.Contains(forwarded, variable) {
			e.set(append(forwarded, variable), e.forwarded)
		}
	case indexOfFlag(e.list("args"), "config") >= 0:
		return "Give the API's credential in the file that --config names."
	default:
		return e.passKeyFile(fileVariable, filepath.Join(e.keyFolder, strings.ToLower(variable)))
	}
	return fmt.Sprintf("Set %s to the API's key, in the environment that %s starts from.", variable, e.Title)
}

func (e *entry) passKeyFile(variable, file string) (step string) {
	e.set(file, "env", variable)
	if info, err := os.Stat(file); err == nil && info.Size() > 0 {
		return ""
	}
	return "Save the API's key in " + file + ", and let only your user read that file. The server does not start without it."
}
