// Package logqueue keeps a server from waiting for whoever reads its standard error.
// Some MCP clients open that stream and never read it.
package logqueue

import (
	"bytes"
	"io"
	"log/slog"
	"sync"
	"time"
)

// capacity is the most bytes that wait. As many again may be in the write that is stuck.
const capacity = 2 << 20

// Queue is a writer that never blocks. It keeps or drops each Write whole.
type Queue struct {
	out io.Writer

	mu      sync.Mutex
	waiting []byte
	// dropped counts the lines that were lost after those that are waiting.
	dropped int
	// drained is closed once all has been written. It is nil while there is nothing to write.
	drained chan struct{}
}

// New returns a queue in front of out.
func New(out io.Writer) *Queue { return &Queue{out: out} }

func (q *Queue) Write(lines []byte) (int, error) {
	q.mu.Lock()
	defer q.mu.Unlock()
	// After one loss, shorter lines are dropped too, so that the report stands where the gap is.
	if q.dropped > 0 || len(q.waiting)+len(lines) > capacity {
		q.dropped += max(1, bytes.Count(lines, []byte("\n")))
	} else {
		q.waiting = append(q.waiting, lines...)
	}
	if q.drained == nil {
		q.drained = make(chan struct{})
		go q.drain()
	}
	return len(lines), nil
}

func (q *Queue) drain() {
	for {
		lines, dropped := q.take()
		if lines == nil && dropped == 0 {
			return
		}
		_, _ = q.out.Write(lines) // a failure has nowhere to be reported
		if dropped > 0 {
			slog.New(slog.NewJSONHandler(q.out, nil)).Error("lines were dropped, because standard error was not read; audit.file loses none", "dropped", dropped)
		}
	}
}

func (q *Queue) take() (lines []byte, dropped int) {
	q.mu.Lock()
	defer q.mu.Unlock()
	lines, dropped = q.waiting, q.dropped
	q.waiting, q.dropped = nil, 0
	if lines == nil && dropped == 0 {
		close(q.drained)
		q.drained = nil
	}
	return lines, dropped
}

// busy returns nil if all has been written, and otherwise a channel that is closed then.
func (q *Queue) busy() <-chan struct{} {
	q.mu.Lock()
	defer q.mu.Unlock()
	return q.drained
}

// flushTimeout is how long a process that is ending waits for its reader.
const flushTimeout = 500 * time.Millisecond

// Flush waits until all has been written, but not for long.
func (q *Queue) Flush() { q.wait(flushTimeout) }

func (q *Queue) wait(limit time.Duration) {
	if drained := q.busy(); drained != nil {
		select {
		case <-drained:
		case <-time.After(limit):
		}
	}
}
