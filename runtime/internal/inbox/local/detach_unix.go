//go:build unix

package local

import (
	"os/exec"
	"syscall"
)

// detach keeps the browser off the MCP client's terminal, and alive when the client stops the server.
func detach(command *exec.Cmd) { command.SysProcAttr = &syscall.SysProcAttr{Setsid: true} }
