// Package sheet says what is being approved, in the same words for the client's form, the page and the terminal.
package sheet

import (
	"cmp"
	"strings"

	"github.com/mcpgen/mcpgen/internal/redact"
	"github.com/mcpgen/mcpgen/internal/spell"
	"github.com/mcpgen/mcpgen/internal/value"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/internal/gate"
)

// Sheet is what a person is shown of a call. It holds no secret. Whoever shows it must keep all of it text.
type Sheet struct {
	// Environment is the operator's label, such as live.
	Environment string   `json:"environment,omitzero"`
	Warnings    []string `json:"warnings,omitempty"`
	Summary     Sentence `json:"summary"`
	// Fields are the call's arguments, and Context what the tool's lookup found.
	Fields  []Field `json:"fields,omitempty"`
	Context []Field `json:"context,omitempty"`
	// Details are the tool, its risks, the account and the request's address.
	Details []Field `json:"details"`
	// Inner has the consequential calls that the tool's own code will make.
	Inner []Sheet `json:"inner,omitempty"`
	// IsPlan is set if those are the steps of a plan, of which a person may leave some out.
	IsPlan bool `json:"is_plan,omitzero"`
}

// Field is one row of a table.
type Field struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// Sentence is the policy's words with values between them.
type Sentence []Part

// Part is a piece of a Sentence. A value came from the model or the API, so it must be set apart from the words.
type Part struct {
	Text    string `json:"text"`
	IsValue bool   `json:"is_value,omitzero"`
}

func (s Sentence) String() string {
	var text strings.Builder
	for _, part := range s {
		text.WriteString(part.Text)
	}
	return text.String()
}

// Call is what a sheet is made from.
type Call struct {
	Tool *catalog.Tool
	Args value.Object
	// Context is already redacted. It is nil if there is none.
	Context  value.Object
	Redactor *redact.Redactor
	// Account is empty unless it is verified, and Request, a method and a URL, if a Go function will run.
	Account, Request string
}

// Of returns the sheet of a call, apart from its environment, warnings and inner calls.
func Of(c Call) Sheet {
	facts := gather(c)
	s := Sheet{Summary: facts.summary(c.Tool), Fields: facts.fields(facts.arguments), Context: facts.fields(facts.context)}
	var risks []string
	for _, risk := range c.Tool.Safety.Risks {
		risks = append(risks, string(risk))
	}
	if c.Tool.Safety.Effect == catalog.EffectDestructive {
		risks = append(risks, string(catalog.EffectDestructive))
	}
	for _, detail := range []Field{{"Tool", c.Tool.Name}, {"Risks", strings.Join(risks, ", ")}, {"Account", c.Account}, {"Request", c.Request}} {
		if detail.Value != "" {
			s.Details = append(s.Details, detail)
		}
	}
	return s
}

// SummaryOf is the Summary of a call's sheet.
func SummaryOf(c Call) Sentence { return gather(c).summary(c.Tool) }

// maxQuoted keeps one value from crowding out the sentence. The table has all of it.
const maxQuoted = 80

func (f *facts) summary(tool *catalog.Tool) (s Sentence) {
	if tool.Safety.Summary == "" {
		return f.defaultSummary(tool)
	}
	for template := tool.Safety.Summary; template != ""; {
		words, rest, _ := strings.Cut(template, "{")
		path, after, closed := strings.Cut(rest, "}")
		s = append(s, Part{Text: words})
		if closed {
			s = append(s, f.quote(path))
		}
		template = after
	}
	return s
}

// defaultSummary is the tool's title, then its amounts, then what it acts on.
func (f *facts) defaultSummary(tool *catalog.Tool) Sentence {
	const mostNamed = 4
	s, named := Sentence{{Text: strings.TrimRight(cmp.Or(tool.Title, tool.Name), ". ")}}, map[string]bool{}
	name := func(path, label string) {
		if named[path] || len(named) == mostNamed {
			return
		}
		separator := ", "
		if len(named) == 0 {
			separator = ": "
		}
		s, named[path] = append(s, Part{Text: separator + label}, f.quote(path)), true
	}
	for _, money := range tool.Safety.Money {
		switch given := f.at(money.Path) != nil; {
		case strings.HasPrefix(money.Path, contextPrefix):
		case len(named) == 0 && (given || tool.Safety.Has(catalog.RiskMoneyMovement)):
			name(money.Path, "")
		case given:
			name(money.Path, money.Path+" ")
		}
	}
	for _, leaf := range f.arguments {
		arg := tool.Arg(leaf.path)
		if arg != nil && arg.In == catalog.InPath || gate.NamesTargetOrAmount(leaf.path) && !f.isCurrency(leaf.path) {
			name(leaf.path, leaf.path+" ")
		}
	}
	return s
}

func (f *facts) quote(path string) Part {
	var texts []string
	for _, leaf := range f.at(path) {
		texts = append(texts, f.word(leaf, false))
	}
	switch {
	case texts != nil:
		return Part{Text: spell.Clip(strings.Join(texts, ", "), maxQuoted), IsValue: true}
	case strings.HasPrefix(path, contextPrefix):
		return Part{Text: "(unknown)"}
	case f.money(path) != nil:
		return Part{Text: "(no amount given, which may mean all of it)"}
	}
	return Part{Text: "(not given)"}
}
