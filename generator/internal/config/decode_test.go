package config

import (
	"fmt"
	"strings"
	"testing"
)

func TestDecodeTakesAFileHoweverItWasSaved(t *testing.T) {
	const usual = `version: 1
name: shop
title: Café
sources:
  - path: api.yaml
policy:
  - operations: [refund]
    consequential: true
server:
  port: 8081
  version: "1.10"
`
	for name, text := range map[string]string{
		"usual":            usual,
		"Windows":          "\ufeff" + strings.ReplaceAll(usual, "\n", "\r\n"),
		"marked and noted": "---\n" + strings.ReplaceAll(usual, "\n", "  # note\n") + "...",
		"loosely typed":    strings.NewReplacer("8081", `"8081"`, `"1.10"`, "1.10", "[refund]", "refund", "true", "True").Replace(usual),
		"anchored":         "x-gate: &gate {consequential: true}\n" + strings.Replace(usual, "consequential: true", "<<: *gate", 1),
	} {
		c, err := Parse(FileName, []byte(text))
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		rule := c.Policy[0]
		got := fmt.Sprintln(c.Title, c.Sources[0].Path, rule.Operations[0].Value, *rule.Consequential, c.Server.Port, c.Server.Version)
		if want := "Café api.yaml refund true 8081 1.10\n"; got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}
