package pipeline

import (
	"log/slog"
	"strings"
	"testing"

	"github.com/mcpgen/mcpgen/internal/validate"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/internal/toolset"
)

func TestARefusalLogsItsOverrideAndNoValue(t *testing.T) {
	tool := &catalog.Tool{Name: "get_build", Request: &catalog.Request{Method: "GET", Path: "/builds/{id}/{file}"}, Args: []catalog.Arg{
		{Name: "id", In: catalog.InPath, Required: true, Schema: `{"minLength":1}`}, {Name: "file", In: catalog.InPath, Required: true, Schema: `{}`},
		{Name: "ref", In: catalog.InQuery, Schema: `{"format":"uuid","properties":{"a":{}}}`},
	}}
	for arguments, want := range map[string]string{
		`{"id":"1","file":"a","ref":"private"}`:     "loose: [ref]}",
		`{"id":"1","file":"a","ref":{"private":1}}`: "loose: [ref]}",
		`{"id":"1","file":""}`:                      "loose: [file]}",
		`{"id":"","private":1}`:                     "",
	} {
		var log strings.Builder
		p := &Pipeline{options: Options{Log: slog.New(slog.NewTextHandler(&log, nil))}}
		args, _ := toolset.DecodeArguments([]byte(arguments))
		problems, _ := validate.NewCompiler(nil).Arguments(tool, args)
		p.logOverride(tool, args, problems)
		shown := strings.Contains(log.String(), "- {operations: 'GET /builds/{id}/{file}', "+want)
		if shown != (want != "") || strings.Contains(log.String(), "private") {
			t.Errorf("%s logged %q", arguments, log.String())
		}
	}
}
