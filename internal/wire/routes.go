package wire

import (
	"net/url"
	"regexp"
	"strings"
	"sync"

	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/fault"
)

var placeholder = regexp.MustCompile(`\{[^{}]*\}`)

// Route is a tool's method and path as a pattern, such as "GET /files/*/versions/**".
// A * stands for text within a segment, and ** for any text.
func Route(tool *catalog.Tool) string {
	plan := tool.Request
	path := plan.Path[:strings.IndexAny(plan.Path+"?", "?#")]
	return plan.Method + " " + strings.TrimRight(plan.Server, "/") + placeholder.ReplaceAllStringFunc(path, func(name string) string {
		for _, arg := range tool.Args {
			if arg.In == catalog.InPath && arg.Segments != "" && "{"+arg.WireName()+"}" == name {
				return arg.Segments
			}
		}
		return "*"
	})
}

var wildcards = strings.NewReplacer(`\*\*`, ".+", `\*`, "[^/]+")

// Expression turns a pattern with * and ** into a regular expression without anchors.
func Expression(pattern string) string { return wildcards.Replace(regexp.QuoteMeta(pattern)) }

// Routes keeps a path value from taking a call to another operation than the one that the policy judged.
type Routes struct {
	all func() []route
}

type route struct {
	pattern string
	// reachedBy is as generous as routers are: some ignore case, a last slash or the name of a format.
	reachedBy *regexp.Regexp
}

// NewRoutes knows the routes of all the API's operations. It does no work until a call needs them.
func NewRoutes(c *catalog.Catalog) Routes {
	return Routes{sync.OnceValue(func() (all []route) {
		add := func(pattern string) {
			all = append(all, route{pattern, regexp.MustCompile(`(?is)^` + Expression(asRouted(pattern)) + `(?:\.json|\.xml)?$`)})
		}
		for _, tool := range c.Tools {
			if tool.Request != nil {
				add(Route(tool))
			}
		}
		for _, pattern := range c.OtherRoutes {
			add(pattern)
		}
		return all
	})}
}

var repeatedSlashes = regexp.MustCompile(`[/\\]+`)

// asRouted is a method and path as a router may see them. Many decode a path first, and answer HEAD as they do GET.
func asRouted(line string) string {
	if decoded, err := url.PathUnescape(line); err == nil {
		line = decoded
	}
	if path, isHead := strings.CutPrefix(line, "HEAD "); isHead {
		line = "GET " + path
	}
	return strings.TrimRight(repeatedSlashes.ReplaceAllString(strings.ToValidUTF8(line, "?"), "/"), "/")
}

// Check refuses a request whose path also fits another operation of the same method.
func (routes Routes) Check(r *Request) error {
	if r.reshapedBy == nil {
		return nil
	}
	path, _, _ := strings.Cut(r.Target, "?")
	line := asRouted(r.Tool.Request.Method + " " + strings.TrimRight(r.Tool.Request.Server, "/") + path)
	own := asRouted(Route(r.Tool))
	for _, other := range routes.all() {
		if other.reachedBy.MatchString(line) && asRouted(other.pattern) != own && (r.escapesSlash || !other.covers(own)) {
			return fault.Invalid("$.%s: cannot be sent, as the API could take the path for that of another operation", r.reshapedBy.Name)
		}
	}
	return nil
}

// covers reports whether the route fits all that a pattern does. A router must prefer the narrower one, or nothing could reach it.
func (r route) covers(pattern string) bool {
	const many = "\x00/\x00/\x00/\x00/\x00/\x00/\x00/\x00"
	fits := func(segments string) bool {
		return r.reachedBy.MatchString(strings.NewReplacer("**", segments, "*", "\x00").Replace(pattern))
	}
	return fits("\x00") && fits(many)
}
