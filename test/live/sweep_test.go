//go:build interop && linux

package live

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"net/url"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var variants = flag.Bool("variants", false, "also call each read with each value of its optional flags, choices and numbers")

// fixtures name what a job has made. A key is an argument, or "segment/argument" where the path has that segment.
type fixtures map[string]any

func (f fixtures) find(path, argument string) any {
	before, _, _ := strings.Cut(path, "{"+argument+"}")
	for _, segment := range slices.Backward(strings.Split(before, "/")) {
		if v, ok := f[segment+"/"+argument]; ok {
			return v
		}
	}
	return f[argument]
}

// sweep calls every read through MCP and with plain HTTP, and compares.
type sweep struct {
	*project
	t        *testing.T
	session  *session
	fixtures fixtures
	// secrets matches the paths of the values that may be hidden.
	secrets *regexp.Regexp

	reads, agreed, refusedByBoth, hidden int
}

// inputSchema is what a sweep reads of a tool's schema.
type inputSchema struct {
	Required   []string
	Properties map[string]struct {
		Type any
		Enum []any
	}
}

func (p *project) sweep(t *testing.T, f fixtures, secrets string) {
	s := &sweep{project: p, t: t, session: p.connect(t, "API_MCP_SERVER_MAX_RESULT_BYTES=0"), fixtures: f, secrets: regexp.MustCompile(secrets)}
	schemas := map[string]inputSchema{}
	for tool, err := range s.session.client.Tools(t.Context(), nil) {
		check(t, err)
		var schema inputSchema
		check(t, json.Unmarshal([]byte(encode(tool.InputSchema)), &schema))
		schemas[tool.Name] = schema
	}
	for _, op := range p.operations {
		if op.Effect != "read" {
			continue
		}
		s.reads++
		for _, args := range s.arguments(op.Operation, schemas[op.Name]) {
			s.compare(op.Operation, args)
		}
	}
	t.Logf("%d operations, %d reads, %d calls: %d results agreed, %d were refused alike; %d secret values hidden",
		len(p.operations), s.reads, s.session.calls, s.agreed, s.refusedByBoth, s.hidden)
	if s.agreed < s.session.calls/2 {
		t.Error("most reads found nothing, so the sweep shows little")
	}
}

func (s *sweep) arguments(operation string, schema inputSchema) []object {
	least := object{}
	for _, name := range schema.Required {
		v, kind := s.fixtures.find(operation, name), fmt.Sprint(schema.Properties[name].Type)
		switch choices := schema.Properties[name].Enum; {
		case choices != nil && !slices.Contains(choices, v):
			v = choices[0]
		case v == nil:
			s.t.Errorf("%s needs a fixture for %s", operation, name)
			return nil
		case kind == "string":
			v = fmt.Sprint(v)
		}
		least[name] = v
	}
	all := []object{least}
	for _, name := range slices.Sorted(maps.Keys(schema.Properties)) {
		if !*variants || least[name] != nil || strings.HasPrefix(name, "mcp_") {
			continue
		}
		values := schema.Properties[name].Enum
		if values == nil {
			values = map[string][]any{"boolean": {true, false}, "integer": {1, 2}}[fmt.Sprint(schema.Properties[name].Type)]
		}
		for _, v := range values {
			variant := maps.Clone(least)
			variant[name] = v
			all = append(all, variant)
		}
	}
	return all
}

// plain makes the request as a person with curl would: arguments go in the path, or else in a GET's query or a POST's body.
func (s *sweep) plain(operation string, args object) response {
	method, path, _ := strings.Cut(operation, " ")
	query, body := url.Values{}, object{}
	for name, v := range args {
		switch placeholder := "{" + name + "}"; {
		case strings.Contains(path, placeholder):
			path = strings.Replace(path, placeholder, (&url.URL{Path: fmt.Sprint(v)}).EscapedPath(), 1)
		case method == "GET":
			query.Set(name, fmt.Sprint(v))
		default:
			body[name] = v
		}
	}
	if method == "GET" {
		return s.request(s.t, method, path+"?"+query.Encode(), "")
	}
	return s.request(s.t, method, path, encode(body))
}

func (s *sweep) compare(operation string, args object) {
	before, got := s.plain(operation, args), s.session.try(operation, args)
	var differences []string
	switch status := at(got.value, "error", "status"); {
	case before.status >= 400 && got.failed && status == float64(before.status):
		s.refusedByBoth++
		return
	case before.status/100 == 4 && got.failed && at(got.value, "error", "code") == "invalid_input":
		s.refusedByBoth++
		return
	case before.status >= 400 || got.failed:
		differences = []string{fmt.Sprintf("HTTP gave %d, and MCP %.400s", before.status, got.body)}
	case len(before.body) == 0:
		if at(got.value, "status") != float64(before.status) {
			differences = []string{fmt.Sprintf("HTTP gave an empty %d, and MCP %.400s", before.status, got.body)}
		}
	case !json.Valid(before.body):
		if !bytes.Equal(got.body, before.body) {
			differences = []string{fmt.Sprintf("HTTP gave %s %.200q, and MCP %.200q", before.mediaType, before.body, got.body)}
		}
	case !reflect.DeepEqual(got.value, decode(before.body)):
		differences = s.differences("$", got.value, decode(before.body), decode(s.plain(operation, args).body))
	}
	if differences != nil {
		s.t.Errorf("%s %s:\n%s", operation, encode(args), strings.Join(differences[:min(len(differences), 12)], "\n"))
		return
	}
	s.agreed++
}

func sorted(items []any) (texts []string) {
	for _, item := range items {
		texts = append(texts, encode(item))
	}
	return slices.Sorted(slices.Values(texts))
}

// differences passes over a value that differs between two plain requests, such as the time.
func (s *sweep) differences(path string, got, before, after any) (found []string) {
	gotMembers, _ := got.(object)
	gotItems, _ := got.([]any)
	members, _ := before.(object)
	items, _ := before.([]any)
	switch {
	case reflect.DeepEqual(got, before), path == s.random:
	case members != nil && len(gotMembers) == len(members):
		for _, name := range slices.Sorted(maps.Keys(members)) {
			found = append(found, s.differences(path+"."+name, gotMembers[name], members[name], at(after, name))...)
		}
	case s.unordered != "" && strings.HasSuffix(path, s.unordered) && slices.Equal(sorted(gotItems), sorted(items)):
	case items != nil && len(gotItems) == len(items):
		for i := range items {
			found = append(found, s.differences(path, gotItems[i], items[i], at(after, i))...)
		}
	case strings.Contains(encode(got), "[redacted") && s.secrets.MatchString(path):
		s.hidden++
	case reflect.DeepEqual(before, after):
		found = []string{fmt.Sprintf("%s is %.150s, but %.150s through MCP", path, encode(before), encode(got))}
	}
	return found
}
