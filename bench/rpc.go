package main

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// The two generations of the protocol: with a handshake, and with requests that describe themselves.
const (
	classic   = "2025-11-25"
	stateless = "2026-07-28"
)

type object = map[string]any

var clientInfo = object{"name": "bench", "version": "1"}

// errNotReply marks a valid message that is not the reply being waited for.
var errNotReply = errors.New("no reply to the request")

type tool struct {
	Name        string         `json:"name"`
	Description string         `json:"description"`
	InputSchema jsontext.Value `json:"inputSchema"`
}

// result holds the few fields of any MCP result that are looked at.
type result struct {
	IsError         bool   `json:"isError"`
	ResultType      string `json:"resultType"`
	ProtocolVersion string `json:"protocolVersion"`
	NextCursor      string `json:"nextCursor"`
	Tools           []tool `json:"tools"`

	// raw is the whole message, and lasts until the next one is read.
	raw []byte
}

// request is a notification if it has no ID.
type request struct {
	JSONRPC string `json:"jsonrpc"`
	ID      int    `json:"id,omitzero"`
	Method  string `json:"method"`
	Params  object `json:"params"`
}

// conn is one client's conversation with a server.
type conn struct {
	protocol string
	send     func(request) (*result, error)
	lastID   int
}

func (c *conn) open() error {
	if c.protocol == stateless {
		return nil
	}
	res, err := c.request("initialize", object{"protocolVersion": c.protocol, "capabilities": object{}, "clientInfo": clientInfo})
	if err != nil {
		return fmt.Errorf("initialize: %w", err)
	}
	c.protocol = res.ProtocolVersion
	_, err = c.send(request{JSONRPC: "2.0", Method: "notifications/initialized"})
	return err
}

func (c *conn) request(method string, params object) (*result, error) {
	if c.protocol == stateless {
		params = maps.Clone(params)
		params["_meta"] = object{
			"io.modelcontextprotocol/protocolVersion":    c.protocol,
			"io.modelcontextprotocol/clientInfo":         clientInfo,
			"io.modelcontextprotocol/clientCapabilities": object{},
		}
	}
	c.lastID++
	return c.send(request{"2.0", c.lastID, method, params})
}

// call demands a text in the reply, because some servers report failure as an ordinary result.
func (c *conn) call(name string, arguments object, want string) ([]byte, error) {
	res, err := c.request("tools/call", object{"name": name, "arguments": arguments})
	if err != nil {
		return nil, err
	}
	return res.raw, holds(res.raw, want)
}

func holds(reply []byte, want string) error {
	if !bytes.Contains(reply, []byte(want)) {
		return fmt.Errorf("the reply lacks %s: %.300s", want, reply)
	}
	return nil
}

// listTools follows cursors to the end.
func (c *conn) listTools() (tools []tool, size int, err error) {
	const maxPages = 1000
	params := object{}
	for range maxPages {
		page, err := c.request("tools/list", params)
		if err != nil {
			return nil, 0, err
		}
		tools, size = append(tools, page.Tools...), size+len(page.raw)
		if page.NextCursor == "" {
			return tools, size, nil
		}
		params = object{"cursor": page.NextCursor}
	}
	return nil, 0, errors.New("tools/list does not end")
}

var separators = strings.NewReplacer("_", "", "-", "")

// nameIn finds how a server spells one of our tool names.
func nameIn(tools []tool, name string) (string, error) {
	for _, t := range tools {
		if strings.EqualFold(separators.Replace(t.Name), separators.Replace(name)) {
			return t.Name, nil
		}
	}
	return "", fmt.Errorf("none of its %d tools is %s", len(tools), name)
}

// parseReply accepts only a complete JSON-RPC result for id, without isError.
func parseReply(id int, raw []byte) (*result, error) {
	var message struct {
		ID     jsontext.Value `json:"id"`
		Method string         `json:"method"`
		Result *result        `json:"result"`
	}
	if err := json.Unmarshal(raw, &message); err != nil {
		return nil, fmt.Errorf("not JSON-RPC (%w): %.200s", err, raw)
	}
	if message.Method != "" {
		return nil, errNotReply
	}
	res := message.Result
	if string(message.ID) != strconv.Itoa(id) || res == nil || res.IsError || res.ResultType != "" && res.ResultType != "complete" {
		return nil, fmt.Errorf("failed: %.300s", raw)
	}
	res.raw = raw
	return res, nil
}
