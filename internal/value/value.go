// Package value reads and writes JSON values without losing a digit.
//
// A value is nil, a bool, a json.Number, a string, a []any or an Object.
package value

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/go-json-experiment/json/jsontext"
)

// TimeFormat is how the server writes a time in UTC.
const TimeFormat = "2006-01-02T15:04:05.000Z"

// Object is a JSON object.
type Object = map[string]any

// Append writes v as compact JSON with sorted names and each number as it was given.
func Append(b []byte, v any) []byte {
	return write(b, v, func(n json.Number) string { return string(n) })
}

// AppendCanonical is Append with one spelling for each number, so that equal
// values give equal bytes even after a client has re-encoded them.
func AppendCanonical(b []byte, v any) []byte { return write(b, v, Plain) }

// AppendString writes s as a JSON string.
func AppendString[S ~string | ~[]byte](b []byte, s S) []byte {
	b, _ = jsontext.AppendQuote(b, s) // fails only to say that it replaced invalid UTF-8
	return b
}

func write(b []byte, v any, number func(json.Number) string) []byte {
	switch v := v.(type) {
	case nil:
		return append(b, "null"...)
	case bool:
		return strconv.AppendBool(b, v)
	case json.Number:
		return append(b, number(v)...)
	case string:
		return AppendString(b, v)
	case []any:
		b = append(b, '[')
		for i, item := range v {
			if i > 0 {
				b = append(b, ',')
			}
			b = write(b, item, number)
		}
		return append(b, ']')
	case Object:
		b = append(b, '{')
		for i, name := range Names(v) {
			if i > 0 {
				b = append(b, ',')
			}
			b = write(append(AppendString(b, name), ':'), v[name], number)
		}
		return append(b, '}')
	}
	// Approvals are hashed with this, so two different values must never come out alike.
	panic(fmt.Sprintf("value: a %T is not a JSON value", v))
}

// Names lists an object's names in order.
func Names(o Object) []string {
	names := slices.AppendSeq(make([]string, 0, len(o)), maps.Keys(o))
	slices.Sort(names)
	return names
}

// Equal reports whether two values mean the same.
func Equal(a, b any) bool { return bytes.Equal(AppendCanonical(nil, a), AppendCanonical(nil, b)) }

// Canonical returns a copy of an object with one spelling for each number.
func Canonical(o Object) Object { return canonical(o).(Object) }

func canonical(v any) any {
	switch v := v.(type) {
	case json.Number:
		return json.Number(Plain(v))
	case []any:
		items := make([]any, len(v))
		for i := range v {
			items[i] = canonical(v[i])
		}
		return items
	case Object:
		members := make(Object, len(v))
		for name := range v {
			members[name] = canonical(v[name])
		}
		return members
	}
	return v
}
