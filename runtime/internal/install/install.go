// Package install adds a server to a client's settings.
package install

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"

	"github.com/mcpgen/mcpgen/runtime/internal/install/clientfile"
)

var (
	namePattern = regexp.MustCompile(`^[A-Za-z0-9_-]+$`)
	// goRunPattern matches the places where go run leaves a program, and from which Go later deletes it.
	goRunPattern = regexp.MustCompile(`/go-build\d+/b\d+/exe/|/[0-9a-f]{2}/[0-9a-f]{64}-d/`)
)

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
	if goRunPattern.MatchString(filepath.ToSlash(server.Program)) {
		return nil, errors.New("go run keeps this program only for a while; build it with go build, and run install from that file")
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
	// Each entry has its own keys, so that a sandbox is not sent the live one.
	e := &entry{Client: c, server: server, file: opened, keyFolder: filepath.Join(config, server.Command, server.Name)}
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
