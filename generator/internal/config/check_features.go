package config

import (
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/http/httpguts"

	"github.com/mcpgen/mcpgen/generator/internal/problem"
	"github.com/mcpgen/mcpgen/internal/payload"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

var callFact = regexp.MustCompile(`\{(tool|version|profile|transport|client|header:[\w-]+)\}`)

func (c *Config) checkFeatures(d *decoder) {
	for at, pattern := range map[problem.Pos]string{c.Account.At("pattern"): c.Account.Pattern, c.Server.At("passthrough_pattern"): c.Server.PassthroughPattern} {
		_, err := regexp.Compile(pattern)
		d.require(err == nil, at, "this is not a regular expression: %v", err)
	}
	d.require(!c.Intent.Given() || httpguts.ValidHeaderFieldName(c.Intent.Header), c.Intent.At("header"), "header must be a header's name")
	d.template(c.Intent.Payload, "payload", payload.Intent)
	d.template(c.Builtins.StatusResult, "status_result", payload.Status)
	d.require(c.Builtins.Status || c.Builtins.StatusResult == nil, c.At("builtins"), "status_result goes with connection_status: true")
	for name, text := range c.CallHeaders {
		valid := httpguts.ValidHeaderFieldName(name) && !strings.ContainsAny(callFact.ReplaceAllString(text, ""), "{}")
		d.require(valid, c.At("call_headers"), "%s must be a header's name, and its value may name only {tool}, {version}, {profile}, {transport}, {client} and {header:Name}", name)
		lower := strings.ToLower(text)
		d.require(!strings.Contains(lower, "authorization}") && !strings.Contains(lower, "cookie}"), c.At("call_headers"), "%s would pass a caller's credential on; remove it", name)
	}
	for name := range c.Toolsets {
		d.require(NamePattern.MatchString(name) && name != catalog.FullToolset && name != catalog.DynamicToolset, c.At("toolsets"),
			"the toolset %q needs a name of a-z, 0-9, _ and -, other than full and dynamic", name)
	}
	_, named := c.Toolsets[c.Server.Toolset]
	d.require(named || slices.Contains([]string{"", catalog.FullToolset, catalog.DynamicToolset, catalog.CodeToolset}, c.Server.Toolset), c.Server.At("toolset"),
		"toolset must be full, dynamic, code or one of toolsets")
	c.principal(d, c.Server.OAuth.Principal, c.Server.OAuth.At("principal"))
	for _, o := range c.Overrides {
		o.Paging.check(d)
		for _, p := range o.Principals {
			c.principal(d, p.Value, p.Pos)
		}
	}
}

func (c *Config) principal(d *decoder, name string, at problem.Pos) {
	d.require(name == "" || slices.ContainsFunc(c.Principals, func(p Principal) bool { return p.Name == name }), at, "%q is not in principals; add it there", name)
}
