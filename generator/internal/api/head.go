package api

import (
	"net/http"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/http/httpguts"

	"github.com/mcpgen/mcpgen/generator/internal/problem"
	"github.com/mcpgen/mcpgen/generator/internal/source"
)

// transportHeaders are about the connection, the encoding or a browser, and tell a caller nothing.
var transportHeaders = strings.Fields(`Content-Type Content-Length Content-Encoding Transfer-Encoding Connection Date Server Vary
	Cache-Control Set-Cookie Strict-Transport-Security Content-Security-Policy X-Content-Type-Options X-Frame-Options`)

// readHead finds the redirects that are a success, and the headers of every success.
func (r *reader) readHead(op *Operation, responses *source.Node) {
	has2xx := slices.ContainsFunc(responses.Members(), func(m *source.Node) bool { return strings.HasPrefix(m.Key, "2") })
	for _, response := range responses.Members() {
		status, _ := strconv.Atoi(response.Key)
		// Beside a real success, a write's 302 is as likely to lead to a sign-in page.
		if status/100 == 3 && (status != http.StatusFound || !has2xx || op.Method == http.MethodGet) {
			op.Reply.Redirects = append(op.Reply.Redirects, status)
		} else if !strings.HasPrefix(response.Key, "2") {
			continue
		}
		for _, header := range r.deref(response, new(problem.List)).Get("headers").Members() {
			name := http.CanonicalHeaderKey(header.Key)
			if httpguts.ValidHeaderFieldName(name) && !slices.Contains(transportHeaders, name) && !strings.HasPrefix(name, "Access-Control-") {
				op.Reply.Headers = append(op.Reply.Headers, name)
			}
		}
	}
	slices.Sort(op.Reply.Redirects)
	slices.Sort(op.Reply.Headers)
	op.Reply.Headers = slices.Compact(op.Reply.Headers)
}
