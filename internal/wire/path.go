package wire

import (
	"regexp"
	"strings"
	"sync"

	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/fault"
)

// setPathValue puts a value in place of its placeholder.
func (r *Request) setPathValue(arg *catalog.Arg, v any) error {
	place, encoded := "{"+EscapeTemplate(arg.WireName())+"}", expand(arg, v, escapeSegment)
	if arg.Segments != "" && arg.Style == "" {
		segments := strings.Join(pieces(v, false, verbatim), "/")
		if err := checkSegments(arg, segments); err != nil {
			return err
		}
		encoded = escapeSegments(segments)
	}
	if encoded == "" && (!arg.Loose || !strings.HasSuffix(r.Tool.Request.Path, "{"+arg.WireName()+"}")) {
		return fault.Invalid("$.%s: must not be empty, as it is part of the path", arg.Name)
	}
	before := dotSegments(r.Target)
	r.Target = strings.ReplaceAll(r.Target, place, encoded)
	if dotSegments(r.Target) > before {
		return fault.Invalid("$.%s: must not be or hold the path segment \".\" or \"..\"", arg.Name)
	}
	escapesSlash := strings.Contains(encoded, "%2F") || strings.Contains(encoded, "%5C")
	// A colon starts the name of a custom method, as in /jobs/7:cancel.
	if arg.Segments != "" || escapesSlash || encoded == "" || strings.Contains(encoded, ":") {
		r.reshapedBy, r.escapesSlash = arg, r.escapesSlash || escapesSlash
	}
	return nil
}

// shapes holds the compiled form of each Arg.Segments.
var shapes sync.Map

func checkSegments(arg *catalog.Arg, segments string) error {
	if strings.Contains("/"+segments, "//") {
		return fault.Invalid("$.%s: must not start with a slash or hold two in a row, as it is part of the path", arg.Name)
	}
	shape, known := shapes.Load(arg.Segments)
	if !known {
		shape, _ = shapes.LoadOrStore(arg.Segments, regexp.MustCompile("(?s)^"+Expression(arg.Segments)+"$"))
	}
	if segments != "" && !shape.(*regexp.Regexp).MatchString(segments) {
		return fault.Invalid("$.%s: must have the form %s", arg.Name, arg.Segments)
	}
	return nil
}

// dotSegments counts a path's "." and "..". Escaped slashes divide segments too,
// since some gateways decode them before they resolve the path.
func dotSegments(target string) (count int) {
	if !strings.Contains(target, ".") {
		return 0
	}
	path, _, _ := strings.Cut(target, "?")
	for segment := range strings.SplitSeq(slashes.Replace(path), "/") {
		if segment == "." || segment == ".." {
			count++
		}
	}
	return count
}

var slashes = strings.NewReplacer("%2F", "/", "%5C", "/")
