package call

import (
	stdjson "encoding/json"
	"fmt"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// typedJSON matches names exactly, writes a nil list as [], and keeps every digit of a json.Number.
var typedJSON = json.JoinOptions(
	json.Deterministic(true),
	json.WithMarshalers(json.MarshalFunc(func(n stdjson.Number) ([]byte, error) { return stdjson.Marshal(n) })),
	json.WithUnmarshalers(json.UnmarshalFunc(func(text []byte, n *stdjson.Number) error {
		switch jsontext.Value(text).Kind() {
		case '0':
			*n = stdjson.Number(text)
		case 'n':
		default:
			return fmt.Errorf("%.20s is not a number", text)
		}
		return nil
	})),
)

func marshal(v any) ([]byte, error) { return json.Marshal(v, typedJSON) }

func unmarshal(text []byte, into any) error { return json.Unmarshal(text, into, typedJSON) }

// Nullable is an optional value that can also be sent as null. The zero Nullable is left out.
type Nullable[T any] struct {
	Value *T
	Null  bool
}

// Some returns a Nullable that holds v.
func Some[T any](v T) Nullable[T] { return Nullable[T]{Value: &v} }

// MarshalJSON writes the value, or null.
func (n Nullable[T]) MarshalJSON() ([]byte, error) { return marshal(n.Value) }

// UnmarshalJSON reads a value, or null.
func (n *Nullable[T]) UnmarshalJSON(text []byte) error {
	n.Null = string(text) == "null"
	return unmarshal(text, &n.Value)
}
