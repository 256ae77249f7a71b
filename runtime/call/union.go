package call

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/mcpgen/mcpgen/runtime/internal/hook"
)

// MemberToUnion serves the generated constructors of a union's members. It copies the member's fields into
// the union. The property named tag must have one of the values; if the member leaves it empty, it gets the first.
func MemberToUnion(member, union any, tag string, values ...string) error {
	fields, given, err := fieldsOf(member, tag)
	switch {
	case err != nil:
		return err
	case given == "":
		if fields[tag], err = json.Marshal(values[0]); err != nil {
			return err
		}
	case !slices.Contains(values, given):
		return fmt.Errorf("%s is %q, but this member of the union needs %s", tag, given, strings.Join(values, " or "))
	}
	return convert(fields, union)
}

// UnionToMember serves the generated accessors of a union's members. It reports whether the property named tag
// has one of the values and the other fields fit the member, into which it copies them.
func UnionToMember(union, member any, tag string, values ...string) bool {
	fields, given, err := fieldsOf(union, tag)
	return err == nil && slices.Contains(values, given) && convert(fields, member) == nil
}

func fieldsOf(record any, tag string) (fields map[string]json.RawMessage, tagValue string, err error) {
	if err := convert(record, &fields); err != nil || fields[tag] == nil {
		return fields, "", err
	}
	err = json.Unmarshal(fields[tag], &tagValue)
	return fields, tagValue, err
}

func convert(from, to any) error {
	text, err := hook.Marshal(from)
	if err != nil {
		return err
	}
	return hook.Unmarshal(text, to)
}
