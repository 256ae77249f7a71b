// Package redact hides secrets in what a server returns, shows and stores.
//
// Three things decide together: what a value's name suggests (names.go), what the schema and the
// project say of its place (paths.go), and what it looks like (shapes.go). The server's own
// credentials are hidden wherever they occur (known.go).
package redact

import (
	"bytes"
	"net/url"
	"regexp"
	"slices"
	"sync"

	"github.com/mcpgen/mcpgen/internal/mark"
)

// purpose is what the redacted text is for, which settles the doubtful cases.
type purpose uint8

const (
	forResult     purpose = iota
	forArguments          // a person must see them to decide, so what could be an id is shown
	forCredential         // the result of a credential tool, in which anything random is the credential
	forRecord             // that result as it is stored: only what is known to be safe is kept
)

// Redactor hides secrets. It is immutable.
type Redactor struct {
	paths   paths
	known   known
	purpose purpose
}

// New returns a Redactor that goes by names and shapes alone.
func New() *Redactor { return new(Redactor) }

// WithFields also hides the fields in hide, and shows those in keep. Each is a name or the end
// of a path, such as card.number, at any depth; or a whole path, such as $.data.card.number.
// A path looks through lists, and * stands for any name. Later calls win, and keep wins over hide.
func (r *Redactor) WithFields(hide, keep []string) *Redactor {
	if len(hide)+len(keep) == 0 {
		return r
	}
	with := new(*r)
	with.paths = r.paths.with(hide, hidden).with(keep, kept)
	return with
}

// WithSecrets also hides these values, wherever they occur.
func (r *Redactor) WithSecrets(secrets ...string) *Redactor {
	with := new(*r)
	with.known = r.known.with(secrets)
	return with
}

// WithPrefixes hides, in place of any before, the keys that start with one of the prefixes.
func (r *Redactor) WithPrefixes(prefixes []string) *Redactor {
	with := new(*r)
	with.known.prefixes = nil
	for _, prefix := range prefixes {
		if prefix != "" {
			with.known.prefixes = append(with.known.prefixes, []byte(prefix))
		}
	}
	return with
}

// ForArguments is for what a person is asked to approve. It shows a token that could name a payee.
func (r *Redactor) ForArguments() *Redactor { return r.having(forArguments) }

// ForCredential is for the result of a tool that makes a credential, whose name may be anything.
func (r *Redactor) ForCredential() *Redactor { return r.having(forCredential) }

// ForRecord is for storing the JSON result of such a tool. It keeps ids, names, states and times, and hides all else.
func (r *Redactor) ForRecord() *Redactor { return r.having(forRecord) }

func (r *Redactor) having(p purpose) *Redactor {
	with := new(*r)
	with.purpose = p
	return with
}

// Hides reports whether a field of this name may be hidden whole, at some path and with some value.
func (r *Redactor) Hides(name string) bool {
	if says := r.paths.anywhere(name); says != ordinary {
		return says == hidden
	}
	return classify([]byte(name)) >= qualifiedToken
}

// Text hides the known secrets and the keys with a known prefix in the server's own words. It leaves JSON valid.
func (r *Redactor) Text(text []byte) []byte { return r.known.hide(text) }

// Document redacts text from the API that is not JSON: XML, a form, a table, a file, or JSON that is broken.
func (r *Redactor) Document(text []byte) []byte {
	return r.search(r.columns(r.known.hide(text)))
}

// Form redacts a URL-encoded form.
func (r *Redactor) Form(form []byte) []byte {
	fields := bytes.Split(form, []byte("&"))
	for i, field := range fields {
		encodedName, encoded, _ := bytes.Cut(field, []byte("="))
		name, _ := url.QueryUnescape(string(encodedName))
		content, _ := url.QueryUnescape(string(encoded))
		w := walker{Redactor: r}
		if shown := w.text(w.enterFormField([]byte(name)), r.Text([]byte(content))); string(shown) != content {
			fields[i] = slices.Concat(encodedName, []byte("="), escapeAroundMarks(shown))
		}
	}
	return r.Text(bytes.Join(fields, []byte("&")))
}

func escapeAroundMarks(text []byte) []byte {
	return bytes.ReplaceAll([]byte(url.QueryEscape(string(text))), []byte(url.QueryEscape(mark.Hidden)), []byte(mark.Hidden))
}

var personal = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)\b(?:bearer|basic) [\w.~+/=-]{16,}` + // an Authorization header
		`|\b(?:password|secret|token|api[_ -]?key)"?\s*[:=]\s*"?[^\s",]+` +
		`|[\w.+-]+@[a-z\d-]+(?:\.[a-z\d-]+)+` + // an email address
		`|\b\d(?:[ -]?\d){12,18}\b`) // a card number
})

// Prose hides, in feedback, all that Document does and whatever looks like a credential, an email
// address or a card number. It errs toward hiding. No model reads its output, so no mark is tagged.
func (r *Redactor) Prose(text string) string {
	shown := r.search(personal().ReplaceAll(r.Text([]byte(text)), []byte(mark.Hidden)))
	return string(bytes.ReplaceAll(shown, []byte(mark.Tagged), []byte(mark.Hidden)))
}

// editor copies a text with some of its parts replaced, from left to right. It allocates only once one is.
type editor struct {
	in, out []byte
	copied  int
}

func (e *editor) replace(from, to int, with []byte) {
	if e.out == nil {
		e.out = make([]byte, 0, len(e.in)+len(with))
	}
	e.out, e.copied = append(append(e.out, e.in[e.copied:from]...), with...), to
}

func (e *editor) mask(from, to int) {
	e.replace(from, to, []byte(mark.Between(e.in[:from], e.in[to:])))
}

func (e *editor) result() []byte {
	if e.out == nil {
		return slices.Clip(e.in)
	}
	return append(e.out, e.in[e.copied:]...)
}
