package surface

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mcpgen/mcpgen/generator/internal/config"
	"github.com/mcpgen/mcpgen/generator/internal/schema"
	"github.com/mcpgen/mcpgen/internal/spell"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

// markSecrets gives each tool the paths that its schemas mark as secret, and those that its overrides hide or keep.
func (s *builder) markSecrets() {
	var roots []*schema.Schema
	tools := s.Tools()
	for _, e := range tools {
		roots = append(append(roots, e.Args...), e.Result())
	}
	secrets := schema.FindSecrets(roots)
	for _, e := range tools {
		paths := slices.Concat(secrets.Under("", e.Result()), e.secretArguments(secrets))
		paths = slices.DeleteFunc(paths, s.keptEverywhere)
		for _, o := range e.overrides {
			paths, e.Tool.NotSecrets = append(paths, config.Values(o.Redact)...), append(e.Tool.NotSecrets, config.Values(o.Keep)...)
		}
		slices.Sort(paths)
		if len(paths) > 0 {
			e.Tool.Secrets = slices.Compact(paths)
		}
		if output := e.Tool.Output; output != nil && e.Result().Flat().Is("object") && !e.Result().AllowsNull() {
			output.Schema = schema.AdvertiseResult(e.Result(), cmp.Or(s.config.ToolBudget, toolBudget), s.redactor.WithFields(e.Tool.Secrets, e.Tool.NotSecrets).Hides)
		}
	}
}

// secretArguments has each mark twice where the two differ: as a person sees the arguments, and as they are sent, or echoed.
func (e *Entry) secretArguments(secrets *schema.Secrets) (paths []string) {
	for i, arg := range e.Tool.Args {
		sent := arg.WireName()
		if arg.In == catalog.InBody || arg.In == catalog.InRest {
			sent = ""
		}
		paths = append(append(paths, secrets.Under(arg.Name, e.Args[i])...), secrets.Under(sent, e.Args[i])...)
	}
	return paths
}

// keptEverywhere reports whether redact.keep names a path, or its end.
func (s *builder) keptEverywhere(path string) bool {
	steps := strings.Split(path, ".")
	return slices.ContainsFunc(s.config.Redact.Keep, func(keep string) bool {
		end := strings.Split(keep, ".")
		return slices.EqualFunc(steps[max(0, len(steps)-len(end)):], end, func(a, b string) bool { return spell.Fold(a) == spell.Fold(b) })
	})
}
