package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"os/exec"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

type arguments = map[string]any

func walk(ctx context.Context, m *model, approver person) error {
	m.call(ctx, "1. A read runs at once. Its secret is redacted.", "get_payment", arguments{"id": "pay_1"}, `"[redacted]"`)
	m.call(ctx, "2. A mistyped argument would have been a full refund. It is refused.", "refund_payment", arguments{"id": "pay_1", "amount": 5}, "partial_amount")
	refund := arguments{"id": "pay_1", "partial_amount": 5}
	answer := m.call(ctx, "3. The first call of a refund only returns a preview, with a link.", "refund_payment", refund, `"approval_url"`)
	if m.err != nil {
		return m.err
	}
	var preview struct {
		Token string `json:"mcp_confirmation_token"`
		URL   string `json:"approval_url"`
	}
	if err := json.Unmarshal(answer, &preview); err != nil {
		return err
	}

	refusal, err := http.PostForm(preview.URL, url.Values{"decision": {"approve"}})
	if err != nil {
		return err
	}
	defer refusal.Body.Close()
	show("4. The model posts an approval to that link. The link gives it no authority.", refusal.Status)
	if refusal.StatusCode != http.StatusForbidden {
		return fmt.Errorf("the model's post got %s, want a refusal", refusal.Status)
	}

	headings, err := approver.approve(ctx)
	if err != nil {
		return err
	}
	show("5. The server has opened the person's browser at a secret address. The demo plays the person, and presses Approve.", headings)

	refund["mcp_confirmation_token"], refund["idempotency_key"] = preview.Token, "refund-pay_1"
	m.call(ctx, "6. The model confirms, and the refund runs.", "refund_payment", refund, `"refund_id"`)
	m.call(ctx, "7. A retry gets the same result, and no second refund.", "refund_payment", refund, `"mcp_replayed":true`)
	return m.err
}

func showRecord(ctx context.Context, server, state string) error {
	audit := func(args ...string) ([]byte, error) {
		out, err := exec.CommandContext(ctx, server, append([]string{"audit", "--state-dir", state}, args...)...).CombinedOutput()
		if err != nil {
			return nil, fmt.Errorf("audit %s: %w\n%s", args[0], err, out)
		}
		return out, nil
	}
	entry, err := audit("export", "--kind", "call")
	if err != nil {
		return err
	}
	if err := showJSON(`8. "audit export" says who asked, who approved and how, and what came of it.`, entry, `"how":"link"`); err != nil {
		return err
	}
	verdict, err := audit("verify")
	if err != nil {
		return err
	}
	show(`9. "audit verify" checks the record's hashes and signature.`, string(verdict))
	return nil
}

// model makes calls until one goes wrong, and keeps that error.
type model struct {
	session *mcp.ClientSession
	err     error
}

func (m *model) call(ctx context.Context, title, tool string, args arguments, want string) (answer []byte) {
	if m.err != nil {
		return nil
	}
	result, err := m.session.CallTool(ctx, &mcp.CallToolParams{Name: tool, Arguments: args})
	if err != nil {
		m.err = err
		return nil
	}
	answer = []byte(result.Content[0].(*mcp.TextContent).Text)
	m.err = showJSON(title, answer, want)
	return answer
}

// showJSON also checks that the text has what the title promises.
func showJSON(title string, text []byte, want string) error {
	var indented bytes.Buffer
	if err := json.Indent(&indented, text, "", "  "); err != nil {
		return err
	}
	show(title, indented.String())
	if !bytes.Contains(text, []byte(want)) {
		return fmt.Errorf("that lacks %s", want)
	}
	return nil
}
