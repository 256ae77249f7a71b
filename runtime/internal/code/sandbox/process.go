package sandbox

import (
	"bufio"
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"sync"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

const (
	// maxParallel is how many of a script's reads run side by side.
	maxParallel = 8
	// maxMessage bounds a call's arguments, and a script's result with its plan.
	maxMessage = 16 << 20
)

// process is the server's end of a child.
type process struct {
	user    string
	command *exec.Cmd
	out     *bufio.Scanner
	exited  chan struct{}
	// retirement ends it once it has been idle for long.
	retirement *time.Timer

	writing sync.Mutex
	in      io.Writer
}

func spawn(user string) (*process, error) {
	program, err := os.Executable()
	if err != nil {
		return nil, err
	}
	command := exec.Command(program, childArgument)
	command.Env = []string{}
	in, inErr := command.StdinPipe()
	out, outErr := command.StdoutPipe()
	if err := errors.Join(inErr, outErr, command.Start()); err != nil {
		return nil, err
	}
	p := &process{user: user, command: command, in: in, out: lines(out, maxMessage), exited: make(chan struct{})}
	go func() {
		defer close(p.exited)
		_ = command.Wait() // it ends only by being killed
	}()
	return p, nil
}

func (p *process) alive() bool {
	select {
	case <-p.exited:
		return false
	default:
		return true
	}
}

func (p *process) kill() { _ = p.command.Process.Kill() }

// run returns nil if the child died or ctx ended. The child can be used again only if its script returned in good order.
func (p *process) run(ctx context.Context, s start, maxCalls int, read Read) (outcome *Outcome, reusable bool) {
	spare := context.AfterFunc(ctx, p.kill)
	reading, stopReads := context.WithCancel(ctx)
	var reads sync.WaitGroup
	defer func() {
		stopReads()
		if !reusable {
			p.kill()
		}
		reads.Wait() // so that no answer reaches the next script
		reusable = spare() && reusable
	}()
	if writeLine(p.in, toChild{Start: &s}) != nil {
		return nil, false
	}
	turns := make(chan struct{}, maxParallel)
	for calls := 0; p.out.Scan(); calls++ {
		var message toServer
		switch err := json.Unmarshal(p.out.Bytes(), &message, jsontext.AllowInvalidUTF8(true)); {
		case err != nil || message.Call == nil && message.End == nil:
			return failed("the script gave a value that cannot be sent as JSON"), false
		case message.End != nil && len(message.End.Steps) > s.Steps:
			return failed("a plan has at most %d steps", s.Steps), false
		case message.End != nil:
			return message.End, message.End.Failure == nil
		case calls == maxCalls:
			return failed("the script was stopped at its limit of %d calls", maxCalls), false
		}
		turns <- struct{}{}
		reads.Go(func() {
			defer func() { <-turns }()
			text, failed := read(reading, *message.Call)
			p.answer(message.Call.ID, text, failed)
		})
	}
	if errors.Is(p.out.Err(), bufio.ErrTooLong) {
		return failed("the script gave a value of more than %d MiB", maxMessage>>20), false
	}
	return nil, false
}

// answer ignores failure: the child has gone, and run finds that out.
func (p *process) answer(id int, text []byte, failed bool) {
	p.writing.Lock()
	defer p.writing.Unlock()
	if writeLine(p.in, toChild{Answer: id, Failed: failed}) == nil {
		_, _ = p.in.Write(append(text, '\n'))
	}
}
