package diff

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mcpgen/mcpgen/internal/spell"
	"github.com/mcpgen/mcpgen/internal/value"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

// description leaves out the notice that follows from the gate.
func (t *tool) description() string {
	description := text(t.listed["description"])
	if t.Plan.Safety.Consequential {
		description = strings.TrimSuffix(description, catalog.ConfirmNotice)
	}
	return strings.TrimSpace(description)
}

// descriptions has all the prose of a tool's listing, by place. Variants of a union share one.
func (t *tool) descriptions() map[string][]string {
	found := map[string][]string{"(description)": {t.description()}, "(title)": {text(t.listed["title"])}}
	var walk func(place string, schema value.Object)
	walk = func(place string, schema value.Object) {
		if schema == nil {
			return
		}
		if description := text(schema["description"]); !slices.Contains(found[place], description) {
			found[place] = append(found[place], description)
		}
		for name, property := range object(schema["properties"]) {
			walk(join(place, name), object(property))
		}
		for _, variant := range list(schema["anyOf"]) {
			walk(place, object(variant))
		}
		walk(place+"[]", object(schema["items"]))
		walk(place+".*", object(schema["additionalProperties"]))
	}
	for _, arg := range t.Plan.Args {
		walk(arg.Name, object(t.advertised(arg.Name)))
	}
	walk("(result)", object(t.listed["outputSchema"]))
	return found
}

func (c *comparison) prose(was, is *tool) {
	before, after := was.descriptions(), is.descriptions()
	for place, texts := range after {
		lost, gained := without(before[place], append(texts, "")), without(texts, append(before[place], ""))
		if len(lost)+len(gained) > 0 {
			edit := Edit{Class: Wording, What: either(len(lost) == 0, "described", "reworded"), Old: strings.Join(distinct(lost), "\n"), New: strings.Join(distinct(gained), "\n")}
			known := c.rewordings[edit]
			c.rewordings[edit] = copies{append(known.places, place), append(known.tools, is.Plan.Name)}
		}
	}
}

func (c *comparison) reportRewordings() {
	for edit, found := range c.rewordings {
		places := distinct(found.places)
		edit.Path = places[0]
		if len(places) > 1 {
			edit.What += fmt.Sprintf(" (in %d places)", len(places))
		}
		c.add(edit, found.tools...)
	}
}

// flagInvisible reports new text with characters that a model reads and a reviewer does not.
func flagInvisible(was, is value.Object, report func(Edit)) {
	for _, found := range without(invisible(is), invisible(was)) {
		report(Edit{Class: Safety, What: "text with invisible characters", New: found})
	}
}

func invisible(v any) (found []string) {
	if spell.HasHidden(text(v)) {
		return []string{text(v)}
	}
	for _, item := range list(v) {
		found = append(found, invisible(item)...)
	}
	for name, member := range object(v) {
		found = slices.Concat(found, invisible(name), invisible(member))
	}
	return found
}
