package validate

import (
	"testing"

	"github.com/mcpgen/mcpgen/internal/value"
)

func TestATimeWithAZoneIsAdmittedAsRFC3339(t *testing.T) {
	const instant = `{"type":"string","format":"date-time"}`
	for _, c := range []struct{ schema, given, want string }{
		{instant, `"2027-01-02T08:30+08:00"`, `"2027-01-02T08:30:00+08:00"`},
		{instant, `"2027-01-02 08:30:15.250Z"`, `"2027-01-02T08:30:15.250Z"`},
		{instant, `"2027-01-02 08:30-0330"`, `"2027-01-02T08:30:00-03:30"`},
		{instant, `"2027-01-02t08:30:00z"`, `"2027-01-02t08:30:00z"`},
		{instant, `"2027-01-02 08:30"`, ""},
		{instant, `"2027-01-02 08:30.5Z"`, ""},
		{instant, `"2027-02-30 08:30Z"`, ""},
		{`{"anyOf":[` + instant + `,{"type":"null"}]}`, `"2027-01-02 08:30Z"`, `"2027-01-02T08:30:00Z"`},
		{`{"properties":{"at":{"items":` + instant + `}}}`, `{"at":["2027-01-02 08:30Z"]}`, `{"at":["2027-01-02T08:30:00Z"]}`},
		{`{"type":"string"}`, `"2027-01-02 08:30Z"`, `"2027-01-02 08:30Z"`},
		{`{"anyOf":[` + instant + `,{"type":"string"}]}`, `"2027-01-02 08:30Z"`, `"2027-01-02 08:30Z"`},
	} {
		given, err := value.Decode([]byte(c.given))
		if err != nil {
			t.Fatal(err)
		}
		got := ""
		if admitted, problems := mustCompile(t, c.schema).Admit("$", given); problems == nil {
			got = string(value.Append(nil, admitted))
		}
		if got != c.want {
			t.Errorf("%s under %s is admitted as %q, want %q", c.given, c.schema, got, c.want)
		}
	}
}
