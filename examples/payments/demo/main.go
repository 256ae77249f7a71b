// Command demo walks a real MCP client through a refund that a person approves, against mcpgen's mock.
// "make demo" builds what it needs and runs it.
package main

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

func main() {
	mcpgen := flag.String("mcpgen", "bin/mcpgen", "the generator")
	server := flag.String("server", "bin/payments-mcp", "the generated server")
	project := flag.String("project", "examples/payments/mcpgen.yaml", "the project")
	flag.Parse()
	var err error
	if file := os.Getenv(tabVariable); file != "" {
		err = openTab(file, flag.Arg(0))
	} else {
		err = run(context.Background(), *mcpgen, *server, *project)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, mcpgen, server, project string) error {
	state, err := os.MkdirTemp("", "mcpgen-demo")
	if err != nil {
		return err
	}
	defer os.RemoveAll(state)

	mockCtx, stopMock := context.WithCancel(ctx)
	defer stopMock()
	mock := exec.CommandContext(mockCtx, mcpgen, "mock", "-c", project, "--port", "0")
	pipe, err := mock.StdoutPipe()
	if err := errors.Join(err, mock.Start()); err != nil {
		return err
	}
	requests := bufio.NewReader(pipe)
	url, err := requests.ReadString('\n')
	if err != nil {
		return fmt.Errorf("the mock did not start: %w", err)
	}

	self, err := os.Executable()
	if err != nil {
		return err
	}
	approver := person{tabFile: filepath.Join(state, "tab")}
	command := exec.CommandContext(ctx, server, "serve", "--backend-url", strings.TrimSpace(url), "--state-dir", state)
	command.Env = append(os.Environ(), "BROWSER="+self, tabVariable+"="+approver.tabFile)
	session, err := mcp.NewClient(&mcp.Implementation{Name: "demo", Version: "1"}, nil).Connect(ctx, &mcp.CommandTransport{Command: command}, nil)
	if err != nil {
		return err
	}
	if err := errors.Join(walk(ctx, &model{session: session}, approver), session.Close()); err != nil {
		return err
	}
	if err := showRecord(ctx, server, state); err != nil {
		return err
	}

	stopMock()
	seen, _ := io.ReadAll(requests)
	_ = mock.Wait() // it was killed
	show("The API received one refund. The server read the payment for step 1, for the preview, and to see that it had not changed.", string(seen))
	if refunds := bytes.Count(seen, []byte("POST ")); refunds != 1 {
		return fmt.Errorf("the API saw %d refunds, want one", refunds)
	}
	return nil
}

func show(title, text string) {
	fmt.Printf("\n%s\n   %s\n", title, strings.ReplaceAll(strings.TrimSpace(text), "\n", "\n   "))
}
