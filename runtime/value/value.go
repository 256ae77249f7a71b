// Package value reads and writes JSON values without losing a digit.
//
// A value is nil, a bool, a json.Number, a string, a []any or an Object.
package value

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"sync"

	"github.com/go-json-experiment/json/jsontext"
)

// Object is a JSON object.
type Object = map[string]any

// MaxDepth is how deeply a value may nest.
const MaxDepth = 100

var decoders = sync.Pool{New: func() any { return new(jsontext.Decoder) }}

// Decode reads one value. It refuses what two readers could take differently
// (repeated names, invalid UTF-8) and what would exhaust a validator.
func Decode(text []byte) (any, error) {
	d := decoders.Get().(*jsontext.Decoder)
	defer decoders.Put(d)
	d.Reset(bytes.NewBuffer(text))
	v, err := decode(d)
	if err != nil {
		return nil, err
	}
	if _, err := d.ReadToken(); !errors.Is(err, io.EOF) {
		return nil, errors.New("text follows the JSON value")
	}
	return v, nil
}

func decode(d *jsontext.Decoder) (any, error) {
	token, err := d.ReadToken()
	if err != nil {
		return nil, err
	}
	if d.StackDepth() > MaxDepth {
		return nil, fmt.Errorf("nested more than %d levels deep", MaxDepth)
	}
	switch token.Kind() {
	case 't', 'f':
		return token.Bool(), nil
	case '"':
		return token.String(), nil
	case '0':
		number := json.Number(token.String())
		return number, CheckNumber(number)
	case '[':
		return decodeList(d)
	case '{':
		return decodeObject(d)
	}
	return nil, nil
}

func decodeList(d *jsontext.Decoder) (any, error) {
	list := []any{}
	for d.PeekKind() != ']' {
		item, err := decode(d)
		if err != nil {
			return nil, err
		}
		list = append(list, item)
	}
	_, err := d.ReadToken()
	return list, err
}

func decodeObject(d *jsontext.Decoder) (any, error) {
	object := Object{}
	for d.PeekKind() != '}' {
		token, err := d.ReadToken()
		if err != nil {
			return nil, err
		}
		name := token.String()
		if object[name], err = decode(d); err != nil {
			return nil, err
		}
	}
	_, err := d.ReadToken()
	return object, err
}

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
	return append(b, "null"...)
}

// Names lists an object's names in order.
func Names(o Object) []string { return slices.Sorted(maps.Keys(o)) }

// Equal reports whether two values mean the same.
func Equal(a, b any) bool { return bytes.Equal(AppendCanonical(nil, a), AppendCanonical(nil, b)) }
