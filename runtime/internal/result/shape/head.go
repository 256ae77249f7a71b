package shape

import (
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/go-json-experiment/json"

	"github.com/mcpgen/mcpgen/internal/mark"
	"github.com/mcpgen/mcpgen/internal/redact"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/internal/result"
	"github.com/mcpgen/mcpgen/runtime/internal/upstream"
)

// maxHeaderBytes bounds the values of a reply's headers together. A signed link can take a few thousand.
const maxHeaderBytes = 8 << 10

// isStandard reports whether a header is passed on although the document does not declare it.
func isStandard(name string) bool {
	switch name {
	case "Link", "Location", "Operation-Location", "Etag", "Content-Range", "Retry-After",
		"X-Total-Count", "Total-Count", "X-Total", "X-Total-Pages", "X-Next-Page", "X-Next-Cursor":
		return true
	}
	return false
}

var (
	credentialName = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(Token|Secret|Password|Authorization|Auth|Cookie|Jwt|Session|Api-?[Kk]ey|Access-Key)$`)
	})
	cursorName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`Next|Page|Paging|Pagination|Continuation|Sync`) })
)

// head is what the reply says outside its body. It allocates nothing when that is nothing.
func head(tool *catalog.Tool, reply *upstream.Reply, redactor *redact.Redactor) (h result.Head) {
	if tool.Request == nil {
		return h
	}
	if s := reply.Status; s == http.StatusAccepted || s == http.StatusPartialContent || s == http.StatusMultiStatus || s/100 == 3 {
		h.Status = s
	}
	var found map[string]string
	for name, values := range reply.Header {
		if isStandard(name) || slices.Contains(tool.Request.ReplyHeaders, name) {
			if found == nil {
				found = map[string]string{}
			}
			found[name] = strings.Join(values, ", ")
		}
	}
	if found == nil {
		return h
	}
	h.Headers = redacted(found, redactor)
	if reply.Status/100 == 3 && found["Location"] != "" {
		// The link is the result, and is of no use without its signature.
		h.Headers["Location"] = string(redactor.Text([]byte(found["Location"])))
	}
	bound(h.Headers)
	return h
}

// redacted treats headers as the fields of a body.
func redacted(headers map[string]string, redactor *redact.Redactor) map[string]string {
	shown := map[string]string{}
	if err := json.Unmarshal(result.Of(headers).Redacted(redactor).Body, &shown); err != nil {
		return map[string]string{}
	}
	for name := range shown {
		if !isStandard(name) && credentialName().MatchString(name) && !cursorName().MatchString(name) {
			shown[name] = mark.Hidden
		}
	}
	return shown
}

// bound leaves out the longest values whole, since a part of a link would be a wrong link.
func bound(headers map[string]string) {
	room := maxHeaderBytes
	for _, name := range slices.SortedFunc(maps.Keys(headers), func(a, b string) int { return len(headers[a]) - len(headers[b]) }) {
		if room -= len(headers[name]); room < 0 {
			headers[name] = mark.LeftOut(len(headers[name]))
		}
	}
}
