// Package forward is the upstream side of the Go peers: no validation, redaction or audit.
package forward

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"strings"
	"time"
)

var client = &http.Client{Timeout: 30 * time.Second, Transport: &http.Transport{MaxIdleConnsPerHost: 256, DisableCompression: true}}

// Get reads a whole reply on a pooled connection.
func Get(address string) ([]byte, error) { return whole(client.Get(address)) }

// Post is Get, for a request with a body.
func Post(address, mediaType string, body []byte) ([]byte, error) {
	return whole(client.Post(address, mediaType, bytes.NewReader(body)))
}

func whole(reply *http.Response, err error) ([]byte, error) {
	if err != nil {
		return nil, err
	}
	defer reply.Body.Close()
	if reply.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("the API answered %s", reply.Status)
	}
	return io.ReadAll(reply.Body)
}

// Tool is a tool as mcpgen lists it, with its operation, such as "GET /payments/{id}".
type Tool struct {
	Name, Description, Operation string
	InputSchema                  json.RawMessage
}

// ReadTools reads the file that the benchmark writes.
func ReadTools(file string) (tools []Tool, err error) {
	text, err := os.ReadFile(file)
	if err == nil {
		err = json.Unmarshal(text, &tools)
	}
	return tools, err
}

// Call puts each argument in the path or else the query. Only reads are measured.
func (t *Tool) Call(upstream string, arguments map[string]any) (string, error) {
	path, isRead := strings.CutPrefix(t.Operation, "GET ")
	if !isRead {
		return "", fmt.Errorf("%s is not a read", t.Name)
	}
	query := url.Values{}
	for name, value := range arguments {
		if slot := "{" + name + "}"; strings.Contains(path, slot) {
			path = strings.Replace(path, slot, url.PathEscape(fmt.Sprint(value)), 1)
		} else {
			query.Set(name, fmt.Sprint(value))
		}
	}
	body, err := Get(upstream + path + "?" + query.Encode())
	return string(body), err
}
