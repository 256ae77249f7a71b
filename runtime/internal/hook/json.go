package hook

import (
	stdjson "encoding/json"
	"fmt"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/mcpgen/mcpgen/internal/validate"
)

// typedJSON matches names exactly, writes a nil list as [], and keeps every digit of a json.Number.
var typedJSON = json.JoinOptions(
	json.Deterministic(true),
	json.WithMarshalers(json.MarshalFunc(func(n stdjson.Number) ([]byte, error) { return stdjson.Marshal(n) })),
	json.WithUnmarshalers(json.JoinUnmarshalers(json.UnmarshalFunc(unmarshalTime), json.UnmarshalFunc(func(text []byte, n *stdjson.Number) error {
		switch jsontext.Value(text).Kind() {
		case '0':
			*n = stdjson.Number(text)
		case 'n':
		default:
			return fmt.Errorf("%.20s is not a number", text)
		}
		return nil
	}))),
)

// unmarshalTime also reads a time without a zone, which Python and Java APIs send for a date-time.
func unmarshalTime(text []byte, t *time.Time) error {
	if t.UnmarshalJSON(text) == nil {
		return nil
	}
	var spelled *string
	err := json.Unmarshal(text, &spelled)
	if spelled != nil && err == nil {
		*t, err = validate.ParseLooseTime(*spelled)
	}
	return err
}

// Marshal encodes a value of the user's Go type.
func Marshal(v any) ([]byte, error) { return json.Marshal(v, typedJSON) }

// Unmarshal decodes into a value of the user's Go type.
func Unmarshal(text []byte, into any) error { return json.Unmarshal(text, into, typedJSON) }
