package local

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"
)

// launchWait is how long a launcher has to fail. One that runs for longer is the browser itself.
const launchWait = 2 * time.Second

// Browser returns the way to open the person's browser, or nil if this machine shows none.
// The browser does not get the variables that hold one of the secrets.
func Browser(secrets []string) func(address string) error {
	chosen := filepath.SplitList(os.Getenv("BROWSER"))
	if len(chosen) == 0 && runtime.GOOS != "darwin" && runtime.GOOS != "windows" && os.Getenv("DISPLAY")+os.Getenv("WAYLAND_DISPLAY") == "" {
		return nil
	}
	return func(address string) (err error) {
		for _, command := range launchers(chosen, address) {
			command.Env = slices.DeleteFunc(os.Environ(), func(variable string) bool {
				_, value, _ := strings.Cut(variable, "=")
				return value != "" && slices.Contains(secrets, strings.TrimSpace(value))
			})
			failure := launch(command)
			if failure == nil {
				return nil
			}
			err = errors.Join(err, failure)
		}
		return err
	}
}

// launchers follows the convention of BROWSER: a list of commands, in which %s stands for the address.
func launchers(chosen []string, address string) (commands []*exec.Cmd) {
	for _, entry := range chosen {
		words := strings.Fields(entry)
		if _, err := exec.LookPath(entry); err == nil { // a path may have spaces
			words = []string{entry}
		}
		if len(words) == 0 {
			continue
		}
		if !strings.Contains(entry, "%s") {
			words = append(words, "%s")
		}
		args := words[1:]
		for i := range args {
			args[i] = strings.ReplaceAll(args[i], "%s", address)
		}
		commands = append(commands, exec.Command(words[0], args...))
	}
	if commands == nil {
		return []*exec.Cmd{systemLauncher(address)}
	}
	return commands
}

func systemLauncher(address string) *exec.Cmd {
	switch runtime.GOOS {
	case "darwin": // open would take the address as an argument, which other users can read
		command := exec.Command("osascript")
		command.Stdin = strings.NewReader("open location " + strconv.Quote(address))
		return command
	case "windows":
		return exec.Command("rundll32", "url.dll,FileProtocolHandler", address)
	}
	return exec.Command("xdg-open", address)
}

// launch discards the command's output, which may repeat the address.
func launch(command *exec.Cmd) error {
	detach(command)
	if err := command.Start(); err != nil {
		return err
	}
	ended := make(chan error, 1)
	go func() { ended <- command.Wait() }()
	select {
	case err := <-ended:
		if err != nil {
			return fmt.Errorf("%s: %w", command.Path, err)
		}
	case <-time.After(launchWait):
	}
	return nil
}
