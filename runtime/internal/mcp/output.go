package mcp

import (
	"io"
	"sync"
	"time"
)

// patience is how long a stopping server waits for the turn to write.
const patience = time.Second

// output writes messages to a stdio client, one at a time. A write to a pipe cannot be
// interrupted, so it has a goroutine of its own, which a stopping server can leave behind.
type output struct {
	// One buffer goes round: whoever takes it from empty has the turn to write.
	empty, filled chan []byte

	stopping  <-chan struct{}
	abandoned chan struct{}
	abandon   func()
}

func newOutput(w io.Writer, stopping <-chan struct{}) *output {
	o := &output{empty: make(chan []byte, 1), filled: make(chan []byte, 1), stopping: stopping, abandoned: make(chan struct{})}
	o.abandon = sync.OnceFunc(func() { close(o.abandoned) })
	o.empty <- nil
	go func() {
		for {
			select {
			case message := <-o.filled:
				writeAll(w, message)
				if cap(message) > maxKept {
					message = nil
				}
				o.empty <- message[:0]
			case <-o.abandoned:
				return
			}
		}
	}()
	return o
}

// maxKept is the largest buffer that is used again. A long tools/list fits in it.
const maxKept = 2 << 20

// write waits for its turn, so a client that reads slowly slows the server.
func (o *output) write(pieces ...[]byte) {
	message, ok := o.turn()
	if !ok {
		return
	}
	for _, piece := range pieces {
		message = append(message, piece...)
	}
	o.filled <- message
}

// turn reports false if the server is stopping and the client has ceased to read.
func (o *output) turn() (buffer []byte, ok bool) {
	select {
	case buffer := <-o.empty:
		return buffer, true
	case <-o.stopping:
	case <-o.abandoned:
	}
	select {
	case buffer := <-o.empty:
		return buffer, true
	case <-o.abandoned:
	case <-time.After(patience):
		o.abandon()
	}
	return nil, false
}

// close waits for the last message.
func (o *output) close() {
	o.turn()
	o.abandon()
}
