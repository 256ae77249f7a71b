package config

import (
	"strings"
	"testing"
)

func TestATemplateKeepsItsOrderAndNamesKnownFacts(t *testing.T) {
	parse := func(template string) (*Config, error) {
		return Parse(FileName, []byte("version: 1\nname: shop\nsources: [{path: api.yaml}]\nintent: {header: Why, payload: "+template+"}"))
	}
	c, err := parse(`{z: 1, why: "{intent}", a: null}`)
	if err != nil || Template(c.Intent.Payload) != `{"z":1,"why":"{intent}","a":null}` {
		t.Errorf("got %s, %v", Template(c.Intent.Payload), err)
	}
	for template, want := range map[string]string{
		`text`:                 "payload must be",
		`{a: ["{intnet}"]}`:    `:4:37: "{intnet}" is not one fact`,
		`{a: "by {tool}"}`:     "is not one fact",
		`{a: {tool}}`:          "needs quotes",
		`{"{tool}": "{tool}"}`: "cannot hold braces",
		`{a: ` + strings.Repeat("x", maxTemplate) + `}`: "at most 2000 bytes",
	} {
		if _, err := parse(template); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40s: got %v, want %q", template, err, want)
		}
	}
}
