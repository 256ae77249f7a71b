package diff

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/mcpgen/mcpgen/generator/internal/api"
	"github.com/mcpgen/mcpgen/generator/internal/policy"
	"github.com/mcpgen/mcpgen/generator/internal/source"
	"github.com/mcpgen/mcpgen/generator/internal/surface"
	"github.com/mcpgen/mcpgen/generator/internal/tiers"
	"github.com/mcpgen/mcpgen/internal/value"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

// bodyPlace starts the paths in a schema for the whole body.
const bodyPlace = "(body)"

// operations reports those that are not tools.
func (c *comparison) operations() {
	pairs, gone, added := match(c.before.rows, c.after.rows,
		func(a, b surface.Row) bool { return a.Operation == b.Operation && a.Name == b.Name },
		func(a, b surface.Row) bool { return a.Operation == b.Operation })
	for _, row := range added {
		pairs = append(pairs, [2]surface.Row{{}, row})
	}
	for _, p := range pairs {
		switch was, is := p[0], p[1]; {
		case is.Status == policy.Exposed && was.Status != is.Status: // a new tool
		case is.Facts.Broken && !was.Facts.Broken:
			c.add(Edit{Class: Safety, Path: is.Operation, What: "left out: " + is.Reason})
		case is.Facts.Overruled.String() != "" && is.Facts.Overruled.String() != was.Facts.Overruled.String():
			c.add(Edit{Class: Safety, Path: is.Operation, What: "its rule now overrules the inferred " + is.Facts.Overruled.String()})
		case was.Status == is.Status && was.Reason == is.Reason:
		case was.Status == is.Status:
			c.add(Edit{Class: Wording, Path: is.Operation, What: "reason " + describe(was.Reason, is.Reason)})
		case is.Status == policy.Pending:
			c.add(Edit{Class: Safety, Path: is.Operation, What: "now pending review: " + is.Reason})
		default:
			c.add(Edit{Class: Wording, Path: is.Operation, What: "left out: " + is.Reason})
		}
	}
	for _, row := range gone {
		if row.Status != policy.Exposed {
			c.add(Edit{Class: Wording, Path: row.Operation, What: "gone, and was not a tool"})
		}
	}
}

func (c *comparison) tools() {
	shapes := map[*tool]string{}
	for _, t := range slices.Concat(c.before.tools, c.after.tools) {
		shapes[t] = api.Shape(t.Plan.Operation())
	}
	pairs, gone, added := match(c.before.tools, c.after.tools,
		func(a, b *tool) bool { return a.Plan.Name == b.Plan.Name && shapes[a] == shapes[b] },
		func(a, b *tool) bool { return shapes[a] == shapes[b] && a.backend() == b.backend() },
		func(a, b *tool) bool {
			return a.Plan.Name == b.Plan.Name || slices.Contains(b.Plan.Aliases, a.Plan.Name)
		})
	for _, t := range gone {
		c.add(Edit{Class: Breaking, What: "removed; it was " + t.Plan.Operation()}, t.Plan.Name)
	}
	for _, t := range added {
		c.newTool(t)
		c.takenNames(nil, t)
	}
	for _, p := range pairs {
		c.guarded[p[1].Plan.Name] = c.before.guards(p[0]) || c.after.guards(p[1])
		c.tool(p[0], p[1])
		c.takenNames(p[0], p[1])
	}
	c.schemas.report(c.add, c.addInput)
	c.reportRewordings()

	// Whatever the rules above overlook is still reported.
	touched := map[string]bool{}
	for _, names := range c.edits {
		for _, name := range names {
			touched[name] = true
		}
	}
	for _, p := range pairs {
		switch was, is := p[0], p[1]; {
		case touched[is.Plan.Name]:
		case was.Listed != is.Listed || was.Result != is.Result || !value.Equal(was.plan, is.plan):
			c.add(Edit{Class: Wording, What: "its schemas changed in form"}, is.Plan.Name)
		case was.Example != nil && is.Example != nil && !value.Equal(was.file["example"], is.file["example"]):
			// A surface that was built only to be compared has no examples.
			c.add(Edit{Class: Wording, What: "its golden test's example changed"}, is.Plan.Name)
		}
	}
}

func (c *comparison) newTool(t *tool) {
	s := &t.Plan.Safety
	traits := []string{t.Plan.Operation(), string(s.Effect)}
	for _, risk := range s.Risks {
		traits = append(traits, string(risk))
	}
	if s.Tiers != nil {
		traits = append(traits, "approved by "+tiers.Describe(s))
	} else if s.Consequential || s.Effect != catalog.EffectRead {
		traits = append(traits, either(s.Consequential, "confirmed", "not confirmed"))
	}
	grave := s.Effect == catalog.EffectDestructive || isPrivileged(s)
	if inferred := c.after.overruled[t.Plan.Name].String(); inferred != "" {
		traits, grave = append(traits, "inferred as "+inferred), true
	}
	if s.Waiver != "" {
		traits = append(traits, "gate waived: "+s.Waiver)
	}
	if s.Reveal != nil {
		traits = append(traits, "reveals "+strings.Join(s.Reveal, " and "))
	}
	if r := t.Plan.Request; r != nil && source.IsURL(r.Server) {
		traits = append(traits, "sent to "+r.Server)
		grave = grave || !slices.ContainsFunc(c.before.tools, func(o *tool) bool { return o.Plan.Request != nil && o.Plan.Request.Server == r.Server })
	}
	report := func(edit Edit) { c.add(edit, t.Plan.Name) }
	report(Edit{Class: either(grave, Safety, Addition), What: "new tool (" + strings.Join(traits, ", ") + ")", New: t.description()})
	flagInvisible(nil, t.listed, report)
}

// takenNames reports a name that another tool had, as calls and client permissions go by name.
func (c *comparison) takenNames(was, is *tool) {
	for _, other := range c.before.tools {
		for _, name := range append([]string{is.Plan.Name}, is.Plan.Aliases...) {
			if other != was && (other.Plan.Name == name || slices.Contains(other.Plan.Aliases, name)) {
				c.add(Edit{Class: Safety, What: fmt.Sprintf("takes the name %s from %s", name, other.Plan.Operation())}, is.Plan.Name)
			}
		}
	}
}

func (c *comparison) tool(was, is *tool) {
	report := func(edit Edit) { c.add(edit, is.Plan.Name) }
	c.arguments(was, is, report)
	c.schema(is, bodyPlace, was.plan["constraint"], is.plan["constraint"], sent)
	if a, b := object(was.plan["output"])["strict"], object(is.plan["output"])["strict"]; a != nil && b != nil {
		c.schema(is, "(reply)", a, b, received)
	} else {
		c.schema(is, "(result)", was.file["result"], is.file["result"], received)
	}
	if bytes.Equal(was.text, is.text) {
		return
	}
	if name := was.Plan.Name; name != is.Plan.Name {
		kept := slices.Contains(is.Plan.Aliases, name)
		report(Edit{Class: either(kept, Addition, Breaking), What: "renamed from " + name + either(kept, ", which still works as an alias", "")})
	}
	if a, b := was.Plan.Safety.Profile(), is.Plan.Safety.Profile(); a != b {
		report(Edit{Class: either(a.Includes(b), Safety, Breaking), Path: "profile", What: describe(string(a), string(b)), LostGate: a.Includes(b)})
	}
	compareTiers(&was.Plan.Safety, &is.Plan.Safety, report)
	compareMoney(was.Plan.Safety.Money, is.Plan.Safety.Money, report)
	// The key's header comes and goes with the gate, which is reported.
	keyed := was.Plan.Safety.Keyed() && is.Plan.Safety.Keyed()
	toolFields.compare("", "", was.plan, is.plan, func(edit Edit) {
		edit.LostGate = edit.Class == Safety && isLostGate(edit.Path, &was.Plan.Safety, &is.Plan.Safety)
		edit.Path = strings.TrimPrefix(edit.Path, "safety.")
		if keyed || edit.Path != "key_header" {
			report(edit)
		}
	})
	rest := fields{"name": elsewhere, "title": elsewhere, "description": elsewhere, "inputSchema": elsewhere, "outputSchema": elsewhere, "_meta": safety, "annotations": safety}
	// Annotations and _meta follow from the plan, so alone they are news.
	if !value.Equal(was.plan, is.plan) {
		rest["annotations"], rest["_meta"] = elsewhere, elsewhere
	}
	rest.compare("", "", was.listed, is.listed, report)
	fields{"listed": elsewhere, "plan": elsewhere, "result": elsewhere, "example": elsewhere, "notes": wording}.compare("", "", was.file, is.file, report)
	c.prose(was, is)
	flagInvisible(was.listed, is.listed, report)
}

func (c *comparison) schema(t *tool, path string, was, is any, way direction) {
	if was != nil || is != nil {
		l := c.schemas.link(c.before.newNode(was, "", path), c.after.newNode(is, "", path), way)
		l.tools = append(l.tools, t.Plan.Name)
	}
}

func (c *comparison) arguments(was, is *tool, report func(Edit)) {
	before, after := byName(was.plan["arguments"]), byName(is.plan["arguments"])
	for _, name := range keys(before, after) {
		a, b := object(before[name]), object(after[name])
		say := func(class Class, what string) { report(Edit{Class: class, Path: name, What: what}) }
		_, wasFixed := a["fixed"]
		_, isFixed := b["fixed"]
		wasOpen, isOpen := a != nil && !wasFixed, b != nil && !isFixed
		switch {
		case wasFixed && isOpen:
			say(Safety, "callers can now set it; it was "+either(a["fixed"] == nil, "hidden", "fixed at "+show(a["fixed"])))
		case !wasOpen && !value.Equal(a["fixed"], b["fixed"]):
			say(Safety, "fixed value "+describe(a["fixed"], b["fixed"]))
		case wasOpen && isFixed:
			say(Breaking, "now "+either(b["fixed"] == nil, "hidden", "fixed at "+show(b["fixed"])))
		case wasOpen && b == nil:
			say(Breaking, "argument removed")
		case a == nil && isOpen:
			required := b["required"] == true
			c.addInput(Edit{Class: either(required, Breaking, Addition), Path: name, What: either(required, "new required argument", "new argument")}, is.Plan.Name)
		case wasOpen:
			c.schema(is, name, was.checked(a), is.checked(b), sent)
		}
		if required := b["required"] == true; isOpen && a != nil && required != (wasOpen && a["required"] == true) {
			say(either(required, Breaking, Addition), either(required, "now required", "now optional"))
		}
		if a != nil && b != nil {
			argumentFields.compare("", name, a, b, report)
		}
	}
}
