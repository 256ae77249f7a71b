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
func (s *Surface) describeServer(first *api.Document) {
	c, server := s.config, &s.config.Server
	s.Catalog = catalog.Catalog{
		Name: c.Name, Title: cmp.Or(c.Title, oneLine(first.Title)), Version: cmp.Or(server.Version, "0.1.0"),
		Defaults: catalog.Defaults{
			Transport: server.Transport, Port: server.Port, Profile: server.Profile, TimeoutSeconds: server.TimeoutSeconds, Toolset: server.Toolset,
			NoRetries: server.NoRetries, APIKeyEnv: server.APIKeyEnv, WholeResults: server.WholeResults, PassthroughPattern: server.PassthroughPattern,
		},
		Redaction: catalog.Redaction{Fields: c.Redact.Fields, Keep: c.Redact.Keep, Prefixes: c.Redact.Prefixes},
		CheckTool: server.Check.Value, CallHeaders: headers(c.CallHeaders), IntentHeader: c.Intent.Header,
		Synonyms: c.Search.Synonyms, Builtins: catalog.Builtins{Feedback: c.Builtins.Feedback}, PublicList: server.PublicList,
	}
	if c.Account.Given() {
		s.Catalog.Account = &catalog.AccountRule{Fields: c.Account.Fields, Pattern: c.Account.Pattern, Shared: c.Account.Shared}
	}
	if o := server.OAuth; o.Given() {
		s.Catalog.OAuth = &catalog.OAuth{
			AuthorizeURL: o.AuthorizeURL, TokenURL: o.TokenURL, UserinfoURL: o.UserinfoURL,
			Scopes: o.Scopes, ToolScopes: o.ToolScopes, Ungrantable: o.Ungrantable, Principal: o.Principal, Profile: o.Profile,
		}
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
		s.Catalog.Builtins.Records = append(s.Catalog.Builtins.Records, record(r))
	}
	if c.Builtins.Status {
		s.Catalog.Builtins.Status = &catalog.Status{APIVersion: first.Version}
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

func record(r config.Record) catalog.Record {
	return catalog.Record{Type: r.Type, List: r.List, Items: r.Items, Cursor: r.Cursor, After: r.After, Titles: r.Titles, Get: r.Get, Prefixes: r.Prefixes, URL: r.URL}
}

func headers(byName map[string]string) (list []catalog.Header) {
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		list = append(list, catalog.Header{Name: name, Value: byName[name]})
	}
	return list
}

func groupName(tag string) string { return strings.ToLower(portable(tag)) }
