package sandbox

import (
	"bufio"
	"cmp"
	_ "embed"
	"errors"
	"fmt"
	"math"
	"os"
	"strings"
	"sync/atomic"

	"github.com/go-json-experiment/json"
	"modernc.org/quickjs"
)

// childArgument turns the server's own program into a child that runs scripts.
const childArgument = "--run-scripts-for-parent"

// maxUnread bounds the answers that wait for a busy script. The operator's limit of calls stays below it.
const maxUnread = 1 << 14

var (
	//go:embed decimal.js
	decimalSource string
	//go:embed prelude.js
	preludeSource string
)

// The child takes over here, so that none of the program's main runs in it.
func init() {
	if len(os.Args) == 2 && os.Args[1] == childArgument {
		fmt.Fprintln(os.Stderr, serveScripts())
		os.Exit(1)
	}
}

// input is a message from the server, with an answer's text.
type input struct {
	toChild
	text string
}

// child runs one script after another, each in a new engine.
type child struct {
	inputs  chan input
	out     *bufio.Writer
	prelude []byte
	// unread counts the bytes in inputs, which may be as many as the script's room in memory.
	unread, room atomic.Int64
	// Of the script that is running.
	unanswered int
	ended      bool
}

func serveScripts() error {
	c := &child{inputs: make(chan input, maxUnread), out: bufio.NewWriter(os.Stdout)}
	// This goroutine is never kept waiting, so the child ends with its parent even while a script spins.
	go func() {
		for scanner := lines(os.Stdin, math.MaxInt); scanner.Scan(); {
			var in input
			if json.Unmarshal(scanner.Bytes(), &in.toChild) != nil {
				break
			}
			if in.Start != nil {
				c.room.Store(int64(in.Start.MemoryBytes))
			} else if scanner.Scan() {
				in.text = scanner.Text()
			}
			if len(c.inputs) == maxUnread || c.unread.Add(int64(len(in.text))) > c.room.Load() {
				break
			}
			c.inputs <- in
		}
		os.Exit(0)
	}()
	for {
		in := c.next()
		if in.Start == nil {
			continue // it answers a call that the script before did not wait for
		}
		if err := cmp.Or(c.run(in.Start), c.out.Flush()); err != nil {
			return err
		}
	}
}

func (c *child) next() input {
	in := <-c.inputs
	c.unread.Add(-int64(len(in.text)))
	return in
}

func (c *child) run(s *start) error {
	vm, err := quickjs.NewVM()
	if err != nil {
		return err
	}
	defer vm.Close()
	if err := c.furnish(vm); err != nil {
		return err
	}
	vm.SetMemoryLimit(uintptr(s.MemoryBytes))
	c.unanswered, c.ended = 0, false
	_, err = vm.Call("__start", s.Code, s.Steps)
	for err == nil {
		err = drain(vm)
		if err != nil || c.ended {
			break
		}
		if c.unanswered == 0 {
			err = errors.New("the script awaits something that will never happen, or has run out of memory")
			break
		}
		if err := c.out.Flush(); err != nil {
			return err
		}
		in := c.next()
		c.unanswered--
		_, err = vm.Call("__settle", in.Answer, in.Failed, in.text, hasLongNumber(in.text))
	}
	if c.ended {
		return nil
	}
	return writeLine(c.out, toServer{End: &Outcome{Failure: &Failure{Message: err.Error()}}})
}

// furnish gives an engine all that it has of the world: one function, which writes a line to the server.
func (c *child) furnish(vm *quickjs.VM) (err error) {
	if c.prelude == nil {
		if c.prelude, err = vm.Compile(decimalSource+preludeSource, quickjs.EvalGlobal); err != nil {
			return err
		}
	}
	err = vm.RegisterHostFunc("__send", func(args []any) (any, error) {
		line, _ := args[0].(string)
		if c.ended {
			return nil, nil
		}
		c.unanswered, c.ended = c.unanswered+1, strings.HasPrefix(line, `{"end"`)
		_, err := c.out.WriteString(line + "\n")
		return nil, err
	})
	if err == nil {
		_, err = vm.EvalBytecode(c.prelude)
	}
	return err
}

func drain(vm *quickjs.VM) error {
	for {
		if jobs, err := vm.ExecutePendingJobs(); jobs == 0 || err != nil {
			return err
		}
	}
}

// hasLongNumber reports whether JSON text may hold a number that a double would round. Reading every number exactly is slow.
func hasLongNumber(text string) bool {
	const safeLength = 15
	length, inString := 0, false
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\':
			i++
		case c == '"':
			inString, length = !inString, 0
		case !inString && ('0' <= c && c <= '9' || c == '.'):
			length++
			if length > safeLength {
				return true
			}
		default:
			length = 0
		}
	}
	return false
}
