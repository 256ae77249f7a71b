package main

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

const commandTimeout = 10 * time.Minute

// lab holds what the rows share. Each part is prepared when a row first needs it.
type lab struct {
	options
	ctx      context.Context
	root     string
	mock     *mock
	prepared map[string]error
	running  []*process
}

func newLab(ctx context.Context, o options) (*lab, error) {
	if _, err := os.Stat(docFile); err != nil {
		return nil, fmt.Errorf("run this from the repository's root: %w", err)
	}
	root, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	l := &lab{options: o, ctx: ctx, root: root, prepared: map[string]error{}}
	if l.dir, err = filepath.Abs(o.dir); err != nil {
		return nil, err
	}
	if l.shared, err = filepath.Abs(o.shared); err != nil {
		return nil, err
	}
	if l.spec == "" {
		l.spec = filepath.Join(l.shared, "whop", "openapi-2026-05.yaml.gz")
	}
	if err := errors.Join(emptyDir(l.path("logs")), emptyDir(l.path("state"))); err != nil {
		return nil, err
	}
	if err := copyFile(l.spec, l.whopSpec()); err != nil {
		return nil, fmt.Errorf("name Whop's OpenAPI document with -spec: %w", err)
	}
	if _, err := l.run(root, "go", "build", "-o", l.path("bin")+"/", "./cmd/mcpgen"); err != nil {
		return nil, err
	}
	l.mock, err = startMock(filepath.Join(l.shared, "probe", "bodies"))
	return l, err
}

func (l *lab) close() {
	for _, p := range l.running {
		p.stop()
	}
	l.mock.Close()
}

func (l *lab) path(parts ...string) string { return filepath.Join(l.dir, filepath.Join(parts...)) }

func (l *lab) source(parts ...string) string {
	return filepath.Join(l.root, "bench", filepath.Join(parts...))
}

func (l *lab) bin(name string) string { return l.path("bin", name) }

func (l *lab) whopSpec() string { return l.path("specs", "whop.yaml") }

// once remembers how a piece of preparation went.
func (l *lab) once(what string, prepare func() error) error {
	if _, done := l.prepared[what]; !done {
		log.Print("preparing ", what)
		l.prepared[what] = prepare()
	}
	return l.prepared[what]
}

// environ puts this run's mcpgen first on PATH, and keeps loopback traffic from any proxy.
func (l *lab) environ(more ...string) []string {
	env := append(os.Environ(), "PATH="+l.path("bin")+string(os.PathListSeparator)+os.Getenv("PATH"), "NO_PROXY=127.0.0.1", "no_proxy=127.0.0.1")
	return append(env, more...)
}

// run runs a command to its end, and returns how long that took.
func (l *lab) run(dir string, argv ...string) (time.Duration, error) {
	ctx, cancel := context.WithTimeout(l.ctx, commandTimeout)
	defer cancel()
	cmd := exec.CommandContext(ctx, argv[0], argv[1:]...)
	cmd.Dir, cmd.Env, cmd.WaitDelay = dir, l.environ(), time.Second
	begin := time.Now()
	if out, err := cmd.CombinedOutput(); err != nil {
		return 0, fmt.Errorf("%s: %w\n%s", filepath.Base(argv[0]), err, tail(out))
	}
	return time.Since(begin), nil
}

// runAll runs commands in turn, and returns the sum of their times.
func (l *lab) runAll(dir string, commands ...[]string) (total time.Duration, err error) {
	for _, argv := range commands {
		took, err := l.run(dir, argv...)
		if err != nil {
			return 0, err
		}
		total += took
	}
	return total, nil
}

func seconds(d time.Duration, err error) (sample, error) { return sample{value: d.Seconds()}, err }

func tail(out []byte) []byte { return bytes.TrimSpace(out[max(0, len(out)-1500):]) }

func emptyDir(dir string) error { return errors.Join(os.RemoveAll(dir), os.MkdirAll(dir, 0o700)) }

// copyFile makes the folder that it needs, and unpacks a gzipped file.
func copyFile(from, to string) error {
	text, err := os.ReadFile(from)
	if err == nil && strings.HasSuffix(from, ".gz") {
		var unpacked io.Reader
		if unpacked, err = gzip.NewReader(bytes.NewReader(text)); err == nil {
			text, err = io.ReadAll(unpacked)
		}
	}
	if err != nil {
		return err
	}
	return errors.Join(os.MkdirAll(filepath.Dir(to), 0o700), os.WriteFile(to, text, 0o600))
}
