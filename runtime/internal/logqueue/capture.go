package logqueue

import (
	"bufio"
	"log"
	"os"
	"time"
)

// Capture sends through the queue what the rest of the process prints, as hooks may, to
// os.Stderr or with package log. Calling release ends that, and queues what is still on its way.
func (q *Queue) Capture() (release func(), err error) {
	r, w, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	copied := make(chan struct{})
	go func() {
		defer close(copied)
		defer r.Close()
		// Whole lines, so that an audit line does not land inside one.
		for lines := bufio.NewReaderSize(r, 64<<10); ; {
			line, err := lines.ReadSlice('\n')
			_, _ = q.Write(line)
			if len(line) == 0 && err != nil {
				return
			}
		}
	}()
	stderr := os.Stderr
	os.Stderr = w
	if log.Writer() == stderr {
		log.SetOutput(lastWords{q})
	}
	return func() {
		os.Stderr = stderr
		_ = w.Close()
		select {
		case <-copied:
		case <-time.After(flushTimeout): // a child process still holds the pipe
		}
	}, nil
}

// lastWords gives a line a moment to get out, since log.Fatal exits as soon as Write
// returns. It does not wait for a reader that is already behind.
type lastWords struct{ queue *Queue }

func (l lastWords) Write(line []byte) (int, error) {
	if l.queue.busy() == nil {
		defer l.queue.wait(50 * time.Millisecond)
	}
	return l.queue.Write(line)
}
