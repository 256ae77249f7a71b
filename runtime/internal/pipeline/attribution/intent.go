package attribution

import (
	"encoding/base64"
	"fmt"
	"sort"
	"unicode/utf8"

	"github.com/google/uuid"

	"github.com/mcpgen/mcpgen/internal/value"
	"github.com/mcpgen/mcpgen/runtime/internal/pipeline/control"
)

const (
	maxIntentBytes  = 4096
	maxIntentHeader = 7000
)

// encodeIntent carries the longest start of the intent that fits, in whole characters.
func (c Call) encodeIntent(intent control.Intent) string {
	const frame = `{"version":1,"intent":%s,"intent_id":"%s","intent_char_count":%d,"intent_truncated":%t,"tool_name":"%s","tool_call_id":"%s"}`
	id, count := uuid.NewString(), utf8.RuneCountInString(intent.Text)
	encode := func(size int) []byte {
		for size < len(intent.Text) && !utf8.RuneStart(intent.Text[size]) {
			size--
		}
		return fmt.Appendf(nil, frame, value.AppendString(nil, intent.Text[:size]), intent.ID, count, size < len(intent.Text), c.Tool, id)
	}
	tooLong := func(text []byte) bool { return base64.RawURLEncoding.EncodedLen(len(text)) > maxIntentHeader }
	longest := min(len(intent.Text), maxIntentBytes)
	text := encode(longest)
	if tooLong(text) {
		text = encode(sort.Search(longest, func(size int) bool { return tooLong(encode(size + 1)) }))
	}
	return base64.RawURLEncoding.EncodeToString(text)
}
