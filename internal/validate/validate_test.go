package validate

import (
	"strings"
	"testing"

	"github.com/mcpgen/mcpgen/internal/value"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

func TestArgumentsSayWhatIsWrong(t *testing.T) {
	const branch = `{"type":"object","properties":{"of":{"$ref":"Tree"}}}`
	compiler := NewCompiler([]catalog.Definition{{Name: "Tree", Schema: `{"anyOf":[` + branch + `,` + branch + `,{"type":"integer"}]}`}})
	tool := &catalog.Tool{Args: []catalog.Arg{
		{Name: "count", Required: true, Schema: `{"type":"integer","format":"int32"}`},
		{Name: "pay", Schema: `{"anyOf":[
			{"type":"object","properties":{"by":{"enum":["card"]},"number":{"type":"string"}}},
			{"type":"object","properties":{"by":{"enum":["bank"]},"iban":{"type":"string"}}}]}`},
		{Name: "tree", Schema: `{"$ref":"Tree"}`},
		{Name: "mode", In: catalog.InField, Fixed: `"test"`},
		{Name: "rest", In: catalog.InRest, Schema: `{"type":"object"}`},
	}}
	tree := func(depth int) string {
		return `{"count":1,"tree":` + strings.Repeat(`{"of":`, depth) + "1" + strings.Repeat("}", depth) + "}"
	}
	for arguments, want := range map[string]string{
		`{"count":-2147483648}`:                        "",
		`{"count":2147483648}`:                         "$.count: 2147483648 is not valid 'int32'",
		`{"cuont":1}`:                                  "$.cuont: unknown argument; did you mean \"count\"?\n$.count: is required",
		`{"count":1,"pay":{"by":"bank","iban":5}}`:     "$.pay.iban: expected string, but got number",
		`{"count":1,"pay":{"by":"bank","number":"4"}}`: "$.pay.number: unknown field",
		`{"count":1,"pay":{"by":"cash"}}`:              `$.pay.by: value must be one of "card", "bank"`,
		`{"count":1,"tree":true}`:                      "$.tree: expected object or integer, but got boolean",
		`{"count":1,"pay":{"iban":5,"number":5}}`:      "$.pay: fits none of its forms; correct one of these: number: expected string, but got number | iban: expected string, but got number",
		`{"count":1,"pay":"{\"by\":\"card\"}"}`:        "",
		`{"count":1,"rest":{"mode":"live","other":1}}`: "$.rest.mode: cannot be set here",
		tree(8):  "",
		tree(90): "$.tree: " + tooCostly,
	} {
		args, _ := value.Decode([]byte(arguments))
		if problems, err := compiler.Arguments(tool, args.(value.Object)); err != nil || problems.String() != want {
			t.Errorf("%.60s: got %q and %v, want %q", arguments, problems, err, want)
		}
	}
}

func TestUnderGoesByWholeNames(t *testing.T) {
	got := Problems{{"$.data", "a"}, {"$.database", "b"}, {"$.data[0]", "c"}, {"$", "d"}}.Under("$.data").String()
	if want := "$.data: a\n$.data[0]: c"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestOnlyAReplysTimeMayLackItsZone(t *testing.T) {
	const times = `{"items":{"$ref":"Time"}}`
	compiler := NewCompiler([]catalog.Definition{{Name: "Time", Schema: `{"format":"date-time"}`}})
	request, _ := compiler.Compile(times)
	reply, _ := compiler.CompileReply(times)
	values := []any{"2031-05-04T08:00:00.123456", "soon"}
	if sent, received := request.Check("$", values), reply.Check("$", values); len(sent) != 2 || len(received) != 1 || received[0].Path != "$[1]" {
		t.Errorf("got %v and %v", sent, received)
	}
}
