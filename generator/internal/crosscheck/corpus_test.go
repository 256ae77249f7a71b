package crosscheck

import (
	"archive/tar"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/getkin/kin-openapi/routers"

	"github.com/mcpgen/mcpgen/generator/internal/api"
	"github.com/mcpgen/mcpgen/generator/internal/surface"
	"github.com/mcpgen/mcpgen/internal/test/shared"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

// knownRefusals has, by document, the kinds of sample that kin-openapi refuses. An entry that nothing needs fails the test.
var knownRefusals = map[string]*regexp.Regexp{
	// We send these lists as name[0]=a, by the document's deepObject style, which kin-openapi does not decode in a form.
	"stripe.yaml.gz": regexp.MustCompile(`property "(features|permissions|values|supported_currencies|enabled_events)" is missing`),
}

func TestCorpus(t *testing.T) {
	for _, archive := range append(shared.Glob(t, "corpus/*.gz"), shared.Glob(t, "whop/*.gz")...) {
		t.Run(filepath.Base(archive), func(t *testing.T) {
			t.Parallel()
			s, d := loadBoth(t, unpack(t, archive))
			var operations []*api.Operation
			for _, e := range s.Entries {
				operations = append(operations, e.Operation)
			}
			compareReadings(t, d, operations)
			checkSamples(t, d, s.Tools(), knownRefusals[filepath.Base(archive)])
		})
	}
}

func checkSamples(t *testing.T, d *Document, tools []*surface.Entry, known *regexp.Regexp) {
	var accepted, refused int
	for _, e := range tools {
		if e.Example == nil || e.Example.Request == nil {
			t.Fatalf("%s has no sample request", e.Name)
		}
		verdict := d.CheckSample(t.Context(), e)
		for _, reason := range verdict.Refused {
			if known == nil || !known.MatchString(reason) {
				t.Errorf("%s: %s\n%+v", e.Name, reason, *e.Example.Request)
			}
		}
		if verdict.Refused != nil {
			refused++
		} else if verdict.Unchecked == nil {
			accepted++
		}
	}
	t.Logf("of %d samples, %d are accepted whole and %d refused", len(tools), accepted, refused)
	if 3*accepted < len(tools) {
		t.Error("too few samples were judged for this test to mean much")
	}
	if known != nil && refused == 0 {
		t.Error("nothing is refused any more: remove the document from knownRefusals")
	}
}

// compareReadings wants both readers to see the same operations, each with the same facts.
func compareReadings(t *testing.T, d *Document, ours []*api.Operation) {
	theirs := 0
	for _, item := range d.model.Paths.Map() {
		theirs += len(item.Operations())
	}
	if len(ours) != theirs {
		t.Errorf("we read %d operations, and kin-openapi %d", len(ours), theirs)
	}
	for _, op := range ours {
		route := d.route(op)
		if route == nil {
			t.Errorf("kin-openapi has no %s", op.Key())
			continue
		}
		if op.ID != route.Operation.OperationID {
			t.Errorf("%s: we read the ID %q", op.Key(), op.ID)
		}
		compareParameters(t, op, route)
		compareBodies(t, op, route.Operation.RequestBody, isSwagger(d.bundle.root))
		compareSecurity(t, op, route)
	}
}

func compare(t *testing.T, op *api.Operation, what string, ours, theirs []string) {
	t.Helper()
	slices.Sort(ours)
	slices.Sort(theirs)
	if !slices.Equal(ours, theirs) {
		t.Errorf("%s: we read the %s %q, and kin-openapi %q", op.Key(), what, ours, theirs)
	}
}

// compareParameters lets us leave a parameter out only with a note that says so.
func compareParameters(t *testing.T, op *api.Operation, route *routers.Route) {
	var ours, theirs []string
	for _, p := range op.Params {
		ours = append(ours, fmt.Sprintln(p.Wire.In, p.Wire.Name, p.Wire.Required))
	}
	for _, p := range parameters(route) {
		left := fmt.Sprintf("the %s parameter %s is not an argument", p.In, p.Name)
		if !slices.ContainsFunc(op.Notes, func(note string) bool { return strings.HasPrefix(note, left) }) {
			theirs = append(theirs, fmt.Sprintln(p.In, p.Name, p.Required))
		}
	}
	compare(t, op, "parameters", ours, theirs)
}

func compareBodies(t *testing.T, op *api.Operation, body *openapi3.RequestBodyRef, swagger bool) {
	var ours, theirs []string
	for _, b := range op.Bodies {
		ours = append(ours, fmt.Sprintln(b.MediaType, b.Required))
	}
	if body != nil {
		for mediaType, media := range body.Value.Content {
			// Swagger's form is required if one of its fields is, which kin-openapi's conversion forgets.
			isForm := swagger && len(op.Bodies) == 1 && len(op.Bodies[0].Parts) > 0
			theirs = append(theirs, fmt.Sprintln(mediaType, body.Value.Required || isForm && len(media.Schema.Value.Required) > 0))
		}
	}
	// Swagger gives one list of media types, whatever the body. For a file or a form, we keep the one that we send.
	if swagger && len(ours) == 1 && op.Bodies[0].Encoding != catalog.EncodingJSON && slices.Contains(theirs, ours[0]) {
		return
	}
	compare(t, op, "bodies", ours, theirs)
}

// compareSecurity allows for two things that we do by design. Where the document requires no scheme that it defines,
// we offer all that it has. A credential that it gives as a parameter becomes a scheme.
func compareSecurity(t *testing.T, op *api.Operation, route *routers.Route) {
	requirements := route.Spec.Security
	if route.Operation.Security != nil {
		requirements = *route.Operation.Security
	}
	kept := func(names []string) (kept []string) {
		for _, name := range names {
			i := slices.IndexFunc(op.Document.Schemes, func(s catalog.Scheme) bool { return s.Name == name })
			asParameter := func(p *openapi3.Parameter) bool {
				return i >= 0 && strings.EqualFold(p.Name, op.Document.Schemes[i].Wire)
			}
			if route.Spec.Components.SecuritySchemes[name] != nil && !slices.ContainsFunc(parameters(route), asParameter) {
				kept = append(kept, name)
			}
		}
		return slices.Sorted(slices.Values(kept))
	}
	alternatives := func(all [][]string) (listed []string) {
		for _, names := range all {
			if len(kept(names)) > 0 {
				listed = append(listed, strings.Join(kept(names), " and "))
			}
		}
		return listed
	}
	var theirs [][]string
	for _, requirement := range requirements {
		theirs = append(theirs, slices.Collect(maps.Keys(requirement)))
	}
	defined := func(name string) bool { return route.Spec.Components.SecuritySchemes[name] != nil }
	if named := slices.Concat(theirs...); requirements == nil || len(named) > 0 && !slices.ContainsFunc(named, defined) {
		theirs = op.Document.DefaultSecurity
	}
	compare(t, op, "security", alternatives(op.Security), alternatives(theirs))
}

// unpack returns the root of a document. mcpgen reads a single packed file as it is.
func unpack(t *testing.T, archive string) (root string) {
	if !strings.HasSuffix(archive, ".tar.gz") {
		return archive
	}
	packed, err := os.Open(archive)
	check(t, err)
	defer packed.Close()
	content, err := gzip.NewReader(packed)
	check(t, err)
	dir, files := t.TempDir(), tar.NewReader(content)
	for {
		header, err := files.Next()
		if errors.Is(err, io.EOF) {
			return root
		}
		check(t, err)
		if header.Typeflag != tar.TypeReg || !filepath.IsLocal(header.Name) {
			continue
		}
		text, err := io.ReadAll(files)
		check(t, err)
		path := write(t, filepath.Join(dir, header.Name), string(text))
		if strings.HasPrefix(string(text), "openapi:") {
			root = path
		}
	}
}
