//go:build unix

package rig

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/mcpgen/mcpgen/runtime/fault"
)

var client = &http.Client{Timeout: time.Minute, Transport: &http.Transport{MaxIdleConnsPerHost: 1024}}

// Answer is what the tests read of a tool's result.
type Answer struct {
	Text     string       `json:"-"`
	Error    *fault.Error `json:"error"`
	Token    string       `json:"mcp_confirmation_token"`
	Approval string       `json:"approval_id"`
	Warning  string       `json:"warning"`
	Replayed bool         `json:"mcp_replayed"`
	Executed bool         `json:"executed"`
	// ID is the API's.
	ID string `json:"id"`
}

// Code is empty for a success.
func (a Answer) Code() fault.Code {
	if a.Error == nil {
		return ""
	}
	return a.Error.Code
}

// Call is a tool with its arguments, which are a JSON object.
type Call struct{ Tool, Arguments string }

// Payment is the call that pays under a reference.
func Payment(reference string) Call {
	return Call{"create_payment", fmt.Sprintf(`{"reference":%q,"amount":12.5}`, reference)}
}

// Confirmed adds a token and a key to the call.
func (c Call) Confirmed(token, key string) Call {
	members := fmt.Sprintf(`{"mcp_confirmation_token":%q,"idempotency_key":%q,`, token, key)
	return Call{c.Tool, strings.Replace(members+c.Arguments[1:], ",}", "}", 1)}
}

// Call makes a call. An error means that no answer came.
func (s *Server) Call(ctx context.Context, c Call) (answer Answer, err error) {
	message := fmt.Sprintf(`{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":%q,"arguments":%s}}`, c.Tool, c.Arguments)
	status, body, err := s.Request(ctx, http.MethodPost, "/mcp", message)
	if err != nil {
		return answer, err
	}
	var response struct {
		Result struct {
			Content [1]struct {
				Text string `json:"text"`
			} `json:"content"`
			IsError bool `json:"isError"`
		} `json:"result"`
	}
	if json.Unmarshal(body, &response) != nil || response.Result.Content[0].Text == "" {
		return answer, fmt.Errorf("the server answered %d: %s", status, body)
	}
	answer.Text = response.Result.Content[0].Text
	if err := json.Unmarshal([]byte(answer.Text), &answer); response.Result.IsError && answer.Error == nil {
		return answer, fmt.Errorf("the error %s cannot be read: %w", answer.Text, err)
	}
	return answer, nil
}

// Request makes an HTTP request of the server.
func (s *Server) Request(ctx context.Context, method, path, message string) (status int, body []byte, err error) {
	url := s.url.Load()
	if url == nil {
		return 0, nil, errors.New("the server is down")
	}
	req, err := http.NewRequestWithContext(ctx, method, *url+path, strings.NewReader(message))
	if err != nil {
		return 0, nil, err
	}
	req.Header = http.Header{"Content-Type": {"application/json"}, "Accept": {"application/json, text/event-stream"}}
	resp, err := client.Do(req)
	if err != nil {
		return 0, nil, err
	}
	defer resp.Body.Close()
	body, err = io.ReadAll(resp.Body)
	return resp.StatusCode, body, err
}
