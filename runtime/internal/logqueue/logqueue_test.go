package logqueue

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestEveryLineIsWrittenOrCounted(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r, w := io.Pipe()
		q, began := New(w), time.Now()
		line := func(i int) string { return fmt.Sprintf("%d %s", i, strings.Repeat("x", i%2000)) }
		const total = 10_000
		for i := range total {
			_, _ = fmt.Fprintln(q, line(i))
		}
		if waited := time.Since(began); waited != 0 {
			t.Errorf("writing waited %v", waited)
		}
		q.Flush() // returns although nobody reads

		read := make(chan []byte)
		go func() {
			all, _ := io.ReadAll(r)
			read <- all
		}()
		q.Flush()
		_, _ = fmt.Fprintln(q, line(total))
		q.Flush()
		_ = w.Close()

		all, next, reports := <-read, 0, 0
		for got := range strings.Lines(string(all)) {
			var report struct{ Dropped int }
			switch {
			case json.Unmarshal([]byte(got), &report) == nil:
				next, reports = next+report.Dropped, reports+1
			case got == line(next)+"\n":
				next++
			default:
				t.Fatalf("got %.20s in place of line %d", got, next)
			}
		}
		if next != total+1 || reports == 0 || len(all) > 2*capacity+1000 || !strings.HasSuffix(string(all), line(total)+"\n") {
			t.Errorf("%d lines are accounted for, in %d bytes with %d reports", next, len(all), reports)
		}
	})
}

func TestALogLineIsOutBeforeWriteReturns(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var out strings.Builder
		_, _ = lastWords{New(&out)}.Write([]byte("fatal\n"))
		if out.String() != "fatal\n" {
			t.Errorf("got %q", &out)
		}
	})
}
