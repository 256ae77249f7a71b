package schema

import (
	"slices"
	"strings"

	"github.com/mcpgen/mcpgen/generator/internal/naming"
)

// secretEndings are whole last words: webhook_signing_secret has one, and secretary does not.
var secretEndings = strings.Fields("_secret _password _passphrase _api_key _secret_key _private_key _access_token _refresh_token")

func (p Property) secret() bool {
	flat := p.Schema.Flat()
	if flat.Secret || !flat.Is("string") || flat.Enum != nil {
		return flat.Secret
	}
	// Most names can be ruled out without splitting them.
	last := p.Name[max(0, len(p.Name)-2):]
	if !slices.ContainsFunc(secretEndings, func(ending string) bool { return strings.EqualFold(ending[len(ending)-2:], last) }) {
		return false
	}
	name := naming.Snake(p.Name)
	return slices.ContainsFunc(secretEndings, func(ending string) bool { return strings.HasSuffix(name, ending) })
}

// SecretFields returns, for each schema that the roots reach, the names of the
// secret properties at any depth below it. Names that known accepts are left out.
func SecretFields(roots []*Schema, known func(name string) bool) map[*Schema][]string {
	parents, holders := map[*Schema][]*Schema{}, map[string][]*Schema{}
	for s := range (Visited{}).Walk(roots...) {
		for child := range s.children {
			parents[child] = append(parents[child], s)
		}
		for _, p := range s.Properties {
			if p.secret() && !known(p.Name) {
				holders[p.Name] = append(holders[p.Name], s)
			}
		}
	}
	// Secrets are few, so it is cheaper to climb from each than to descend from every root.
	fields := map[*Schema][]string{}
	for name, queue := range holders {
		for seen := (Visited{}); len(queue) > 0; queue = queue[1:] {
			if s := queue[0]; !seen[s] {
				seen[s], fields[s], queue = true, append(fields[s], name), append(queue, parents[s]...)
			}
		}
	}
	return fields
}
