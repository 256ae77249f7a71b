package diff

import (
	"cmp"
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/mcpgen/mcpgen/generator/internal/api"
	"github.com/mcpgen/mcpgen/generator/internal/surface"
	"github.com/mcpgen/mcpgen/internal/value"
)

// alignBases respells the old side as the new one does, where a prefix has only moved between
// a base URL and the paths. What is then left to report is a change of a whole URL.
func (c *comparison) alignBases() {
	current := map[string]*tool{}
	for _, t := range c.after.tools {
		current[c.after.destination(t)] = t
	}
	aligned := *c.before
	aligned.tools = slices.Clone(aligned.tools)
	movedBackends := map[string]bool{}
	for i, was := range aligned.tools {
		is := current[c.before.destination(was)]
		if was.Plan.Request != nil && is != nil && api.Shape(was.Plan.Request.Path) != api.Shape(is.Plan.Request.Path) {
			aligned.tools[i], movedBackends[is.backend()] = was.withRouteOf(is), true
		}
	}
	for _, name := range keys(movedBackends, nil) {
		was, is := c.before.backendURL(name), c.after.backendURL(name)
		// A tool that kept its path under the new base now goes elsewhere, and the base's change says so.
		redirected := slices.ContainsFunc(c.before.tools, func(t *tool) bool {
			return t.backend() == name && current[c.before.destination(t)] == nil && current[c.after.destination(t)] != nil
		})
		if was == is || redirected || !strings.HasPrefix(was, is+"/") && !strings.HasPrefix(is, was+"/") {
			continue
		}
		aligned.setBackendURL(name, is)
		aligned.rows = realigned(aligned.rows, c.after.rows, was, is)
		c.add(Edit{Class: Breaking, What: "the base URL " + was + " is now " + is + " and the paths make up for it; change any backend URL that a deployment sets"})
	}
	c.before = &aligned
}

// destination is a tool's backend, method and whole URL.
func (s *Surface) destination(t *tool) string {
	r := t.Plan.Request
	if r == nil {
		return t.Plan.Name
	}
	base := s.backendURL(r.Backend)
	if u, err := url.Parse(base); err == nil && strings.HasPrefix(r.Server, "/") {
		u.Path, u.RawPath = "", ""
		base = u.String() + r.Server
	} else if r.Server != "" {
		base = r.Server
	}
	return r.Backend + " " + r.Method + " " + api.Shape(strings.TrimSuffix(base, "/")+r.Path)
}

func (s *Surface) backendURL(name string) string {
	for _, backend := range list(s.server["backends"]) {
		if text(object(backend)["name"]) == name {
			return text(object(backend)["url"])
		}
	}
	return ""
}

// setBackendURL leaves alone what s shares with the surface that it is a copy of.
func (s *Surface) setBackendURL(name, address string) {
	backends := slices.Clone(list(s.server["backends"]))
	for i, backend := range backends {
		if text(object(backend)["name"]) == name {
			backends[i] = with(object(backend), "url", address)
		}
	}
	s.server = with(s.server, "backends", backends)
}

// withRouteOf returns a copy of the tool that divides its URL as the other does.
func (t *tool) withRouteOf(other *tool) *tool {
	moved, request := *t, object(other.plan["request"])
	moved.Plan.Request = new(*t.Plan.Request)
	moved.Plan.Request.Path, moved.Plan.Request.Server = other.Plan.Request.Path, other.Plan.Request.Server
	moved.plan = with(t.plan, "request", with(with(object(t.plan["request"]), "path", request["path"]), "server", request["server"]))
	moved.file, moved.Example = with(t.file, "plan", moved.plan), nil
	return &moved
}

// realigned gives the old rows the keys of the new ones that have the same whole URL.
func realigned(before, after []surface.Row, oldBase, newBase string) []surface.Row {
	whole := func(base string, row surface.Row) string { return strings.Replace(row.Operation, " ", " "+base, 1) }
	current := map[string]string{}
	for _, row := range after {
		current[whole(newBase, row)] = row.Operation
	}
	rows := slices.Clone(before)
	for i, row := range rows {
		rows[i].Operation = cmp.Or(current[whole(oldBase, row)], row.Operation)
	}
	return rows
}

// with returns a copy of an object with a member set, or removed if it is nil.
func with(o value.Object, name string, member any) value.Object {
	changed := maps.Clone(o)
	changed[name] = member
	if member == nil {
		delete(changed, name)
	}
	return changed
}
