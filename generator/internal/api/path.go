package api

import (
	"cmp"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"

	"github.com/mcpgen/mcpgen/generator/internal/naming"
	"github.com/mcpgen/mcpgen/generator/internal/schema"
	"github.com/mcpgen/mcpgen/generator/internal/source"
	"github.com/mcpgen/mcpgen/internal/wire"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

// AnySegments is the catalog.Arg.Segments of a value that may be any path.
const AnySegments = "**"

var (
	// queryTemplate is RFC 6570's {?a,b} or {&a}.
	queryTemplate = regexp.MustCompile(`\{[?&]([^{}]*)\}`)
	// unnamedRest is a last segment that stands for all the rest.
	unnamedRest = regexp.MustCompile(`/(\*\*|\{\*+\})$`)
	// segmentsTemplate is RFC 6570's {/name}.
	segmentsTemplate = regexp.MustCompile(`/?\{/([^{},]*)\}`)
	// cutPath has further segments after a #. A fragment that only tells operations apart has none.
	cutPath = regexp.MustCompile(`/#[^=]*/`)
	// colonSegment is a placeholder as Express and Rails write it.
	colonSegment = regexp.MustCompile(`/:[A-Za-z_]\w*(-\w+)*`)
)

// MatchPath makes the path parameters agree with the path, in which routers' own syntax often shows through.
func (op *Operation) MatchPath() {
	written := op.Path
	if cutPath.MatchString(written) {
		op.Problems.Add(op.Pos, "what follows the # in this path would never be sent; correct the path, in an overlay if the document is not yours")
	}
	op.Path = queryTemplate.ReplaceAllStringFunc(op.Path, func(template string) string {
		for name := range strings.SplitSeq(template[2:len(template)-1], ",") {
			op.declareQuery(strings.TrimSuffix(strings.TrimSpace(name), "*"))
		}
		return ""
	})
	op.Path = op.settleQuery(withBraces(op.Path))
	op.Path = unnamedRest.ReplaceAllLiteralString(segmentsTemplate.ReplaceAllString(op.Path, "/{$1}"), "/{+"+op.restName()+"}")
	var names []string
	op.Path = Placeholder.ReplaceAllStringFunc(op.Path, func(placeholder string) string {
		name := strings.Trim(placeholder, "{}")
		bare, segments := readPlaceholder(name)
		if op.param(catalog.InPath, name) == nil {
			name = bare
		}
		if op.param(catalog.InPath, name) == nil {
			op.Params = append(op.Params, Param{Wire: catalog.Arg{Name: name, In: catalog.InPath, Required: true}, Schema: schema.Of("string")})
		}
		op.param(catalog.InPath, name).spanSegments(segments)
		names = append(names, name)
		return "{" + name + "}"
	})
	if Shape(op.Path) != Shape(written) {
		op.WrittenPath = written
	}
	op.DropParams("it is not in the path", func(p Param) bool { return p.Wire.In == catalog.InPath && !slices.Contains(names, p.Wire.Name) })
}

// withBraces spells /:name as /{name}, with a number after a name that the path has already.
func withBraces(path string) string {
	end := strings.IndexAny(path+"?", "?#")
	if !strings.Contains(path[:end], "/:") {
		return path
	}
	names := naming.Set{}
	for _, match := range Placeholder.FindAllStringSubmatch(path, -1) {
		names[match[1]] = true
	}
	return colonSegment.ReplaceAllStringFunc(path[:end], func(segment string) string { return "/{" + names.Take(segment[2:]) + "}" }) + path[end:]
}

// settleQuery keeps a query parameter that is also written in the path from being sent twice.
// A constant in the path stands, since it may choose the operation. A placeholder yields to the parameter,
// and its name moves to the fragment, where it still tells the operation from others.
func (op *Operation) settleQuery(path string) string {
	target, fragment, _ := strings.Cut(path, "#")
	target, query, hasQuery := strings.Cut(target, "?")
	if !hasQuery {
		return path
	}
	var kept, moved []string
	for pair := range strings.SplitSeq(query, "&") {
		name, text, assigned := strings.Cut(pair, "=")
		inner := strings.Trim(text, "{}")
		isSlot := text == "" || text == "{"+inner+"}" && op.param(catalog.InPath, inner) == nil
		declared := cmp.Or(op.param(catalog.InQuery, name), op.param(catalog.InQuery, inner))
		if assigned && isSlot && declared != nil {
			declared.Wire.Name, moved = name, append(moved, name)
			continue
		}
		kept = append(kept, pair)
		op.DropParams("the path sets it", func(p Param) bool { return assigned && p.Wire.In == catalog.InQuery && p.Wire.Name == name })
	}
	if moved == nil {
		return path
	}
	if kept != nil {
		target += "?" + strings.Join(kept, "&")
	}
	return target + "#" + strings.TrimPrefix(fragment+"&"+strings.Join(moved, "&"), "&")
}

// PathExpression joins the expressions for the text between a path's placeholders with a group for each placeholder.
func (op *Operation) PathExpression(literals []string) string {
	expression := literals[0]
	for i, match := range Placeholder.FindAllStringSubmatch(op.Path, len(literals)-1) {
		form := "*"
		if p := op.param(catalog.InPath, match[1]); p != nil {
			form = cmp.Or(p.Wire.Segments, form)
		}
		expression += "(" + wire.Expression(form) + ")" + literals[i+1]
	}
	return expression
}

func (op *Operation) param(in catalog.In, name string) *Param {
	for i, p := range op.Params {
		if p.Wire.In == in && p.Wire.Name == name {
			return &op.Params[i]
		}
	}
	return nil
}

// declareQuery makes a name in a query template a query parameter, even if the document puts it in the path.
func (op *Operation) declareQuery(name string) {
	switch inPath := op.param(catalog.InPath, name); {
	case name == "" || op.param(catalog.InQuery, name) != nil:
	case inPath != nil && !strings.Contains(op.Path, "{"+name+"}"):
		inPath.Wire = catalog.Arg{Name: name, In: catalog.InQuery}
	default:
		op.Params = append(op.Params, Param{Wire: catalog.Arg{Name: name, In: catalog.InQuery}, Schema: schema.Of("string")})
	}
}

// restName names a wildcard after the path parameter that has no placeholder, if there is one.
func (op *Operation) restName() string {
	for _, p := range op.Params {
		if name := p.Wire.Name; p.Wire.In == catalog.InPath && !strings.Contains(op.Path, "{"+name) && !strings.Contains(name, "*") {
			return name
		}
	}
	if strings.Contains(op.Path, "{path}") {
		return "rest_of_path"
	}
	return "path"
}

// readPlaceholder knows {+name}, {name+}, {*name}, {**name}, {name*}, {name...}, {name:path}, {name:.+} and {name=books/*}.
func readPlaceholder(text string) (name, segments string) {
	at := strings.IndexAny(text+":", ":=")
	name = cmp.Or(strings.TrimSuffix(strings.Trim(text[:at], "+*"), "..."), text)
	switch rule := text[at:]; {
	case name != text[:at] && name != text, rule == ":path", rule == ":*", rule == ":**":
		return name, AnySegments
	case strings.HasPrefix(rule, "=") && rule != "=*" && strings.ContainsAny(rule, "*/"):
		return name, rule[1:]
	case strings.HasPrefix(rule, ":"):
		rule = strings.TrimSpace(rule[1:])
		if strings.HasPrefix(rule, ".*") || strings.HasPrefix(rule, ".+") {
			return name, AnySegments
		}
		return name, demandedSegments(rule)
	}
	return name, ""
}

// markedSegments reads the ways in which documents say that a path parameter keeps its slashes.
func markedSegments(param *source.Node, s *schema.Schema) string {
	marks := []string{"allowReserved", "x-multi-segment", "x-multiSegment", "x-ms-skip-url-encoding"}
	if s.Flat().Format == "path" || slices.ContainsFunc(marks, func(key string) bool { return param.Get(key).True() }) {
		return AnySegments
	}
	return ""
}

// spanSegments settles the form of a path parameter, from its placeholder's, its pattern and its marks. The narrowest counts.
func (p *Param) spanSegments(ofPlaceholder string) {
	flat := p.Schema.Flat()
	if ofPlaceholder == "" || ofPlaceholder == AnySegments {
		// {ids*} on a list is RFC 6570's explode.
		if !flat.Is("array") && !flat.Is("object") {
			p.Wire.Segments = cmp.Or(demandedSegments(flat.Pattern), ofPlaceholder, p.Wire.Segments)
		}
		return
	}
	p.Wire.Segments = ofPlaceholder
	if flat.Pattern == "" {
		p.Schema = p.Schema.Matching("^" + wire.Expression(ofPlaceholder) + "$")
	}
}

// demandedSegments is the form of a pattern's values, if each of them has a slash.
// An ARN or a URL, in which a colon comes first, is one value that APIs want escaped.
func demandedSegments(pattern string) string {
	if !strings.Contains(pattern, "/") {
		return ""
	}
	tree, err := syntax.Parse(pattern, syntax.Perl)
	if err != nil {
		return ""
	}
	form := formOf(tree)
	start, _, hasSlash := strings.Cut(form, "/")
	if !hasSlash || start == "" || strings.Contains(start, ":") {
		return ""
	}
	if !strings.HasSuffix(pattern, "$") && (strings.HasPrefix(pattern, "^") || strings.HasSuffix(form, "/")) {
		form += AnySegments
	}
	return simplifyForm(form)
}

var (
	// A wildcard needs a character and what it stands for may have none, so it takes in the text beside it.
	segmentWithMany = regexp.MustCompile(`[^/]*\*\*[^/]*`)
	segmentWithOne  = regexp.MustCompile(`[^/]*\x00[^/]*`)
)

func simplifyForm(form string) string {
	return segmentWithOne.ReplaceAllString(segmentWithMany.ReplaceAllString(form, AnySegments), "*")
}

// formOf writes an expression as its literal text, with NUL for what stays in a segment and ** for what may not.
func formOf(re *syntax.Regexp) (form string) {
	switch re.Op {
	case syntax.OpBeginText, syntax.OpEndText, syntax.OpBeginLine, syntax.OpEndLine:
		return ""
	case syntax.OpLiteral:
		if re.Flags&syntax.FoldCase != 0 {
			return regexp.MustCompile(`[^/:]+`).ReplaceAllString(string(re.Rune), "\x00")
		}
		return string(re.Rune)
	case syntax.OpConcat, syntax.OpCapture:
		for _, sub := range re.Sub {
			form += formOf(sub)
		}
		return form
	case syntax.OpAlternate, syntax.OpPlus:
		if !slices.ContainsFunc(re.Sub, func(sub *syntax.Regexp) bool { return !strings.Contains(formOf(sub), "/") }) {
			return "**/**"
		}
	}
	if admitsSlash(re) {
		return AnySegments
	}
	return "\x00"
}

func admitsSlash(re *syntax.Regexp) bool {
	switch re.Op {
	case syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		return true
	case syntax.OpLiteral:
		return slices.Contains(re.Rune, '/')
	case syntax.OpCharClass:
		for bounds := range slices.Chunk(re.Rune, 2) {
			if bounds[0] <= '/' && '/' <= bounds[1] {
				return true
			}
		}
	}
	return slices.ContainsFunc(re.Sub, admitsSlash)
}
