package install

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mcpgen/mcpgen/runtime/internal/install/clientfile"
)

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

// list refuses anything but a list of strings, since writing it back would lose the rest.
func (e *entry) list(key string) (texts []string) {
	value := e.get(key)
	items, isList := value.([]any)
	for _, item := range items {
		if text, isText := item.(string); isText {
			texts = append(texts, text)
		}
	}
	if value != nil && (!isList || len(texts) < len(items)) {
		e.fail("has %s that is not a list of strings, so it was not changed; edit it by hand", key)
	}
	return texts
}

func (e *entry) fail(format string, args ...any) {
	e.err = cmp.Or(e.err, fmt.Errorf("%s in %s %s", e.server.Name, e.file.Path, fmt.Sprintf(format, args...)))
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
	given, reference := e.get("env", variable), fmt.Sprintf(e.reference, variable)
	hasOwnKey := given != nil && given != "" && given != reference
	keyFile, _ := e.get("env", variable+"_FILE").(string)
	keyFile = cmp.Or(e.server.KeyFile, keyFile)
	switch {
	case hasOwnKey && e.server.KeyFile != "":
		e.fail("passes %s already; remove that to use --key-file", variable)
		return ""
	case hasOwnKey:
		return ""
	case keyFile != "":
		return e.passKeyFile(variable, keyFile)
	case given == nil && e.get("envFile") != nil: // a value in env would hide that file's
		return fmt.Sprintf("Set %s to the API's key, in the entry's envFile.", variable)
	case e.reference != "":
		e.set(reference, "env", variable)
	case e.forwarded != "":
		if forwarded := e.list(e.forwarded); !slices.Contains(forwarded, variable) {
			e.set(append(forwarded, variable), e.forwarded)
		}
	case indexOfFlag(e.list("args"), "config") >= 0:
		return "Give the API's credential in the file that --config names."
	default:
		return e.passKeyFile(variable, filepath.Join(e.keyFolder, strings.ToLower(variable)))
	}
	return fmt.Sprintf("Set %s to the API's key, in the environment that %s starts from.", variable, e.Title)
}

// passKeyFile also empties the variable itself. The client may pass on its own, and a server that has both does not start.
func (e *entry) passKeyFile(variable, file string) (step string) {
	e.set(file, "env", variable+"_FILE")
	e.set("", "env", variable)
	if info, err := os.Stat(file); err == nil && info.Size() > 0 {
		return ""
	}
	return "Save the API's key in " + file + ", and let only your user read that file. The server does not start without it."
}
