package code

import (
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/mcpgen/mcpgen/internal/value"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/internal/result"
)

// replyOf is what api.TOOL.reply gives: the body, and all that a client is told beside it.
func replyOf(got result.Result) []byte {
	return []byte(catalog.JSON(got.Aside()).With(`"body":` + catalog.JSON(got.AsJSON())))
}

// caveats collects what a script's plain reads said beside their bodies. The script does not
// see that, so the model must: a sum over the first page looks like a sum over all.
type caveats struct {
	mu sync.Mutex
	// read has the calls that the script made, and offered the next pages that they named.
	read, offered map[listPage]bool
	others        map[string]bool
}

type listPage struct{ tool, arguments string }

func newCaveats() *caveats {
	return &caveats{read: map[listPage]bool{}, offered: map[listPage]bool{}, others: map[string]bool{}}
}

func (c *caveats) add(tool *catalog.Tool, arguments []byte, got result.Result) {
	given, _ := value.Decode(arguments) // the call has run with them
	c.mu.Lock()
	defer c.mu.Unlock()
	c.read[listPage{tool.Name, string(value.AppendCanonical(nil, given))}] = true
	if next := got.Next.Arguments; next != nil {
		c.offered[listPage{tool.Name, string(value.AppendCanonical(nil, next))}] = true
	}
	if got.Next.Obstacle != "" {
		c.others[tool.Name+": "+got.Next.Obstacle] = true
	}
	if got.Head.Status != 0 {
		c.others[fmt.Sprintf("%s answered with status %d, so its body may not be the whole result. Its .reply(args) gives the headers too.", tool.Name, got.Head.Status)] = true
	}
}

// worded must be called once the script has ended.
func (c *caveats) worded() []string {
	all := maps.Clone(c.others)
	for next := range c.offered {
		if !c.read[next] {
			all[next.tool+" may have more pages than the script read. Its .all(args) reads them all."] = true
		}
	}
	return slices.Sorted(maps.Keys(all))
}
