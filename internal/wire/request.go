// Package wire turns a tool call into an HTTP request.
package wire

import (
	"cmp"
	"net/http"
	"slices"
	"strconv"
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

	args value.Object
	// reshapedBy is a path argument whose value may change which route the path fits.
	reshapedBy   *catalog.Arg
	escapesSlash bool
}

// Build encodes valid arguments. Its error is a *fault.Error about a value
// that cannot be sent safely.
func Build(tool *catalog.Tool, args value.Object) (*Request, error) {
	// A fragment only tells apart operations that share a path.
	template, _, _ := strings.Cut(tool.Request.Path, "#")
	r := &Request{Tool: tool, Target: EscapeTemplate(template), Header: make(http.Header, 8), args: args}
	var query, cookies []pair
	for i := range tool.Args {
		arg := &tool.Args[i]
		v, given := arg.Value(args)
		if !given || v == nil && arg.In != catalog.InPath {
			continue
		}
		switch arg.In {
		case catalog.InPath:
			if err := r.setPathValue(arg, v); err != nil {
				return nil, err
			}
		case catalog.InQuery:
			if list, ok := v.([]any); ok && len(list) == 0 {
				continue
			}
			encode := Escape
			if arg.AllowReserved {
				encode = escapeReserved
			}
			found, err := checkedPairs(tool, arg, v, encode)
			if err != nil {
				return nil, err
			}
			query = append(query, found...)
		case catalog.InCookie:
			found, err := checkedPairs(tool, arg, v, Escape)
			if err != nil {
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
		r.Header.Set("Cookie", string(join(cookies, "; ")))
	}
	if tool.Request.Accept != "" {
		r.Header["Accept"] = []string{tool.Request.Accept}
	}
	return r, r.setBody(args)
}

func isControl(r rune) bool { return r < ' ' && r != '\t' || r == 0x7f }

// checkedPairs writes a value of a query, a form or a cookie.
func checkedPairs(tool *catalog.Tool, arg *catalog.Arg, v any, encode encoder) ([]pair, error) {
	found := pairs(arg.Style, arg.WireName(), v, Escape, encode)
	return found, cmp.Or(checkCarried(arg, v), checkSpread(tool, arg, found))
}

// checkCarried refuses an empty object that would vanish, unless it is the whole of an optional argument.
// Sending name= in its place would not do: some APIs take that as an order to erase the object.
func checkCarried(arg *catalog.Arg, v any) error {
	nests := arg.Style == catalog.StyleDeepObject || arg.Style == catalog.StyleBrackets
	object, isObject := v.(value.Object)
	if !nests && (arg.Style != "" || !isObject) || isObject && len(object) == 0 && !arg.Required {
		return nil
	}
	if path, found := findEmptyObject(v); found {
		return fault.Invalid("$.%s%s: must have a field, as a form or a query cannot carry an empty object", arg.Name, path)
	}
	return nil
}

func findEmptyObject(v any) (path string, found bool) {
	switch v := v.(type) {
	case []any:
		for i, item := range v {
			if path, found := findEmptyObject(item); found {
				return "[" + strconv.Itoa(i) + "]" + path, true
			}
		}
	case value.Object:
		for _, name := range value.Names(v) {
			if path, found := findEmptyObject(v[name]); found {
				return "." + name + path, true
			}
		}
		return "", len(v) == 0
	}
	return "", false
}

// checkSpread keeps the members of a free-form object from posing as a parameter that
// the project has fixed, or as any that a person or a limit goes by.
func checkSpread(tool *catalog.Tool, from *catalog.Arg, found []pair) error {
	judged := tool.Safety.Consequential || tool.Safety.Limit != nil
	for i := range tool.Args {
		arg := &tool.Args[i]
		// Many frameworks merge a query with the body's fields.
		beside := arg.In == from.In || judged && (arg.In == catalog.InQuery || arg.In == catalog.InField)
		if arg.Fixed == "" && !judged || !beside || arg.WireName() == from.WireName() {
			continue
		}
		name := Escape(arg.WireName())
		poses := func(p pair) bool {
			rest, found := strings.CutPrefix(p.name, name)
			return found && (rest == "" || strings.HasPrefix(rest, "%5B") && !strings.HasPrefix(from.WireName(), arg.WireName()+"["))
		}
		if slices.ContainsFunc(found, poses) {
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
		return target + "&" + string(join(query, "&"))
	}
	return target + "?" + string(join(query, "&"))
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
