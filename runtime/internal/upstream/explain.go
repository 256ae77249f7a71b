package upstream

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/mcpgen/mcpgen/internal/scheme"
)

// Explain says how each credential is sent, and which are missing. It gets a token if the server would.
func (b *Backend) Explain(ctx context.Context) (lines []string, err error) {
	c := b.credentials()
	s := b.spare(c, "")
	// The counts are of tools, by the schemes that they would use.
	lacking := map[string]int{}
	for _, tool := range b.options.Tools {
		plan := tool.Request
		if plan == nil || plan.Backend != b.spec.Name {
			continue
		}
		proofs, err := b.proofs(ctx, plan, "")
		if err != nil {
			return nil, Failure(&Reply{Err: err}, nil)
		}
		names := b.choose(plan.Security, c, s)
		for _, p := range proofs {
			names = slices.DeleteFunc(slices.Clone(names), func(name string) bool { return name == p.scheme.Name })
			if line := p.explain(c); !slices.Contains(lines, line) {
				lines = append(lines, line)
			}
		}
		for _, name := range names {
			lacking[name]++
		}
	}
	if lines == nil {
		return nil, nil
	}
	for _, name := range slices.Sorted(maps.Keys(lacking)) {
		lines = append(lines, fmt.Sprintf("credentials.%s is not set, and %d of the tools would send it %s", name, lacking[name], scheme.Describe(b.scheme(name), scheme.Plain)))
	}
	return lines, nil
}

func (p proof) explain(c *Credentials) string {
	what := "api_key"
	switch {
	case p.issued:
		what = "a token from the token endpoint"
	case c.ByScheme[p.scheme.Name] != "":
		what = "credentials." + p.scheme.Name
	}
	return what + " is sent " + scheme.Describe(p.scheme, scheme.ShapeOf(p.secret))
}
