// Package wire turns a tool call into an HTTP request.
package wire

import (
	"cmp"
	"net/http"
	"slices"
	"strings"

	"github.com/mcpgen/mcpgen/internal/value"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/fault"
)

// Request is a call on the wire, before the backend's address and credentials are added.
type Request struct {
	Tool *catalog.Tool
	// Target is the encoded path and query.
	Target string
	Header http.Header
	Body   []byte
}

// Build encodes valid arguments. Its error is a *fault.Error about a value
// that cannot be sent safely.
func Build(tool *catalog.Tool, args value.Object) (*Request, error) {
	// A fragment only tells apart operations that share a path.
	template, _, _ := strings.Cut(tool.Request.Path, "#")
	template = EscapeTemplate(template)
	r := &Request{Tool: tool, Target: template, Header: make(http.Header, 8)}
	var query, cookies []pair
	for i := range tool.Args {
		arg := &tool.Args[i]
		v, given := arg.Value(args)
		if !given || v == nil && arg.In != catalog.InPath {
			continue
		}
		switch arg.In {
		case catalog.InPath:
			segment := expand(arg, v, escapeSegment)
			if segment == "" {
				return nil, fault.Invalid("$.%s: must not be empty, as it is part of the path", arg.Name)
			}
			r.Target = strings.ReplaceAll(r.Target, "{"+EscapeTemplate(arg.WireName())+"}", segment)
			if dotSegments(r.Target) > dotSegments(template) {
				return nil, fault.Invalid("$.%s: must not be or hold the path segment \".\" or \"..\"", arg.Name)
			}
		case catalog.InQuery:
			if list, ok := v.([]any); ok && len(list) == 0 {
				continue
			}
			encode := Escape
			if arg.AllowReserved {
				encode = escapeReserved
			}
			found := pairs(arg.Style, arg.WireName(), v, Escape, encode)
			if err := checkSpread(tool, arg, found); err != nil {
				return nil, err
			}
			query = append(query, found...)
		case catalog.InCookie:
			found := pairs(arg.Style, arg.WireName(), v, Escape, Escape)
			if err := checkSpread(tool, arg, found); err != nil {
				return nil, err
			}
			cookies = append(cookies, found...)
		case catalog.InHeader:
			line := expand(arg, v, verbatim)
			if strings.ContainsFunc(line, isControl) {
				return nil, fault.Invalid("$.%s: must not hold a line break or control character, as it is a header", arg.Name)
			}
			r.Header.Set(arg.WireName(), line)
		}
	}
	r.Target = withQuery(r.Target, query)
	if cookies != nil {
		r.Header.Set("Cookie", join(cookies, "; "))
	}
	if tool.Request.Accept != "" {
		r.Header["Accept"] = []string{tool.Request.Accept}
	}
	return r, r.setBody(args)
}

func isControl(r rune) bool { return r < ' ' && r != '\t' || r == 0x7f }

// dotSegments counts a path's "." and "..". Escaped slashes divide segments too,
// since some gateways decode them before they resolve the path.
func dotSegments(target string) (count int) {
	if !strings.Contains(target, ".") {
		return 0
	}
	path, _, _ := strings.Cut(target, "?")
	for segment := range strings.SplitSeq(slashes.Replace(path), "/") {
		if segment == "." || segment == ".." {
			count++
		}
	}
	return count
}

var slashes = strings.NewReplacer("%2F", "/", "%5C", "/")

// checkSpread keeps the members of a free-form object from posing as a
// parameter that the project has fixed.
func checkSpread(tool *catalog.Tool, from *catalog.Arg, found []pair) error {
	for i := range tool.Args {
		arg := &tool.Args[i]
		if arg.Fixed == "" || arg == from || arg.In != from.In {
			continue
		}
		if slices.ContainsFunc(found, func(p pair) bool { return p.name == Escape(arg.WireName()) }) {
			return fault.Invalid("$.%s.%s: cannot be set here", from.Name, arg.WireName())
		}
	}
	return nil
}

func withQuery(target string, query []pair) string {
	if query == nil {
		return target
	}
	if strings.Contains(target, "?") {
		return target + "&" + join(query, "&")
	}
	return target + "?" + join(query, "&")
}

// WithKey returns the request with an idempotency key wherever the API takes one. The arguments are those that it was built from.
func (r *Request) WithKey(args value.Object, key string) (keyed *Request, err error) {
	tool := r.Tool
	if slices.ContainsFunc(tool.Args, func(arg catalog.Arg) bool { return arg.Key }) {
		filled := *tool
		filled.Args = slices.Clone(tool.Args)
		for i := range filled.Args {
			if filled.Args[i].Key {
				filled.Args[i].Fixed = catalog.JSON(value.AppendString(nil, key))
			}
		}
		if r, err = Build(&filled, args); err != nil {
			return nil, err
		}
	}
	if tool.Safety.Keyed() {
		r.Header.Set(cmp.Or(tool.Safety.KeyHeader, "Idempotency-Key"), key)
	}
	return r, nil
}
