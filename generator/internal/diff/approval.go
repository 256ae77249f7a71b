package diff

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"

	"github.com/mcpgen/mcpgen/generator/internal/tiers"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

// compareTiers goes by what becomes of calls, since the order of tiers matters as much as their content.
func compareTiers(was, is *catalog.Safety, report func(Edit)) {
	if reflect.DeepEqual(was.Tiers, is.Tiers) {
		return
	}
	edit := Edit{Class: Wording, Path: "tiers", What: cmp.Or(tiers.Describe(was), "no approval") + " → " + cmp.Or(tiers.Describe(is), "no approval")}
	if tiers.Weakens(was, is) {
		edit.Class, edit.LostGate = Safety, true
	} else if tiers.Weakens(is, was) {
		edit.Class = Breaking
	}
	report(edit)
}

// compareMoney needs a person only where the same number would be shown as another sum.
// All other changes have one wording, so that they take one line however many tools they touch.
func compareMoney(was, is []catalog.Money, report func(Edit)) {
	shown := func(m catalog.Money) string {
		return fmt.Sprintf("%s units of %s", cmp.Or(m.Units, "unknown"), cmp.Or(m.Currency, "no known currency"))
	}
	reread := false
	for _, now := range is {
		i := slices.IndexFunc(was, func(m catalog.Money) bool { return m.Path == now.Path })
		if i >= 0 && was[i] != now {
			reread = true
			report(Edit{Class: Safety, Path: now.Path, What: "an approver sees it as " + shown(now) + "; it was " + shown(was[i])})
		}
	}
	if !reread && !slices.Equal(was, is) {
		report(Edit{Class: Wording, Path: "money", What: "which amounts an approver sees as money has changed"})
	}
}
