package mcp

import (
	"bytes"
	"context"
	"fmt"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/mcpgen/mcpgen/runtime/internal/memory"
)

const (
	maxBatch = 100
	// answerBytes is what each message of a batch counts as, since their answers are held until the last is ready.
	answerBytes = 256 << 10
)

var errLongBatch = fmt.Errorf("a batch may hold at most %d messages; none was run", maxBatch)

// admitBatch takes room for a batch's answers. It lets any other message through.
func admitBatch(ctx context.Context, message []byte) error {
	if jsontext.Value(message).Kind() != '[' {
		return nil
	}
	d := jsontext.NewDecoder(bytes.NewBuffer(message), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	_, _ = d.ReadToken() // the bracket
	count := 0
	for count <= maxBatch && d.PeekKind() != ']' && d.SkipValue() == nil {
		count++
	}
	if count > maxBatch {
		return errLongBatch
	}
	return memory.Take(ctx, count*answerBytes)
}
