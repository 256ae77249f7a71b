package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"
)

var errNoPeers = fmt.Errorf("%w by -peers=false", errSkipped)

var npmCI = []string{"npm", "ci", "--prefer-offline", "--no-audit", "--no-fund", "--ignore-scripts"}

// buildOurs does what a user does, in an empty folder.
func (l *lab) buildOurs(dir, spec, name, module string) (time.Duration, error) {
	if err := emptyDir(dir); err != nil {
		return 0, err
	}
	return l.runAll(dir,
		[]string{"go", "mod", "init", module}, // or the folder would join this repository's module
		[]string{l.bin("mcpgen"), "init", spec, "--name", name},
		[]string{l.bin("mcpgen"), "generate"},
		[]string{"go", "mod", "tidy"},
		[]string{"go", "build", "-buildvcs=false", "./cmd/" + name + "-mcp"})
}

func (l *lab) project(name, spec string) error {
	return l.once("the server for "+name, func() error {
		_, err := l.buildOurs(l.path(name), spec, name, name+"-mcp")
		return err
	})
}

func (l *lab) goPeers() error {
	return l.once("the Go peers", func() error {
		_, err := l.run(l.source("peers", "go"), "go", "build", "-o", l.path("bin")+"/", "./...")
		return err
	})
}

// pinned fills a folder anew, unless it was last filled from the same file of pins.
func (l *lab) pinned(name, pins string, install func(dir string) error) error {
	return l.once(name, func() error {
		dir := l.path("peers", name)
		stamp := filepath.Join(dir, "installed-from")
		want, err := os.ReadFile(pins)
		if have, _ := os.ReadFile(stamp); err != nil || bytes.Equal(have, want) {
			return err
		}
		if err := emptyDir(dir); err != nil {
			return err
		}
		if err := install(dir); err != nil {
			return fmt.Errorf("it does not install: %w", err)
		}
		return os.WriteFile(stamp, want, 0o600)
	})
}

func (l *lab) npmPackages(name string) error {
	return l.pinned(name, l.source("peers", name, "package-lock.json"), func(dir string) error {
		for _, file := range []string{"package.json", "package-lock.json"} {
			if err := copyFile(l.source("peers", name, file), filepath.Join(dir, file)); err != nil {
				return err
			}
		}
		_, err := l.run(dir, npmCI...)
		return err
	})
}

func (l *lab) nodePeers() error {
	if !l.peers {
		return errNoPeers
	}
	return l.npmPackages("node")
}

func (l *lab) nodeBin(name string) string {
	return l.path("peers", "node", "node_modules", ".bin", name)
}

func (l *lab) pythonPeer(name string) error {
	if !l.peers {
		return errNoPeers
	}
	pins := l.source("peers", "python", name+".txt")
	return l.pinned(name, pins, func(dir string) error {
		python, err := l.python()
		if err == nil {
			_, err = l.runAll(dir, []string{python, "-m", "venv", "."}, []string{filepath.Join(dir, "bin", "pip"), "install", "-q", "-r", pins})
		}
		return err
	})
}

// python tries each candidate, since a version manager's shim is on PATH even when it does not run.
func (l *lab) python() (string, error) {
	own := l.path("peers", "python", "bin", "python3.12")
	for _, python := range []string{"python3.12", own} {
		if _, err := l.run(l.dir, python, "-c", "import ensurepip"); err == nil {
			return python, nil
		}
	}
	if _, err := l.run(l.dir, "micromamba", "create", "-q", "-y", "-p", l.path("peers", "python"), "-c", "conda-forge", "python=3.12"); err != nil {
		return "", fmt.Errorf("it needs python3.12 or micromamba on PATH: %w", err)
	}
	return own, nil
}

// buildTypeScript does what a user of openapi-mcp-generator does, with the versions pinned.
func (l *lab) buildTypeScript(dir string) (time.Duration, error) {
	if err := l.nodePeers(); err != nil {
		return 0, err
	}
	lock := l.source("peers", "openapi-mcp-generator", "package-lock.json")
	if err := errors.Join(emptyDir(dir), copyFile(lock, filepath.Join(dir, "package-lock.json"))); err != nil {
		return 0, err
	}
	return l.runAll(dir,
		[]string{l.nodeBin("openapi-mcp-generator"), "-i", l.whopSpec(), "-o", ".", "-n", "whop", "-b", l.mock.URL, "--force"},
		npmCI, []string{"npm", "run", "build"})
}
