package builtins

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"os"

	"github.com/mcpgen/mcpgen/runtime/builtin"
)

// FileSink appends submissions to the JSON Lines file at this path.
type FileSink string

// Submit appends one line.
func (path FileSink) Submit(_ context.Context, s builtin.Submission) (string, error) {
	file, err := os.OpenFile(string(path), os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600)
	if err != nil {
		return "", err
	}
	return s.ID, errors.Join(json.NewEncoder(file).Encode(s), file.Close())
}

// HTTPSink posts each submission as JSON, with the token, if there is one, as a bearer token.
type HTTPSink struct{ URL, Token string }

// Submit posts one submission. Any 2xx answer accepts it.
func (h HTTPSink) Submit(ctx context.Context, s builtin.Submission) (string, error) {
	body, err := json.Marshal(s)
	if err != nil {
		return "", err
	}
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, h.URL, bytes.NewReader(body))
	if err != nil {
		return "", err
	}
	req.Header.Set("Content-Type", "application/json")
	req.Header.Set("Idempotency-Key", s.ID)
	if h.Token != "" {
		req.Header.Set("Authorization", "Bearer "+h.Token)
	}
	resp, err := http.DefaultTransport.RoundTrip(req) // no redirects
	if err != nil {
		return "", err
	}
	defer resp.Body.Close()
	if resp.StatusCode/100 != 2 {
		return "", fmt.Errorf("the feedback endpoint answered %s", resp.Status)
	}
	return s.ID, nil
}
