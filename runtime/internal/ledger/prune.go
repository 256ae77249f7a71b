package ledger

import (
	"errors"
	"fmt"
	"time"

	"github.com/mcpgen/mcpgen/runtime/internal/record"
)

// pruneSlack lets old events gather, since each pruning adds an event of its own.
const pruneSlack = Day

var errKept = errors.New("the event is kept")

// prune removes some of the events that have passed their age, and says so in the record.
// It takes only events that verify, or backdating one would have the server remove it.
func (t *transaction) prune() (count int64, err error) {
	if t.signer.For == 0 {
		return 0, nil
	}
	var oldest int64
	err = t.row(`SELECT COALESCE((SELECT at FROM mcp_log ORDER BY number LIMIT 1), $1)`, []any{t.now}, &oldest)
	if err != nil || oldest >= t.ago(t.signer.For+pruneSlack) {
		return 0, err
	}
	head, err := t.end()
	if err != nil {
		return 0, err
	}
	from, through, before := head.Pruned, head.Pruned, time.UnixMicro(t.ago(t.signer.For)).UTC()
	err = t.links(from.Number, from.Number+sweepRows, func(link record.Link) error {
		next, event, err := through.Follow(link)
		if err != nil || !event.At.Before(before) {
			return errKept
		}
		through = next
		return nil
	})
	if err != nil && !errors.Is(err, errKept) {
		return 0, err
	}
	if through == from {
		return 0, nil
	}
	if _, err := t.exec(`DELETE FROM mcp_log WHERE number > $1 AND number <= $2`, from.Number, through.Number); err != nil {
		return 0, err
	}
	head.Pruned = through
	t.head = &head
	detail := fmt.Sprintf("removed records %d to %d, which were from before %s", from.Number+1, through.Number, before.Format(time.RFC3339))
	return through.Number - from.Number, t.note(record.Event{Kind: record.Pruned, Detail: detail})
}
