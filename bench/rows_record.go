package main

import (
	"errors"
	"fmt"
	"os/exec"
	"time"
)

// recordRows are in CPU time, with the peak memory as the note.
func (l *lab) recordRows() []*row {
	command := func(entries int, want string, words ...string) *entrant {
		name := counted(entries, "record")
		dir := l.path("state", name)
		audit := func(words ...string) []string {
			return append(l.onPayouts(append([]string{"audit"}, words...)...), "--state-dir", dir)
		}
		return enter(name, ours, func() (sample, error) {
			err := l.once(name, func() error {
				if err := l.seedLedger(dir, addEntries(entries)); err != nil {
					return err
				}
				_, err := l.run(l.dir, audit("rekey")...) // signs it, and adds an entry
				return err
			})
			if err != nil {
				return sample{}, err
			}
			return l.cpuOfCommand(audit(words...), fmt.Sprintf(want, entries+1))
		})
	}
	of := func(name, title, want string, words ...string) *row {
		return compared(name, title, "s", command(1000, want, words...), command(1_000_000, want, words...))
	}
	return []*row{
		of("ledger-verify", "audit verify, CPU", "verifies: %d records", "verify"),
		of("ledger-export", "audit export, CPU", `{"number":%d,`, "export"),
	}
}

// ending keeps the end of what is written to it.
type ending struct{ text []byte }

func (e *ending) Write(text []byte) (int, error) {
	e.text = append(append(e.text[:0], tail(e.text)...), text...)
	return len(text), nil
}

// cpuOfCommand runs a command whose output must have a text near its end.
func (l *lab) cpuOfCommand(argv []string, want string) (sample, error) {
	var out ending
	p := &process{Cmd: exec.CommandContext(l.ctx, argv[0], argv[1:]...)}
	p.Dir, p.Env, p.Stdout, p.Stderr = l.dir, l.environ(), &out, &out
	if err := p.Start(); err != nil {
		return sample{}, err
	}
	ended := make(chan error)
	go func() { ended <- p.Wait() }()
	for peak := 0.0; ; {
		select {
		case err := <-ended:
			cpu := p.ProcessState.UserTime() + p.ProcessState.SystemTime()
			return sample{cpu.Seconds(), "peak of " + number(peak) + " MiB"}, errors.Join(err, holds(out.text, want))
		case <-time.After(5 * time.Millisecond):
			held, _ := p.mebibytes("VmHWM") // it may just have ended
			peak = max(peak, held)
		}
	}
}
