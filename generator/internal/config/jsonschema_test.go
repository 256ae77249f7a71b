package config

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/mcpgen/mcpgen/generator/internal/source"
	"github.com/mcpgen/mcpgen/internal/snapshot"
)

func TestTheJSONSchemaAgreesWithTheDecoder(t *testing.T) {
	text, err := snapshot.Marshal(JSONSchema())
	if err != nil {
		t.Fatal(err)
	}
	schema := jsonschema.MustCompileString("schema.json", string(text))
	const head = "version: 1\nname: a\nsources: [{path: a.yaml}]\n"
	texts := map[string]bool{
		head + "policy:": true,
		head + "policy: [{tags: one, risks: financial}]": true,
		head + "policy: [{tags: [a], risks: [money]}]":   false,
		head + "polcy: []":              false,
		head + "server: {port: many}":   false,
		head + "exclude: [{tags: [a]}]": false,
	}
	files, _ := filepath.Glob("../../../*/*/" + FileName)
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		texts[string(text)] = true
	}
	if len(files) < 4 {
		t.Errorf("found only %v", files)
	}
	for text, valid := range texts {
		file, err := source.Parse(FileName, FileName, []byte(text))
		if err != nil {
			t.Fatal(err)
		}
		_, decoded := Parse(FileName, []byte(text))
		if checked := schema.Validate(file.Root.Value()); (decoded == nil) != valid || (checked == nil) != valid {
			t.Errorf("%.200s\nthe decoder says %v, and the schema %v", text, decoded, checked)
		}
	}
}
