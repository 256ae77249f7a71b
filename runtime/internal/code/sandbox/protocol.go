package sandbox

import (
	"bufio"
	"io"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// The server and its child exchange lines of JSON.

// toChild starts a script, or answers one of its calls. An answer's text follows on a line of its own.
type toChild struct {
	Start  *start `json:"start,omitzero"`
	Answer int    `json:"answer,omitzero"`
	Failed bool   `json:"failed,omitzero"`
}

type start struct {
	Code        string `json:"code"`
	MemoryBytes int    `json:"memory_bytes"`
	Steps       int    `json:"steps"`
}

// toServer has one of its parts.
type toServer struct {
	Call *Call    `json:"call,omitzero"`
	End  *Outcome `json:"end,omitzero"`
}

// Call is a read that a script asks for.
type Call struct {
	ID        int            `json:"id"`
	Tool      string         `json:"tool"`
	Arguments jsontext.Value `json:"arguments"`
	Want      Want           `json:"want"`
}

// Want is the form in which a script wants a result. The zero Want is its body.
type Want string

// A page is {"items": […]} with "next", the arguments of the next page, or "obstacle", the message to throw after the items.
const (
	FirstPage Want = "first page"
	LaterPage Want = "later page"
	Reply     Want = "reply"
)

// Outcome is how a script ended.
type Outcome struct {
	Result jsontext.Value `json:"result,omitzero"`
	Logs   []string       `json:"logs"`
	Steps  []Step         `json:"steps"`
	// Failure is nil if the script returned.
	Failure *Failure `json:"failure,omitzero"`
}

// Step is a write that a script added to its plan.
type Step struct {
	Tool      string         `json:"tool"`
	Arguments jsontext.Value `json:"arguments"`
	Line      int            `json:"line"`
}

// Failure is what a script threw, or the limit that it passed.
type Failure struct {
	Message string `json:"message"`
	// Line is 0 if it is not known. Code is that of the read whose error the script did not catch, if any.
	Line int    `json:"line"`
	Code string `json:"code"`
}

func writeLine[T any](w io.Writer, message T) error {
	text, err := json.Marshal(message, jsontext.AllowInvalidUTF8(true))
	if err == nil {
		_, err = w.Write(append(text, '\n'))
	}
	return err
}

func lines(r io.Reader, longest int) *bufio.Scanner {
	scanner := bufio.NewScanner(r)
	scanner.Buffer(make([]byte, 64<<10), longest)
	return scanner
}
