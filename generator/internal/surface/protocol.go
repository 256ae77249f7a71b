package surface

import (
	"slices"
	"strings"

	"github.com/mcpgen/mcpgen/generator/internal/api"
	"github.com/mcpgen/mcpgen/generator/internal/schema"
	"github.com/mcpgen/mcpgen/internal/protocol"
)

// instructions are the project's own, the rules, and once what the descriptions no longer repeat.
func (s *builder) instructions() string {
	parts := []string{strings.TrimSpace(s.config.Instructions), strings.Join(protocol.Rules(&s.Catalog), "\n")}
	if s.boilerplate != nil {
		parts = append(parts, "The API's document says of most operations:\n"+strings.Join(s.boilerplate, "\n"))
	}
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), "\n\n")
}

// boilerplate finds the sentences that stand, as lines of their own, in most descriptions.
func boilerplate(operations []*api.Operation) (lines []string) {
	const fewestRepeats, shortest, room = 10, 40, 800
	counts := map[string]int{}
	for _, op := range operations {
		for line := range strings.SplitSeq(schema.Prose(op.Description), "\n") {
			counts[line]++
			if len(line) >= shortest && counts[line] == max(fewestRepeats, len(operations)/2+1) {
				lines = append(lines, line)
			}
		}
	}
	// Clients cut long instructions, and a line that is lost is worse than one that repeats.
	for len(strings.Join(lines, "\n")) > room {
		lines = lines[:len(lines)-1]
	}
	if len(lines) == 0 {
		return nil
	}
	return lines
}
