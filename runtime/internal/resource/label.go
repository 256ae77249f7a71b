package resource

import (
	"strings"

	"github.com/mcpgen/mcpgen/internal/spell"
)

const maxLabel = 100

// Label makes a name that someone else chose fit for a page, a header or a log: short, on one line, and with nothing hidden.
func Label(name string) string {
	runes := []rune(spell.Readable(strings.Join(strings.Fields(name), " ")))
	if len(runes) > maxLabel {
		return string(runes[:maxLabel-1]) + "…"
	}
	return string(runes)
}
