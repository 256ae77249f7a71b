// Package scheme decides which of an API's security schemes a key belongs to, and says how the key is sent.
package scheme

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/net/http/httpguts"

	"github.com/mcpgen/mcpgen/runtime/catalog"
)

// Shape is what a key's spelling suggests.
type Shape uint8

// The shapes of a key.
const (
	Plain    Shape = iota
	Login          // user:password
	Prefixed       // a whole Authorization header, such as "Token abc"
)

// ShapeOf returns the shape of a key.
func ShapeOf(key string) Shape {
	if word, _, spaced := strings.Cut(key, " "); spaced && httpguts.ValidHeaderFieldName(word) && !strings.Contains(key, ":") {
		return Prefixed
	}
	if strings.Contains(key, ":") {
		return Login
	}
	return Plain
}

// ForKey returns the one scheme that a backend's key is sent in, or nil if no scheme needs the key.
// The schemes in filled have credentials of their own.
func ForKey(backend *catalog.Backend, tools []*catalog.Tool, shape Shape, filled []string) *catalog.Scheme {
	candidates := inOrderOfUse(backend, tools, filled)
	served, most := map[*catalog.Scheme]int{}, 0
	for _, alone := range []bool{true, false} {
		for _, s := range candidates {
			served[s] = toolsServed(backend, tools, s, filled, alone)
			most = max(most, served[s])
		}
		if most > 0 {
			break
		}
	}
	if most == 0 {
		return nil
	}
	// A scheme that few tools take is for another credential, such as an administrator's.
	candidates = slices.DeleteFunc(candidates, func(s *catalog.Scheme) bool { return 2*served[s] < most })
	return slices.MinFunc(candidates, func(a, b *catalog.Scheme) int { return cmp.Or(Misfit(a, shape)-Misfit(b, shape), served[b]-served[a]) })
}

func inOrderOfUse(backend *catalog.Backend, tools []*catalog.Tool, except []string) (schemes []*catalog.Scheme) {
	for _, tool := range tools {
		if tool.Request == nil || tool.Request.Backend != backend.Name {
			continue
		}
		for _, name := range slices.Concat(tool.Request.Security...) {
			if s := &backend.Schemes[Index(backend, name)]; !slices.Contains(schemes, s) && !slices.Contains(except, name) {
				schemes = append(schemes, s)
			}
		}
	}
	return schemes
}

// toolsServed counts the tools for which s is the first credential that is missing, or else the only one.
func toolsServed(backend *catalog.Backend, tools []*catalog.Tool, s *catalog.Scheme, filled []string, alone bool) (count int) {
	serves := func(names []string) bool {
		missing := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return slices.Contains(filled, name) })
		return len(missing) > 0 && (!alone || len(missing) == 1) && Alike(s, &backend.Schemes[Index(backend, missing[0])])
	}
	for _, tool := range tools {
		if r := tool.Request; r != nil && r.Backend == backend.Name && slices.ContainsFunc(r.Security, serves) {
			count++
		}
	}
	return count
}

// Index finds a scheme by its name.
func Index(backend *catalog.Backend, name string) int {
	return slices.IndexFunc(backend.Schemes, func(s catalog.Scheme) bool { return s.Name == name })
}

// Misfit ranks the schemes for a key, from 0 for the best. The query comes last, since URLs are logged.
func Misfit(s *catalog.Scheme, shape Shape) int {
	switch {
	case s.Auth == catalog.AuthBasic && shape == Login:
		return 0
	case s.PasswordURL != "" && shape == Login, Header(s) == "authorization" && s.Auth == catalog.AuthKey && shape == Prefixed:
		return 1
	case s.Auth == catalog.AuthBasic:
		return 6
	case s.In == catalog.InQuery:
		return 5
	case s.In == catalog.InCookie:
		return 4
	case Header(s) != "authorization" && shape == Prefixed:
		return 3
	}
	return 2
}

// Header is the header that a scheme fills, in lower case. It is empty for the query, cookies and the body.
func Header(s *catalog.Scheme) string {
	switch {
	case s.Auth != catalog.AuthKey:
		return "authorization"
	case s.In == catalog.InQuery, s.In == catalog.InCookie, s.In == catalog.InField:
		return ""
	}
	return strings.ToLower(s.Wire)
}

// Alike reports whether two schemes are one under two names: they put a credential in the same place.
func Alike(a, b *catalog.Scheme) bool {
	if Header(a) == "" {
		return a.In == b.In && a.Wire == b.Wire
	}
	return Header(a) == Header(b) && (a.Auth == catalog.AuthBasic) == (b.Auth == catalog.AuthBasic)
}

// Prefix is the word, with its space, that a scheme puts before a key of this shape.
func Prefix(s *catalog.Scheme, shape Shape) string {
	switch {
	case s.Auth == catalog.AuthBasic:
		return "Basic "
	case shape == Prefixed:
		return ""
	case s.Auth == catalog.AuthBearer:
		return "Bearer "
	case s.Prefix != "":
		return s.Prefix + " "
	}
	return ""
}

// Describe says where a key goes, as in "in the header `Authorization: Bearer KEY`".
func Describe(s *catalog.Scheme, shape Shape) string {
	switch {
	case s.Auth == catalog.AuthBasic:
		return "as basic authentication"
	case s.In == catalog.InQuery:
		return "in the URL, as `" + s.Wire + "=KEY`"
	case s.In == catalog.InField:
		return "in the body's field `" + s.Wire + "`"
	case s.In == catalog.InCookie:
		return "in the cookie `" + s.Wire + "`"
	}
	return "in the header `" + cmp.Or(s.Wire, "Authorization") + ": " + Prefix(s, shape) + "KEY`"
}
