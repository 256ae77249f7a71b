package surface

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/mcpgen/mcpgen/generator/internal/api"
	"github.com/mcpgen/mcpgen/generator/internal/config"
	"github.com/mcpgen/mcpgen/generator/internal/policy"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

// describeServer fills in all of the catalog that does not depend on the tools.
func (s *builder) describeServer(first *api.Document) {
	c, server := s.config, &s.config.Server
	s.Catalog = catalog.Catalog{
		Name: c.Name, Title: cmp.Or(c.Title, oneLine(first.Title)), Version: cmp.Or(server.Version, "0.1.0"),
		Defaults: server.Defaults, Redaction: c.Redact,
		CheckTool: server.Check.Value, CallHeaders: headers(c.CallHeaders), IntentHeader: c.Intent.Header, IntentPayload: config.Template(c.Intent.Payload),
		Synonyms: c.Search.Synonyms, Builtins: catalog.Builtins{Feedback: c.Builtins.Feedback}, PublicList: server.PublicList,
	}
	if c.Account.Given() {
		s.Catalog.Account = new(c.Account.AccountRule)
	}
	if server.OAuth.Given() {
		s.Catalog.OAuth = new(server.OAuth.OAuth)
	}
	for _, p := range c.Principals {
		s.Catalog.Principals = append(s.Catalog.Principals, p.Name)
	}
	for _, name := range slices.Sorted(maps.Keys(c.Toolsets)) {
		toolset := catalog.Toolset{Name: name}
		for _, group := range c.Toolsets[name] {
			toolset.Groups = append(toolset.Groups, groupName(group.Value))
		}
		s.Catalog.Toolsets = append(s.Catalog.Toolsets, toolset)
	}
	for _, r := range c.Builtins.Records {
		s.Catalog.Builtins.Records = append(s.Catalog.Builtins.Records, r.Record)
	}
	if c.Builtins.Status {
		s.Catalog.Builtins.Status = &catalog.Status{APIVersion: first.Version, DocumentSHA256: first.SHA256, Result: config.Template(c.Builtins.StatusResult)}
		// An API that is pinned by a header has that for its version.
		for name := range first.Source.HeadersFrom {
			if len(first.Source.HeadersFrom) == 1 {
				s.Catalog.Builtins.Status.APIVersion = first.Source.Headers[name]
			}
		}
		for _, e := range s.Entries {
			if e.Status == policy.Pending {
				s.Catalog.Builtins.Status.Pending++
			}
		}
	}
}

func headers(byName map[string]string) (list []catalog.Header) {
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		list = append(list, catalog.Header{Name: name, Value: byName[name]})
	}
	return list
}

func groupName(tag string) string { return strings.ToLower(portable(tag)) }
