//go:build interop && linux

// Package clients runs the real Claude Code, Codex and Gemini CLI against the payments example.
// A script stands in for the model, so no account is needed.
package clients

import (
	"bytes"
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"

	// The test cache sees only imports, not what the server is built from.
	_ "github.com/mcpgen/mcpgen/examples/payments/generated/payments"
	_ "github.com/mcpgen/mcpgen/runtime/cli"
)

// isolatedVariable tells the test binary that it is the copy in the network namespace.
const isolatedVariable = "MCPGEN_TEST_ISOLATED"

// installed holds the clients and the server.
var installed string

// TestMain installs, which needs the network, and then runs the tests where there is only loopback.
func TestMain(m *testing.M) {
	var err error
	installed, err = filepath.Abs("../../build/real-clients")
	if err != nil {
		log.Fatal(err)
	}
	if os.Getenv(isolatedVariable) != "" {
		if err := raiseLoopback(); err != nil {
			log.Fatal(err)
		}
		os.Exit(m.Run())
	}
	if err := installClients(); err != nil {
		log.Fatal(err)
	}
	if err := execute("../..", "go", "build", "-o", installed, "./examples/payments/cmd/payments-mcp"); err != nil {
		log.Fatal(err)
	}
	tests := isolatedCopy()
	err = tests.Run()
	if _, ran := errors.AsType[*exec.ExitError](err); ran || err == nil {
		os.Exit(tests.ProcessState.ExitCode())
	}
	log.Printf("this machine allows no network namespace (%v), so only their settings keep the clients on loopback", err)
	os.Exit(m.Run())
}

// installClients installs the locked versions, unless they are there already.
func installClients() error {
	lock, err := os.ReadFile("testdata/package-lock.json")
	if err != nil {
		return err
	}
	stamp := filepath.Join(installed, "installed-lock.json")
	if last, _ := os.ReadFile(stamp); bytes.Equal(last, lock) {
		return nil
	}
	if err := errors.Join(os.RemoveAll(installed), os.CopyFS(installed, os.DirFS("testdata"))); err != nil {
		return err
	}
	if err := execute(installed, "npm", "ci", "--ignore-scripts", "--prefer-offline", "--no-audit", "--no-fund"); err != nil {
		return err
	}
	return os.WriteFile(stamp, lock, 0o600)
}

func execute(dir string, argv ...string) error {
	command := exec.Command(argv[0], argv[1:]...)
	command.Dir = dir
	if out, err := command.CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%s", argv[0], err, out)
	}
	return nil
}

// isolatedCopy is this test binary in a network namespace of its own.
func isolatedCopy() *exec.Cmd {
	command := exec.Command("/proc/self/exe", os.Args[1:]...)
	command.Env, command.Stdout, command.Stderr = append(os.Environ(), isolatedVariable+"=1"), os.Stdout, os.Stderr
	attributes := &syscall.SysProcAttr{Cloneflags: unix.CLONE_NEWNET, Pdeathsig: unix.SIGKILL}
	if uid, gid := os.Geteuid(), os.Getegid(); uid != 0 {
		// An ordinary user may own a network namespace only inside a user namespace.
		attributes.Cloneflags |= unix.CLONE_NEWUSER
		attributes.UidMappings = []syscall.SysProcIDMap{{ContainerID: uid, HostID: uid, Size: 1}}
		attributes.GidMappings = []syscall.SysProcIDMap{{ContainerID: gid, HostID: gid, Size: 1}}
		attributes.AmbientCaps = []uintptr{unix.CAP_NET_ADMIN}
	}
	command.SysProcAttr = attributes
	return command
}

// raiseLoopback is "ip link set lo up". A new namespace starts with it down.
func raiseLoopback() error {
	socket, err := unix.Socket(unix.AF_INET, unix.SOCK_DGRAM, 0)
	if err != nil {
		return err
	}
	defer unix.Close(socket)
	request, err := unix.NewIfreq("lo")
	if err != nil {
		return err
	}
	request.SetUint16(unix.IFF_UP)
	return unix.IoctlIfreq(socket, unix.SIOCSIFFLAGS, request)
}
