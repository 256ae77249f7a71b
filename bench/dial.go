package main

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
)

const (
	requestTimeout = time.Minute
	// stdioTimeout leaves room for a peer's slowest script.
	stdioTimeout  = 5 * time.Minute
	maxMessage    = 64 << 20
	sessionHeader = "Mcp-Session-Id"
)

// client uses no proxy and follows no redirect, so load stays on the address that it is given.
var client = &http.Client{
	Timeout:       requestTimeout,
	Transport:     &http.Transport{MaxIdleConnsPerHost: 2 * manyClients, DisableCompression: true, IdleConnTimeout: 2 * time.Second},
	CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
}

// fetch reads a whole reply into the buffer, and takes any status but 2xx as an error.
func fetch(method, url string, header http.Header, body []byte, into *bytes.Buffer) (http.Header, error) {
	req, err := http.NewRequest(method, url, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	req.Header = header
	reply, err := client.Do(req)
	if err != nil {
		return nil, err
	}
	defer reply.Body.Close()
	into.Reset()
	if _, err = into.ReadFrom(io.LimitReader(reply.Body, maxMessage)); err == nil && reply.StatusCode/100 != 2 {
		err = fmt.Errorf("%s: %.300s", reply.Status, into)
	}
	return reply.Header, err
}

// dialHTTP opens a session of its own over Streamable HTTP.
func dialHTTP(url, protocol, token string) (*conn, error) {
	c := &conn{protocol: protocol}
	var session string
	var reply bytes.Buffer
	c.send = func(r request) (*result, error) {
		header := http.Header{"Content-Type": {"application/json"}, "Accept": {"application/json, text/event-stream"}}
		if r.Method != "initialize" {
			header.Set("Mcp-Protocol-Version", c.protocol)
		}
		if token != "" {
			header.Set("Authorization", "Bearer "+token)
		}
		if session != "" {
			header.Set(sessionHeader, session)
		}
		if c.protocol == stateless {
			header.Set("Mcp-Method", r.Method)
			if name, ok := r.Params["name"].(string); ok {
				header.Set("Mcp-Name", name)
			}
		}
		body, err := json.Marshal(r)
		if err == nil {
			header, err = fetch(http.MethodPost, url, header, body, &reply)
		}
		if err != nil || r.ID == 0 {
			return nil, err
		}
		session = cmp.Or(header.Get(sessionHeader), session)
		if strings.HasPrefix(header.Get("Content-Type"), "text/event-stream") {
			return parseEvents(r.ID, reply.Bytes())
		}
		return parseReply(r.ID, reply.Bytes())
	}
	return c, c.open()
}

func parseEvents(id int, stream []byte) (*result, error) {
	for line := range bytes.Lines(stream) {
		if data, ok := bytes.CutPrefix(line, []byte("data:")); ok && len(bytes.TrimSpace(data)) > 0 {
			if res, err := parseReply(id, data); !errors.Is(err, errNotReply) {
				return res, err
			}
		}
	}
	return nil, errNotReply
}

// dialStdio starts a process and opens its one session.
func (l *lab) dialStdio(s *server, protocol string) (*conn, *process, error) {
	p, err := l.start(s, "")
	if err != nil {
		return nil, nil, err
	}
	lines := bufio.NewScanner(p.stdout)
	lines.Buffer(make([]byte, 1<<20), maxMessage)
	c := &conn{protocol: protocol, send: func(r request) (*result, error) {
		defer time.AfterFunc(stdioTimeout, p.stop).Stop()
		line, err := json.Marshal(r)
		if err == nil {
			_, err = p.stdin.Write(append(line, '\n'))
		}
		if err != nil || r.ID == 0 {
			return nil, err
		}
		for lines.Scan() {
			if res, err := parseReply(r.ID, lines.Bytes()); !errors.Is(err, errNotReply) {
				return res, err
			}
		}
		return nil, p.explain(errors.Join(errNotReply, lines.Err()))
	}}
	if err := c.open(); err != nil {
		p.stop()
		return nil, nil, err
	}
	return c, p, nil
}
