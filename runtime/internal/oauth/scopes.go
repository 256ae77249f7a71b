package oauth

import (
	"slices"

	"github.com/mcpgen/mcpgen/runtime/catalog"
)

// scopes lists what the API is asked for, so that its token can do no more than the profile's tools need.
func (b *broker) scopes(profile catalog.Profile) []string {
	scopes := slices.Clone(b.options.Scopes)
	if project := b.Catalog.OAuth; project != nil && project.ToolScopes {
		ungrantable := func(scope string) bool { return slices.Contains(project.Ungrantable, scope) }
		for _, tool := range b.Catalog.Tools {
			if !profile.Includes(tool.Safety.Profile()) || !b.serves(tool) {
				continue
			}
			// Any one alternative will do, if all of it can be had.
			if i := slices.IndexFunc(tool.Scopes, func(all []string) bool { return !slices.ContainsFunc(all, ungrantable) }); i >= 0 {
				scopes = append(scopes, tool.Scopes[i]...)
			}
		}
	}
	slices.Sort(scopes)
	return slices.Compact(scopes)
}

// serves reports whether a tool is for the kind of caller that signs in.
func (b *broker) serves(tool *catalog.Tool) bool {
	return len(tool.Principals) == 0 || slices.Contains(tool.Principals, b.Caller.Principal)
}
