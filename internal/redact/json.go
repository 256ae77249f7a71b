package redact

import (
	"bytes"
	"errors"

	"github.com/mcpgen/mcpgen/internal/mark"
	"github.com/mcpgen/mcpgen/internal/value"
)

const (
	// maxDepth is the JSON library's limit too.
	maxDepth = 10000
	// maxQuoting is how deep JSON inside strings is read as JSON. Beyond that it is searched as text.
	maxQuoting = 4
)

var (
	errNotJSON = errors.New("the text is not JSON")
	quotedMask = []byte(`"` + mark.Hidden + `"`)
)

// JSON returns text compacted and redacted, or an error if it is not JSON. Every string gets one
// spelling, in valid UTF-8. The result is text itself if nothing had to change.
func (r *Redactor) JSON(text []byte) ([]byte, error) {
	w := walker{Redactor: r, editor: editor{in: text}, leaks: r.known.mayBeIn(text)}
	if !w.document(ordinary) {
		return nil, errNotJSON
	}
	return w.result(), nil
}

// walker checks, compacts and redacts JSON in one pass. Its methods report whether the syntax is right.
type walker struct {
	*Redactor
	editor
	at, depth int
	// names lead to the value that is being read.
	names [][]byte
	// leaks is set if a known secret may be in a string that has no escapes.
	leaks bool
	// quoting counts the strings that this JSON is inside. Such JSON keeps its layout.
	quoting int
	// last is the last string that was read, unquoted.
	last []byte
}

func (w *walker) document(k kind) bool {
	return w.value(k) && w.next() == 0 && w.at == len(w.in)
}

// next drops white space, and returns the byte after it, or 0 at the end.
func (w *walker) next() byte {
	if w.at < len(w.in) && w.in[w.at] > ' ' {
		return w.in[w.at]
	}
	return w.dropSpace()
}

func (w *walker) dropSpace() byte {
	start := w.at
	for w.at < len(w.in) && (w.in[w.at] == ' ' || w.in[w.at] == '\n' || w.in[w.at] == '\t' || w.in[w.at] == '\r') {
		w.at++
	}
	if w.at > start && w.quoting == 0 {
		w.replace(start, w.at, nil)
	}
	if w.at == len(w.in) {
		return 0
	}
	return w.in[w.at]
}

func (w *walker) value(k kind) bool {
	switch c := w.next(); c {
	case '"':
		return w.stringValue(k)
	case '{', '[':
		return w.container(k, c)
	case 't':
		return w.literal("true")
	case 'f':
		return w.literal("false")
	case 'n':
		return w.literal("null")
	}
	start := w.at
	if !w.number() {
		return false
	}
	switch digits := w.in[start:w.at]; {
	case k >= secret, k == card && isCardNumber(digits):
		w.replace(start, w.at, quotedMask)
	case w.purpose == forRecord && !isSafeToStore(w.name(), digits):
		w.replace(start, w.at, []byte("null")) // which Go code can still decode as a number
	}
	return true
}

func (w *walker) container(k kind, open byte) (ok bool) {
	if w.depth == maxDepth {
		return false
	}
	start, written, copied := w.at, len(w.out), w.copied
	inner := k
	if k == hidden {
		inner = ordinary
	}
	w.at++
	w.depth++
	if open == '{' {
		ok = w.members(inner)
	} else {
		ok = w.items(inner)
	}
	w.depth--
	if ok && k == hidden {
		w.out, w.copied = w.out[:written], copied
		w.replace(start, w.at, quotedMask)
	}
	return ok
}

// more passes the comma before another part, or the bracket that closes the container.
func (w *walker) more(closing byte) (more, ok bool) {
	c := w.next()
	w.at++
	return c == ',', c == ',' || c == closing
}

func (w *walker) members(holder kind) bool {
	if w.next() == '}' {
		w.at++
		return true
	}
	var label []byte
	for {
		if w.next() != '"' || !w.memberName() || w.next() != ':' {
			return false
		}
		w.at++
		name := w.last
		k := w.enter(holder, name)
		if label != nil && k == ordinary && contents.is(name) { // {"name": "DB_PASSWORD", "value": …}
			k = labelled(label)
		}
		isText := w.next() == '"'
		if !w.value(k) {
			return false
		}
		if isText && mayBeLabel(name) && labels.is(name) {
			label = w.last
		}
		w.names = w.names[:len(w.names)-1]
		if more, ok := w.more('}'); !more {
			return ok
		}
	}
}

func mayBeLabel(name []byte) bool {
	return len(name) >= 3 && len(name) <= 8 && (lower(name[0]) == 'n' || lower(name[0]) == 'k' || lower(name[0]) == 'h' || lower(name[0]) == 'v')
}

// labelled is the kind of a value whose name is given as data. A title such as "Reset password" is no name.
func labelled(label []byte) kind {
	if k := classify(label); k >= qualifiedKey && !bytes.Contains(label, []byte(" ")) {
		return k
	}
	return ordinary
}

func (w *walker) items(k kind) bool {
	if w.next() == ']' {
		w.at++
		return true
	}
	own := k
	for first := true; ; first = false {
		isText := w.next() == '"'
		if !w.value(own) {
			return false
		}
		own = k
		if first && isText && k == ordinary { // ["X-Api-Key", …], though it may be a mere list of words
			own = min(labelled(w.last), qualifiedToken)
		}
		if more, ok := w.more(']'); !more {
			return ok
		}
	}
}

// enter steps into a member, and says what its value is.
func (w *walker) enter(holder kind, name []byte) kind {
	w.names = append(w.names, name)
	if w.paths.list != nil {
		if says := w.paths.at(w.names); says != ordinary {
			return says
		}
	}
	k := classify(name)
	if holder != ordinary {
		k = within(holder, k, name)
	}
	if k == ordinary && w.purpose == forCredential && !facts.ends(name) && !pointers.ends(name) {
		return qualifiedKey
	}
	if len(name) > 0 && name[len(name)-1] == ']' && bytes.IndexByte(name, '[') > 0 { // a form that became JSON
		field := walker{Redactor: w.Redactor}
		return max(k, field.enterFormField(name))
	}
	return k
}

// enterFormField steps into a field such as card[cvc] or cards[0][cvc].
func (w *walker) enterFormField(name []byte) (k kind) {
	for step := range bytes.FieldsFuncSeq(name, func(r rune) bool { return r == '[' || r == ']' }) {
		if k != hidden && !all(step, isDigit) {
			k = w.enter(k, step)
		}
	}
	return k
}

func (w *walker) name() []byte {
	if len(w.names) == 0 {
		return nil
	}
	return w.names[len(w.names)-1]
}

func (w *walker) memberName() bool {
	start := w.at
	verbatim, ok := w.readString()
	if !ok || verbatim && !w.leaks && w.purpose != forRecord {
		return ok
	}
	shown := w.known.hide(w.last)
	if w.purpose == forRecord && len(shown) >= minRandom && isRandom(shown) {
		shown = []byte(mark.Hidden)
	}
	w.respell(start, shown, verbatim)
	return true
}

func (w *walker) stringValue(k kind) bool {
	start := w.at
	verbatim, ok := w.readString()
	if !ok {
		return false
	}
	text := w.last
	if w.leaks || !verbatim {
		text = w.known.hide(text)
	}
	w.respell(start, w.text(k, text), verbatim)
	return true
}

// respell writes the string that was just read, unless it can stay as it is.
func (w *walker) respell(start int, shown []byte, verbatim bool) {
	if (verbatim || w.quoting > 0) && bytes.Equal(shown, w.last) {
		return
	}
	w.replace(start, w.at, nil)
	w.out = value.AppendString(w.out, shown)
}

// text redacts the content of a string.
func (w *walker) text(k kind, text []byte) []byte {
	switch {
	case w.purpose == forRecord && !isSafeToStore(w.name(), text):
		return []byte(mark.Hidden)
	case k == kept || len(text) == 0:
		return text
	case k < secret && w.quoting < maxQuoting && (text[0] == '{' || text[0] == '['):
		inner := walker{Redactor: w.Redactor, editor: editor{in: text}, names: w.names, depth: w.depth, quoting: w.quoting + 1}
		if inner.document(k) {
			return inner.result()
		}
	case k == handle && bytes.HasPrefix(text, []byte("eyJ")): // a cursor may be a JWT
		return text
	}
	if k >= card && w.hides(k, text) {
		return []byte(mark.Hidden)
	}
	return w.search(text)
}
