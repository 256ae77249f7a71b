package command

import (
	"fmt"
	"os"
	"time"

	"github.com/mattn/go-isatty"
)

// onTerminal reports whether a person is watching standard error.
func onTerminal() bool { return isatty.IsTerminal(os.Stderr.Fd()) && os.Getenv("TERM") != "dumb" }

func highlight(text string) string {
	if !onTerminal() || os.Getenv("NO_COLOR") != "" {
		return text
	}
	return "\x1b[33m" + text + "\x1b[0m"
}

// progress shows a terminal what is taking long, and wipes the line when done is called.
func progress(doing string) (done func()) {
	if !onTerminal() {
		return func() {}
	}
	stop, stopped := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(stopped)
		line := ""
		for began, ticks := time.Now(), time.Tick(500*time.Millisecond); ; {
			select {
			case <-ticks:
				line = fmt.Sprintf("%s... %.1f s", doing, time.Since(began).Seconds())
				fmt.Fprint(os.Stderr, "\r"+line)
			case <-stop:
				if line != "" {
					fmt.Fprintf(os.Stderr, "\r%*s\r", len(line), "")
				}
				return
			}
		}
	}()
	return func() {
		close(stop)
		<-stopped
	}
}
