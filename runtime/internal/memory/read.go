package memory

import (
	"bytes"
	"context"
	"errors"
	"io"
)

// ErrTooLarge means that a message passed its size limit.
var ErrTooLarge = errors.New("the message is too large")

// Read reads r to its end, and takes room before it uses any. It starts in buffer, which
// may be nil. If expected is above 0, it takes that much at once. With an error, it returns what it has read.
func Read(ctx context.Context, r io.Reader, buffer []byte, expected, limit int64) ([]byte, error) {
	room := min(cap(buffer), Free)
	for {
		if len(buffer) == room {
			// One byte more shows where the message ends, or that it passes the limit.
			room = int(min(max(expected+1, 2*int64(room), bytes.MinRead), limit+1))
			if err := Take(ctx, room-len(buffer)); err != nil {
				return buffer, err
			}
			if room > cap(buffer) {
				buffer = append(make([]byte, 0, room), buffer...)
			}
		}
		n, err := r.Read(buffer[len(buffer):room])
		buffer = buffer[:len(buffer)+n]
		switch {
		case int64(len(buffer)) > limit:
			return buffer, ErrTooLarge
		case err == io.EOF: //nolint:errorlint // a reader's end is never wrapped
			return buffer, nil
		case err != nil:
			return buffer, err
		}
	}
}
