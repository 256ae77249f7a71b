package main

import (
	"crypto/rand"
	"encoding/base64"
	"maps"
	"net/http"
	"slices"
	"strings"
)

// wideRows are the other paths through a server, each beside a plain one.
func (l *lab) wideRows() []*row {
	m, whop, floor := l.mock, l.whop(oursName), l.floor()
	dynamic := l.whop(oursName, "WHOP_MCP_SERVER_TOOLSET=dynamic")
	bodies := l.generated(oursName, func() error { return nil }, []string{l.bin("mcpgen"), "serve", "-c", l.source("testdata", "bodies", "mcpgen.yaml")})
	cached, uncached := l.serveWhop("mcpgen serve, inputs unchanged", func() string { return "kept" }), l.serveWhop("mcpgen serve, first start", rand.Text)
	hosted := l.generated(oursName, func() error { return nil }, []string{l.bin("mcpgen"), "serve", "--spec", l.whopSpec(), "--name", "whop"}, l.oauthSettings()...)
	hosted.signsIn = true
	path := func(name string, s *server, j job) *entrant {
		e := l.cpuOf(s, j)
		e.name = name
		return e
	}

	// reads are the ways to make one read.
	reads := func(name string, arguments object, field, want string) []*entrant {
		plain, selecting := calls(name, arguments, want), maps.Clone(arguments)
		selecting["mcp_fields"] = []string{field}
		return []*entrant{
			path("HTTP, "+stateless, whop, plain.over(false, stateless)),
			path("stdio, "+classic, whop, plain.over(true, classic)),
			path("stdio, "+stateless, whop, plain.over(true, stateless)),
			path("OAuth", hosted, plain),
			path("dynamic toolset", dynamic, calls("call_read_operation", object{"name": name, "arguments": arguments}, want)),
			path("mcp_fields", whop, calls(name, selecting, want)),
		}
	}
	local := func(name string, arguments object) job {
		j := calls(name, arguments, "partial_amount")
		j.upstream = 0
		return j
	}
	form := func(size int) job {
		return calls("add_note", object{"title": "A note", "text": strings.Repeat("a b&c=d ", size/8)}, m.smallID)
	}
	upload := func(size int) job {
		file := make([]byte, size)
		_, _ = rand.Read(file) // as a photograph or an archive would be
		return calls("add_file", object{"title": "A file", "file": base64.StdEncoding.EncodeToString(file)}, m.smallID)
	}
	spawn := func(s *server, protocol string) *entrant {
		e, _ := l.spawnOf(s, protocol)
		return e
	}

	return []*row{
		compared("wide-small", "2.5 KB reply, CPU", micros, l.cpuOfGet(floor, smallPath, m.smallID), reads(smallTool, smallArgs, "id", m.smallID)...),
		compared("wide-large", "50 KB reply, CPU", micros, l.cpuOfGet(floor, largePath, m.lastID), reads(largeTool, largeArgs, "data.id", m.firstID)...).holding(2.3, "mcp_fields"),
		compared("wide-list", "tools/list, CPU", micros, path("HTTP, "+classic, whop, lists()),
			path("HTTP, "+stateless, whop, lists().over(false, stateless)),
			path("stdio, "+classic, whop, lists().over(true, classic))),
		compared("wide-dynamic", "Dynamic toolset, CPU", micros, l.cpuOfGet(floor, smallPath, m.smallID),
			path("search", dynamic, local("search_operations", object{"query": "refund a payment"})),
			path("describe", dynamic, local("describe_operation", object{"name": "refund_payment"}))),
		compared("wide-bodies", "Request bodies, CPU", micros, l.cpuOfGet(floor, smallPath, m.smallID),
			path("form, 1 KiB", bodies, form(1<<10)), path("multipart, 1 KiB", bodies, upload(1<<10))),
		compared("wide-large-bodies", "Request bodies, CPU", micros, l.cpuOfPlain(floor, http.MethodPost, smallPath, make([]byte, 1<<18), m.smallID),
			path("form, 256 KiB", bodies, form(1<<18)), path("multipart, 256 KiB", bodies, upload(1<<18))).holding(3, "form, 256 KiB", "multipart, 256 KiB"),
		compared("wide-spawn", "Spawn to first tools/list", "ms", spawn(l.whop("built, "+classic), classic),
			spawn(l.whop("built, "+stateless), stateless),
			spawn(uncached, classic), spawn(cached, classic)).within(50, cached.name),
	}
}

func (j job) over(stdio bool, protocol string) job {
	j.stdio, j.protocol = stdio, protocol
	return j
}

// compared shows each of the others as a multiple of the base.
func compared(name, title, unit string, base *entrant, others ...*entrant) *row {
	r := &row{name: name, title: title, unit: unit, entrants: append([]*entrant{base}, others...)}
	for _, e := range others {
		r.targets = append(r.targets, target{subject: e.name, against: base.name})
	}
	return r
}

// holding makes targets of some of a row's comparisons.
func (r *row) holding(most float64, subjects ...string) *row {
	for i := range r.targets {
		if slices.Contains(subjects, r.targets[i].subject) {
			r.targets[i].most = most
		}
	}
	return r
}

// within bounds one entrant's own figure.
func (r *row) within(most float64, subject string) *row {
	r.targets = append(r.targets, target{subject: subject, most: most})
	return r
}
