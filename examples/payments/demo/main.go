// Command demo walks a real MCP client through a refund, against mcpgen's mock.
// "make demo" builds what it needs and runs it.
package main

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"maps"
	"os"
	"os/exec"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

func main() {
	mcpgen := flag.String("mcpgen", "bin/mcpgen", "the generator")
	server := flag.String("server", "bin/payments-mcp", "the generated server")
	project := flag.String("project", "examples/payments/mcpgen.yaml", "the project")
	flag.Parse()
	if err := run(context.Background(), *mcpgen, *server, *project); err != nil {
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
	if err = errors.Join(err, mock.Start()); err != nil {
		return err
	}
	requests := bufio.NewReader(pipe)
	url, err := requests.ReadString('\n')
	if err != nil {
		return fmt.Errorf("the mock did not start: %w", err)
	}

	command := exec.CommandContext(ctx, server, "serve", "--backend-url", strings.TrimSpace(url), "--state-dir", state)
	session, err := mcp.NewClient(&mcp.Implementation{Name: "demo", Version: "1"}, nil).Connect(ctx, &mcp.CommandTransport{Command: command}, nil)
	if err != nil {
		return err
	}
	if err := errors.Join(walk(ctx, session), session.Close()); err != nil {
		return err
	}

	stopMock()
	seen, _ := io.ReadAll(requests)
	_ = mock.Wait() // it was killed
	fmt.Printf("\nThe API received:\n%s", seen)
	if refunds := bytes.Count(seen, []byte("POST ")); refunds != 1 {
		return fmt.Errorf("the API saw %d refunds, want one", refunds)
	}
	return nil
}

type arguments = map[string]any

func walk(ctx context.Context, session *mcp.ClientSession) (err error) {
	// step makes a call, shows it, and checks that the answer has what the title promises.
	step := func(title, tool string, args arguments, want string) (answer []byte) {
		if err != nil {
			return nil
		}
		var result *mcp.CallToolResult
		if result, err = session.CallTool(ctx, &mcp.CallToolParams{Name: tool, Arguments: args}); err != nil {
			return nil
		}
		answer = []byte(result.Content[0].(*mcp.TextContent).Text)
		var shown bytes.Buffer
		err = json.Indent(&shown, answer, "   ", "  ")
		fmt.Printf("\n%s\n   %s\n", title, &shown)
		if !bytes.Contains(answer, []byte(want)) {
			err = fmt.Errorf("the answer lacks %s", want)
		}
		return answer
	}
	step("1. A read runs at once. Its secret is redacted.", "get_payment", arguments{"id": "pay_1"}, `"[redacted]"`)
	step("2. A mistyped argument would have been a full refund. It is refused.", "refund_payment", arguments{"id": "pay_1", "amount": 5}, "partial_amount")
	refund := arguments{"id": "pay_1", "partial_amount": 5}
	answer := step("3. The first call of a refund only returns a preview.", "refund_payment", refund, `"executed":false`)
	var preview struct {
		Token string `json:"mcp_confirmation_token"`
	}
	if err != nil {
		return err
	}
	err = json.Unmarshal(answer, &preview)
	maps.Copy(refund, arguments{"mcp_confirmation_token": preview.Token, "idempotency_key": "refund-pay_1"})
	step("4. With the token and a key, it runs.", "refund_payment", refund, `"refund_id"`)
	step("5. A retry gets the same result, and sends nothing.", "refund_payment", refund, `"mcp_replayed":true`)
	return err
}
