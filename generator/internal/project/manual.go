package project

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/mcpgen/mcpgen/generator/internal/tiers"
	"github.com/mcpgen/mcpgen/internal/protocol"
	"github.com/mcpgen/mcpgen/internal/scheme"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

// manual is what the templates know of a server.
type manual struct {
	*catalog.Catalog
	Title    string
	Port     int
	NeedsURL bool
	// Protocol is nil if every tool only reads.
	Protocol *catalog.Guide
	// Limited has the tools with a spending limit.
	Limited []*catalog.Tool
	// Groups has all the tools, and Gated those that need approval, by why.
	Groups, Gated []group
}

type group struct {
	Name  string
	Tools []*catalog.Tool
}

var gatedKinds = []struct {
	name   string
	covers func(*catalog.Safety) bool
}{
	{"Money movement", func(s *catalog.Safety) bool { return s.Has(catalog.RiskMoneyMovement) }},
	{"Money settings", func(s *catalog.Safety) bool { return s.Has(catalog.RiskFinancial) }},
	{"Credentials", func(s *catalog.Safety) bool { return s.Has(catalog.RiskCredential) }},
	{"Destructive", func(s *catalog.Safety) bool { return s.Effect == catalog.EffectDestructive }},
	{"Other", func(*catalog.Safety) bool { return true }},
}

// SkillName is the server's name as a skill's name may be spelled.
func (m manual) SkillName() string { return strings.ReplaceAll(m.Command(), "_", "-") + "-safety" }

// Approver says who approves a tool's calls.
func (manual) Approver(t *catalog.Tool) string {
	return cmp.Or(tiers.Describe(&t.Safety), "none needed")
}

// KeyUse says how a backend's key is sent, in a sentence for each shape of key that goes another way.
func (m manual) KeyUse(b catalog.Backend) string {
	plain := scheme.ForKey(&b, m.Tools, scheme.Plain, nil)
	if plain == nil {
		return ""
	}
	use := "is sent " + scheme.Describe(plain, scheme.Plain) + "."
	switch login := scheme.ForKey(&b, m.Tools, scheme.Login, nil); {
	case login.Auth == catalog.AuthBasic && login == plain:
		use += " Give it as `user:password`."
	case login.Auth == catalog.AuthBasic:
		use += " A key of the form `user:password` is sent as basic authentication."
	case login.PasswordURL != "":
		use += " A key of the form `user:password` is first traded for a token."
	}
	return use
}

func newManual(c *catalog.Catalog) manual {
	m := manual{Catalog: c, Title: cmp.Or(c.Title, c.Name), Port: cmp.Or(c.Defaults.Port, 8080), NeedsURL: c.Backends[0].URL == "" && c.Calls("")}
	m.Protocol = protocol.Guide(c)
	rest := slices.DeleteFunc(slices.Clone(c.Tools), func(t *catalog.Tool) bool { return !t.Safety.Consequential })
	for _, kind := range gatedKinds {
		if tools := slices.DeleteFunc(slices.Clone(rest), func(t *catalog.Tool) bool { return !kind.covers(&t.Safety) }); len(tools) > 0 {
			m.Gated = append(m.Gated, group{kind.name, tools})
		}
		rest = slices.DeleteFunc(rest, func(t *catalog.Tool) bool { return kind.covers(&t.Safety) })
	}
	groups := map[string][]*catalog.Tool{}
	for _, t := range c.Tools {
		groups[t.Group] = append(groups[t.Group], t)
		if t.Safety.Limit != nil {
			m.Limited = append(m.Limited, t)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(groups)) {
		m.Groups = append(m.Groups, group{name, groups[name]})
	}
	return m
}
