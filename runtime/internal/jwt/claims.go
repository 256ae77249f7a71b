package jwt

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/internal/resource"
	"github.com/mcpgen/mcpgen/runtime/settings"
)

type claims map[string]any

func (c claims) text(name string) string {
	text, _ := c[name].(string)
	return text
}

func (c claims) name() string {
	return resource.Label(cmp.Or(c.text("name"), c.text("preferred_username")))
}

// find takes a name whole before it takes it as a path, since some claims are named by URLs.
func (c claims) find(name string) any {
	if found, ok := c[name]; ok {
		return found
	}
	first, rest, _ := strings.Cut(name, ".")
	if inner, ok := c[first].(map[string]any); ok {
		return claims(inner).find(rest)
	}
	return nil
}

func (c claims) values(name string) (values []string) {
	switch found := c.find(name).(type) {
	case string:
		// Only scopes are split, or the role "former admin" would count as "admin".
		if name == "scope" || name == "scp" {
			return strings.Fields(found)
		}
		return []string{found}
	case []any:
		for _, item := range found {
			if text, ok := item.(string); ok {
				values = append(values, text)
			}
		}
	}
	return values
}

// profile is the widest that any of the claim's values gives.
func (c claims) profile(options *settings.JWT) catalog.Profile {
	held := c.values(options.ProfileClaim)
	holds := func(value string) bool { return slices.Contains(held, value) }
	switch {
	case slices.ContainsFunc(options.AdminValues, holds):
		return catalog.ProfileAdmin
	case slices.ContainsFunc(options.StandardValues, holds):
		return catalog.ProfileStandard
	case slices.ContainsFunc(options.ReadOnlyValues, holds):
		return catalog.ProfileReadOnly
	}
	return catalog.Profile(options.DefaultProfile)
}
