package attribution

import (
	"encoding/base64"
	"sort"
	"strconv"
	"unicode/utf8"

	"github.com/google/uuid"

	"github.com/mcpgen/mcpgen/internal/payload"
	"github.com/mcpgen/mcpgen/internal/value"
	"github.com/mcpgen/mcpgen/runtime/internal/pipeline/control"
)

const (
	maxIntentBytes  = 4096
	maxIntentHeader = 7000
)

// encodeIntent carries the longest start of the intent that fits, in whole characters.
func (c Call) encodeIntent(intent control.Intent) string {
	id, count := uuid.NewString(), utf8.RuneCountInString(intent.Text)
	encode := func(size int) []byte {
		for size < len(intent.Text) && !utf8.RuneStart(intent.Text[size]) {
			size--
		}
		return []byte(payload.Intent.Fill(string(c.Catalog.IntentPayload), map[string][]byte{
			"intent": value.AppendString(nil, intent.Text[:size]), "intent_id": value.AppendString(nil, intent.ID),
			"length": strconv.AppendInt(nil, int64(count), 10), "truncated": strconv.AppendBool(nil, size < len(intent.Text)),
			"tool": value.AppendString(nil, c.Tool), "call_id": value.AppendString(nil, id),
		}))
	}
	tooLong := func(text []byte) bool { return base64.RawURLEncoding.EncodedLen(len(text)) > maxIntentHeader }
	longest := min(len(intent.Text), maxIntentBytes)
	text := encode(longest)
	if tooLong(text) {
		text = encode(sort.Search(longest, func(size int) bool { return tooLong(encode(size + 1)) }))
	}
	return base64.RawURLEncoding.EncodeToString(text)
}
