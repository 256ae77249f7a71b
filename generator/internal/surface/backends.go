package surface

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mcpgen/mcpgen/generator/internal/api"
	"github.com/mcpgen/mcpgen/generator/internal/source"
	"github.com/mcpgen/mcpgen/internal/origin"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

func (s *builder) backend(name string) *catalog.Backend {
	i := slices.IndexFunc(s.Catalog.Backends, func(b catalog.Backend) bool { return b.Name == name })
	if i < 0 {
		return nil
	}
	return &s.Catalog.Backends[i]
}

func (s *builder) addBackends(documents []*api.Document) {
	if !slices.ContainsFunc(documents, func(d *api.Document) bool { return d.Source.Backend == "" }) {
		s.problems.Add(documents[0].Source.At("backend"), "one source must use the default backend; remove this line")
		s.Catalog.Backends = []catalog.Backend{{}}
	}
	for _, d := range documents {
		from := d.Source
		if s.backend(from.Backend) == nil {
			s.Catalog.Backends = append(s.Catalog.Backends, catalog.Backend{Name: from.Backend})
			if source.IsURL(d.Server) {
				s.backend(from.Backend).URL = d.Server
			}
		}
		b := s.backend(from.Backend)
		// Sharing a backend means sharing its credential.
		clash := origin.Of(d.Server) != "" && origin.Of(d.Server) != origin.Of(b.URL)
		for _, scheme := range d.Schemes {
			if i := slices.IndexFunc(b.Schemes, func(known catalog.Scheme) bool { return known.Name == scheme.Name }); i < 0 {
				b.Schemes = append(b.Schemes, scheme)
			} else {
				clash = clash || b.Schemes[i] != scheme
			}
		}
		for _, header := range headers(from.Headers) {
			if i := slices.IndexFunc(b.Headers, func(known catalog.Header) bool { return known.Name == header.Name }); i < 0 {
				b.Headers = append(b.Headers, header)
			} else {
				clash = clash || b.Headers[i] != header
			}
		}
		if clash {
			s.problems.Add(from.Pos(), "this document's host, security or headers differ from an earlier one's; give it its own backend: NAME")
		}
	}
	slices.SortStableFunc(s.Catalog.Backends, func(a, b catalog.Backend) int { return strings.Compare(a.Name, b.Name) })
}

// server is an operation's own base URL: nothing if it is the backend's, and only a path if it is on the same host.
func (s *builder) server(op *api.Operation) string {
	base := s.backend(op.Document.Source.Backend).URL
	server := cmp.Or(op.Server, op.Document.Server)
	site, path := origin.Cut(server)
	switch {
	case server == base, op.Server == "" && !source.IsURL(server):
		return ""
	case site == origin.Of(base) || site == "":
		return "/" + strings.TrimPrefix(path, "/")
	default:
		return server
	}
}
