package page

import (
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/mcpgen/mcpgen/internal/mark"
	"github.com/mcpgen/mcpgen/internal/spell"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/internal/result"
)

var (
	links   = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`<([^>]*)>((?:"[^"]*"|[^",<])*)`) })
	relNext = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i);\s*rel\s*=\s*("([^"]*\s)?next["\s]|next\s*(;|$))`)
	})
	position = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)cursor|(page|skip|next|continuation).?token|after|marker|offset`)
	})
)

// nextLink returns the target of rel="next" in a Link header.
func nextLink(header string) string {
	if header == "" {
		return ""
	}
	for _, link := range links().FindAllStringSubmatch(header, -1) {
		if relNext().MatchString(link[2]) {
			return link[1]
		}
	}
	return ""
}

// fromURL turns what a URL changes in the query into arguments. The URL itself is
// never fetched, so it cannot lead to another host or operation, or around any check.
func (c Call) fromURL(link string) result.Next {
	wanted, sent := queryOf(link), queryOf(c.Target)
	var next result.Next
	args := c.Given
	for _, name := range slices.Sorted(maps.Keys(wanted)) {
		text := wanted.Get(name)
		if text == "" || slices.Equal(wanted[name], sent[name]) {
			continue
		}
		path := c.queryArgument(name)
		if path == "" || len(wanted[name]) > 1 || strings.Contains(text, mark.Hidden) {
			if position().MatchString(name) {
				return obstacle("its next page needs a value of " + spell.Clip(name, 100) + " that this tool cannot send")
			}
			continue // an echo of a default, a fixed argument or the credential
		}
		if _, isList := args[path].([]any); !isList {
			args = set(args, c.steps(path), c.typed(path, text))
			next.Arguments = args
		}
	}
	if next.Arguments == nil {
		return obstacle("the URL of its next page changes no argument that this tool has")
	}
	return next
}

func queryOf(link string) url.Values {
	link, _, _ = strings.Cut(link, "#")
	_, query, _ := strings.Cut(link, "?")
	values, _ := url.ParseQuery(strings.ReplaceAll(query, ";", "%3B"))
	return values
}

// queryArgument is the path of the argument behind a query parameter, such as page.after for page[after].
func (c Call) queryArgument(parameter string) (path string) {
	outer, inner, nested := strings.Cut(strings.TrimSuffix(parameter, "]"), "[")
	for _, arg := range c.Tool.Args {
		switch {
		case arg.In != catalog.InQuery || arg.Fixed != "":
		case arg.WireName() == parameter:
			return arg.Name
		case nested && inner != "" && arg.WireName() == outer && !strings.ContainsAny(inner, "[.") && !strings.Contains(string(arg.Schema), `"array"`):
			path = arg.Name + "." + inner
		}
	}
	return path
}
