package api

import (
	"cmp"
	"encoding/json"
	"net/url"
	"slices"
	"strings"

	"github.com/getkin/kin-openapi/openapi3"

	"github.com/mcpgen/mcpgen/generator/internal/config"
	"github.com/mcpgen/mcpgen/generator/internal/problem"
	"github.com/mcpgen/mcpgen/generator/internal/schema"
	"github.com/mcpgen/mcpgen/generator/internal/source"
	"github.com/mcpgen/mcpgen/internal/value"
)

var methods = strings.Fields("get put post delete options head patch trace query")

type reader struct {
	loader  *source.Loader
	schemas *schema.Reader
	root    *source.Node
	doc     *Document
	swagger bool
	// routes has where each operation is written, by key.
	routes map[string]problem.Pos
	// problems are those of the document as a whole.
	problems problem.List
}

// Read reads a document. What is wrong with one operation is left in its Problems.
func Read(loader *source.Loader, schemas *schema.Reader, file *source.File, from config.Source) (*Document, error) {
	root := file.Root
	r := &reader{loader: loader, schemas: schemas, root: root, routes: map[string]problem.Pos{}, swagger: strings.HasPrefix(root.Get("swagger").Str(), "2")}
	if version := root.Get("openapi"); !r.swagger && !strings.HasPrefix(version.Str(), "3") {
		return nil, problem.At(cmp.Or(version, root).Pos(), "this is not an OpenAPI document: it needs openapi: 3.x or swagger: \"2.0\"")
	}
	info := r.deref(root.Get("info"), &loader.Warnings)
	r.doc = &Document{Source: from, Title: info.Get("title").Str(), Version: info.Get("version").Str(), Server: from.Server}
	if from.Server == "" && r.swagger {
		r.doc.Server = r.swaggerServer()
	} else if from.Server == "" {
		r.doc.Server = r.server(root.Get("servers"))
	}
	r.doc.Server = strings.TrimRight(r.doc.Server, "/")
	r.readSchemes()
	r.refuseRepeat(root.Get("paths"))
	paths := r.deref(root.Get("paths"), &r.problems)
	for _, item := range paths.Members() {
		if !strings.HasPrefix(item.Key, "x-") {
			r.readPath(item.Key, item)
		}
	}
	// Here a query only tells apart operations that share a path.
	for _, item := range root.Get("x-ms-paths").Members() {
		r.readPath(strings.Replace(item.Key, "?", "#", 1), item)
	}
	if len(r.doc.Operations) == 0 && r.problems == nil {
		r.problems.Add(cmp.Or(paths, root).Pos(), "the document has no operations under paths")
	}
	r.withholdCredentials()
	return r.doc, r.problems.Err()
}

// refuseRepeat reports a key that would hide an earlier one's operations.
func (r *reader) refuseRepeat(member *source.Node) {
	if earlier, repeated := member.Earlier(); repeated {
		r.problems.Add(member.Pos(), "%q is also given at %s, and only one can count; merge the two", member.Key, earlier)
	}
}

func (r *reader) deref(n *source.Node, problems *problem.List) *source.Node {
	target, err := r.loader.Deref(n)
	if err != nil {
		problems.Absorb(n.Pos(), err)
	}
	return target
}

// decode has kin-openapi read some of a node's members. Documents write scalars
// loosely, so each is first given the type that its key calls for.
func decode(n *source.Node, into json.Unmarshaler, problems *problem.List, keys ...string) bool {
	if !n.Is(source.Object) {
		problems.Add(n.Pos(), "this must be a mapping, not %s", n.Kind)
		return false
	}
	picked := value.Object{}
	for _, key := range keys {
		switch member := n.Get(key); {
		case member == nil || member.Kind == source.Null:
		case slices.Contains([]string{"required", "explode", "allowReserved", "deprecated"}, key) && member.Kind < source.Array:
			picked[key] = member.True()
		case member.Kind < source.Array:
			picked[key] = member.Text
		default:
			picked[key] = member.Value()
		}
	}
	if err := into.UnmarshalJSON(value.Append(nil, picked)); err != nil {
		problems.Add(n.Pos(), "this does not follow OpenAPI (%v); correct it, in an overlay if the document is not yours", err)
		return false
	}
	return true
}

// server returns the first of the servers, with its variables filled in.
func (r *reader) server(servers *source.Node) string {
	items := servers.Items()
	var server openapi3.Server
	if len(items) == 0 || !decode(items[0], &server, &r.loader.Warnings, "url") {
		return ""
	}
	address := Placeholder.ReplaceAllStringFunc(secured(server.URL, items), func(placeholder string) string {
		name := strings.Trim(placeholder, "{}")
		if given, ok := r.doc.Source.ServerVariables[name]; ok {
			return given
		}
		if fallback := items[0].Get("variables").Get(name).Get("default"); fallback != nil {
			return fallback.Str()
		}
		return placeholder
	})
	if strings.Contains(address, "{") {
		r.loader.Warnings.Add(items[0].Pos(), "this URL has a variable without a default; set it in the source's server_variables")
		return ""
	}
	return r.absolute(address)
}

// secured returns an http URL as https if the servers offer it both ways, so that no credential travels in the clear.
// One port cannot speak both, so a URL that names a port stays as it is.
func secured(address string, servers []*source.Node) string {
	rest, plain := strings.CutPrefix(strings.TrimRight(address, "/"), "http://")
	host, _, _ := strings.Cut(rest, "/")
	isTwin := func(server *source.Node) bool {
		return strings.TrimRight(server.Get("url").Str(), "/") == "https://"+rest
	}
	if plain && !strings.Contains(host, ":") && slices.ContainsFunc(servers, isTwin) {
		return "https://" + rest
	}
	return address
}

// absolute resolves a URL against the document's own, if it has one.
func (r *reader) absolute(address string) string {
	if strings.HasPrefix(address, "//") {
		return "https:" + address
	}
	if base, err := url.Parse(r.root.File.Location); err == nil && source.IsURL(r.root.File.Location) {
		if resolved, err := base.Parse(address); err == nil {
			return resolved.String()
		}
	}
	return address
}

func (r *reader) readPath(path string, item *source.Node) {
	r.refuseRepeat(item)
	path = "/" + strings.TrimPrefix(path, "/")
	// One broken operation stands for those of a path that cannot be read.
	unknown := &Operation{Pos: item.Pos(), Document: r.doc, Method: "*", Path: path}
	item = r.deref(item, &unknown.Problems)
	if item != nil && item.Kind != source.Object && item.Kind != source.Null {
		unknown.Problems.Add(item.Pos(), "a path must be a mapping of methods, not %s", item.Kind)
	}
	if unknown.Problems != nil {
		r.doc.Operations = append(r.doc.Operations, unknown)
	}
	for _, member := range item.Members() {
		if slices.Contains(methods, strings.ToLower(member.Key)) {
			r.readOperation(strings.ToUpper(member.Key), path, item, member)
		}
	}
	for _, member := range item.Get("additionalOperations").Members() {
		r.readOperation(member.Key, path, item, member)
	}
}

func (r *reader) readOperation(method, path string, item, n *source.Node) {
	op := &Operation{Pos: n.Pos(), Document: r.doc, Method: method, Path: path, Extensions: map[string]string{}}
	r.doc.Operations = append(r.doc.Operations, op)
	r.refuseRepeat(n)
	// Keys can differ and still mean one operation, as get and GET do.
	if earlier, repeated := r.routes[op.Key()]; repeated {
		r.problems.Add(op.Pos, "%s is also given at %s; keep one", op.Key(), earlier)
	}
	r.routes[op.Key()] = op.Pos
	var read openapi3.Operation
	n = r.deref(n, &op.Problems)
	if n == nil || !decode(n, &read, &op.Problems, "operationId", "deprecated") {
		return
	}
	op.ID, op.Deprecated, op.Tags = read.OperationID, read.Deprecated, n.Get("tags").Strings()
	op.Summary, op.Description = schema.Text(r.loader, n.Get("summary")), schema.Text(r.loader, n.Get("description"))
	for _, member := range slices.Concat(item.Members(), n.Members()) {
		if !strings.HasPrefix(member.Key, "x-") {
			continue
		}
		op.Extensions[member.Key] = member.Text
		if member.Kind >= source.Array {
			op.Extensions[member.Key] = string(member.JSON())
		}
	}
	server := strings.TrimRight(cmp.Or(r.server(n.Get("servers")), r.server(item.Get("servers"))), "/")
	if server != r.doc.Server && r.doc.Source.Server == "" {
		op.Server = server
	}
	r.readSecurity(op, cmp.Or(n.Get("security"), r.root.Get("security")))
	params := r.parameters(op, item, n)
	if r.swagger {
		r.readSwaggerRequest(op, n, params)
	} else {
		r.readRequest(op, n, params)
	}
	op.MatchPath()
	op.sortBodies()
	op.Problems = append(op.Problems, r.schemas.Problems(op.Schemas()...)...)
	r.readReply(op, n)
}

// parameters returns the path's parameters and the operation's, which replace them.
func (r *reader) parameters(op *Operation, holders ...*source.Node) (params []*source.Node) {
	for _, holder := range holders {
		list := r.deref(holder.Get("parameters"), &op.Problems)
		if list != nil && list.Kind != source.Array && list.Kind != source.Null {
			op.Problems.Add(list.Pos(), "parameters must be a list, not %s", list.Kind)
		}
		for _, n := range list.Items() {
			n = r.deref(n, &op.Problems)
			if n == nil {
				continue
			}
			same := func(other *source.Node) bool {
				return other.Get("name").Str() == n.Get("name").Str() && other.Get("in").Str() == n.Get("in").Str()
			}
			if i := slices.IndexFunc(params, same); i >= 0 {
				params[i] = n
			} else {
				params = append(params, n)
			}
		}
	}
	return params
}
