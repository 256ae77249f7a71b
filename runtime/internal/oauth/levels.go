package oauth

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mcpgen/mcpgen/runtime/catalog"
)

// level is a profile as the consent page offers it.
type level struct {
	Profile catalog.Profile
	Checked bool
	// Tools are those that the level adds to the one below it.
	Tools []string

	deletes, money, credentials int
}

// levels lists the profiles up to the widest, each with what the policy puts in it.
func (b *broker) levels(widest, checked catalog.Profile) (levels []level) {
	for _, profile := range upTo(widest) {
		l := level{Profile: profile, Checked: profile == checked}
		for _, tool := range b.Catalog.Tools {
			if tool.Safety.Profile() == profile && b.serves(tool) {
				l.add(tool)
			}
		}
		levels = append(levels, l)
	}
	return levels
}

func (l *level) add(tool *catalog.Tool) {
	l.Tools = append(l.Tools, tool.Name)
	if tool.Safety.Effect == catalog.EffectDestructive {
		l.deletes++
	}
	if tool.Safety.Effect != catalog.EffectRead && (tool.Safety.Has(catalog.RiskMoneyMovement) || tool.Safety.Has(catalog.RiskFinancial)) {
		l.money++
	}
	if tool.Safety.Has(catalog.RiskCredential) {
		l.credentials++
	}
}

func (l level) Name() string {
	name := strings.ReplaceAll(string(l.Profile), "_", " ")
	return strings.ToUpper(name[:1]) + name[1:]
}

// Describe says what the level's tools can do. It is counted from the policy, so that it is true of any server.
func (l level) Describe() string {
	var text string
	switch count := len(l.Tools); {
	case l.Profile == catalog.ProfileReadOnly:
		text = "Read your data with " + counted(count, "tool") + ", and change nothing."
	case count == 0:
		text = "On this server, the same as the level above."
	default:
		text = "All of the above, and " + counted(count, "more tool") + "."
	}
	for _, risk := range []struct {
		count int
		what  string
	}{{l.money, "move money or change finances"}, {l.credentials, "handle credentials or access"}, {l.deletes, "delete or destroy data"}} {
		if risk.count > 0 {
			text += fmt.Sprintf(" It can %s (%s).", risk.what, counted(risk.count, "tool"))
		}
	}
	return text
}

func counted(count int, noun string) string {
	if count != 1 {
		noun += "s"
	}
	return fmt.Sprint(count, " ", noun)
}

// asked is the range of profiles that a scope names, within the server's ceiling. A scope that names none asks for any.
func (b *broker) asked(scope string) (lowest, widest catalog.Profile) {
	named := slices.DeleteFunc(slices.Clone(catalog.Profiles), func(profile catalog.Profile) bool {
		return !slices.Contains(strings.Fields(scope), string(profile))
	})
	if len(named) == 0 {
		named = catalog.Profiles
	}
	return b.resource.Cap(named[0]), b.resource.Cap(named[len(named)-1])
}
