// Package redact removes secrets from what a server returns.
//
// A field is secret by its whole name, never by a part of it, so that
// token_balance and next_page_token survive.
package redact

import (
	"bytes"
	"encoding/binary"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/mcpgen/mcpgen/internal/mark"
	"github.com/mcpgen/mcpgen/internal/scan"
	"github.com/mcpgen/mcpgen/internal/spell"
	"github.com/mcpgen/mcpgen/internal/value"
)

// Mask stands where a secret was.
const Mask = "[redacted]"

// minSecret is the shortest value worth hunting for: a shorter one would match ordinary text.
const minSecret = 6

// reach is how much of a field's value is hidden.
type reach uint8

const (
	nothing reach = iota
	scalars       // the name is also used for ordinary objects, which are searched instead
	everything
)

const secretNames = `
	password passwd passphrase new_password old_password current_password
	secret secrets client_secret api_secret app_secret secret_key secret_token shared_secret
	webhook_secret signing_secret signing_key hmac_key encryption_key
	api_key x_api_key private_key secret_access_key aws_secret_access_key license_secret
	access_token refresh_token id_token auth_token api_token bearer_token session_token
	oauth_token bot_token private_token personal_access_token
	card_number cvv cvv2 cvc cvc2 security_code ssn social_security_number`

const ambiguousNames = "token authorization credential credentials"

// Redactor hides secret fields and known secret values. It is immutable.
type Redactor struct {
	names    map[string]reach
	secrets  [][]byte
	prefixes []string
	// ends has a bit for the last letter of each name, under its first. Most fields are cleared by that alone.
	ends [26]uint32
}

// New returns a Redactor for the built-in field names.
func New() *Redactor {
	r := &Redactor{names: map[string]reach{}}
	for name := range strings.FieldsSeq(secretNames) {
		r.hide(name, everything)
	}
	for name := range strings.FieldsSeq(ambiguousNames) {
		r.hide(name, scalars)
	}
	return r
}

func (r *Redactor) hide(name string, how reach) {
	folded := spell.Fold(name)
	r.names[folded] = how
	if first, last, ok := letters([]byte(folded)); ok {
		r.ends[first] |= 1 << last
	}
}

// letters numbers a name's first and last characters, if both are ASCII letters.
func letters(name []byte) (first, last byte, ok bool) {
	if len(name) == 0 {
		return 0, 0, false
	}
	const lowerCase = 'a' - 'A'
	first, last = (name[0]|lowerCase)-'a', (name[len(name)-1]|lowerCase)-'a'
	return first, last, first < 26 && last < 26
}

// WithFields also hides the fields in hide, and shows those in keep.
func (r *Redactor) WithFields(hide, keep []string) *Redactor {
	if len(hide)+len(keep) == 0 {
		return r
	}
	with := new(*r)
	with.names = maps.Clone(r.names)
	for _, name := range hide {
		with.hide(name, everything)
	}
	for _, name := range keep {
		delete(with.names, spell.Fold(name))
	}
	return with
}

// WithSecrets also hides these values, wherever they occur.
func (r *Redactor) WithSecrets(secrets ...string) *Redactor {
	with := new(*r)
	with.secrets = slices.Clone(r.secrets)
	for _, secret := range secrets {
		if len(secret) < minSecret {
			continue
		}
		quoted := value.AppendString(nil, secret)
		for _, form := range [][]byte{[]byte(secret), quoted[1 : len(quoted)-1], []byte(url.QueryEscape(secret))} {
			if !slices.ContainsFunc(with.secrets, func(s []byte) bool { return bytes.Equal(s, form) }) {
				with.secrets = append(with.secrets, form)
			}
		}
	}
	return with
}

// Hides reports whether a field of this name is redacted.
func (r *Redactor) Hides(name string) bool { return r.reach([]byte(name)) != nothing }

// Text hides the known secret values in text.
func (r *Redactor) Text(text []byte) []byte {
	for _, secret := range r.secrets {
		if bytes.Contains(text, secret) {
			text = bytes.ReplaceAll(text, secret, []byte(Mask))
		}
	}
	return r.keys(text)
}

// Form redacts a URL-encoded form.
func (r *Redactor) Form(form []byte) []byte {
	fields := bytes.Split(form, []byte("&"))
	for i, field := range fields {
		encoded, _, _ := bytes.Cut(field, []byte("="))
		name, _ := url.QueryUnescape(string(encoded))
		if r.Hides(name) {
			fields[i] = slices.Concat(encoded, []byte("="+Mask))
		}
	}
	return r.Text(bytes.Join(fields, []byte("&")))
}

// JSON returns text compacted and redacted, or an error if it is not JSON.
func (r *Redactor) JSON(text []byte) ([]byte, error) {
	// Formatting also gives every string one spelling, so no escape can hide a name or a secret.
	compact, err := jsontext.AppendFormat(make([]byte, 0, len(text)), text,
		jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	if err != nil {
		return nil, err
	}
	leaks := slices.ContainsFunc(r.secrets, func(s []byte) bool { return bytes.Contains(compact, s) })
	var out []byte
	copied := 0
	replace := func(from, to int, with []byte) {
		out = append(append(out, compact[copied:from]...), with...)
		copied = to
	}
	for at := 0; ; {
		skip := bytes.IndexByte(compact[at:], '"')
		if skip < 0 {
			break
		}
		start := at + skip
		at = scan.StringEnd(compact, start)
		if leaks {
			if plain, err := jsontext.AppendUnquote(nil, compact[start:at]); err == nil {
				replace(start, at, value.AppendString(nil, r.Text(plain)))
			}
		}
		if at < len(compact) && compact[at] == ':' && r.reach(compact[start+1:at-1]).covers(compact[at+1:]) {
			end := scan.ValueEnd(compact, at+1)
			replace(at+1, end, []byte(`"`+Mask+`"`))
			at = end
		}
	}
	if out == nil {
		return r.keys(compact), nil
	}
	return r.keys(append(out, compact[copied:]...)), nil
}

var member = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`["']([^"']{1,100})["']\s*:\s*("(?:[^"\\]|\\.)*"?|'(?:[^'\\]|\\.)*'?|[{\[]|[^\s,}\]]+)`)
})

// NearJSON redacts text that is not quite JSON: it is cut short, has a NaN, or is several values.
func (r *Redactor) NearJSON(text []byte) []byte {
	var out []byte
	copied := 0
	for _, at := range member().FindAllSubmatchIndex(text, -1) {
		name, v := text[at[2]:at[3]], text[at[4]:at[5]]
		if !r.reach(name).covers(slices.Concat(v, []byte(" "))) {
			continue
		}
		out, copied = append(append(out, text[copied:at[4]]...), `"`+Mask+`"`...), at[5]
		if v[0] == '{' || v[0] == '[' { // where it ends cannot be trusted
			return r.Text(out)
		}
	}
	return r.Text(append(out, text[copied:]...))
}

// reach folds ASCII names in place: it runs for every name of every reply.
func (r *Redactor) reach(name []byte) reach {
	if first, last, ok := letters(name); ok && r.ends[first]&(1<<last) == 0 {
		return nothing
	}
	if open := bytes.LastIndexByte(name, '['); open >= 0 && name[len(name)-1] == ']' {
		// In a form's a[b], b is a member of a, and a[0] is an item.
		outer, member := r.reach(name[:open]), name[open+1:len(name)-1]
		if outer == everything || len(bytes.Trim(member, "0123456789")) == 0 {
			return outer
		}
		return r.reach(member)
	}
	var buffer [64]byte
	folded := buffer[:0]
	for _, c := range name {
		switch {
		case 'a' <= c && c <= 'z', '0' <= c && c <= '9':
			folded = append(folded, c)
		case 'A' <= c && c <= 'Z':
			folded = append(folded, c+'a'-'A')
		case c >= utf8.RuneSelf:
			return r.names[spell.Fold(string(name))]
		}
	}
	return r.names[string(folded)]
}

// covers reports whether the value that text starts with is hidden. Null,
// booleans and the empty string only say whether a secret is set.
func (r reach) covers(text []byte) bool {
	if r == nothing {
		return false
	}
	switch text[0] {
	case 'n', 't', 'f':
		return false
	case '"':
		return text[1] != '"'
	case '{', '[':
		return r == everything
	}
	return true
}

// Known hides the server's own secrets in a file, in UTF-8, UTF-16 or any encoding that
// extends ASCII, and changes no other byte. It reports whether there were any.
func (r *Redactor) Known(file []byte) (masked []byte, found bool) {
	masked = file
	for _, secret := range r.secrets {
		for _, encode := range []func(string) []byte{func(s string) []byte { return []byte(s) }, wide(binary.LittleEndian), wide(binary.BigEndian)} {
			if form := encode(string(secret)); bytes.Contains(masked, form) {
				masked, found = bytes.ReplaceAll(masked, form, encode(mark.Tagged)), true
			}
		}
	}
	return masked, found
}

func wide(order binary.AppendByteOrder) func(string) []byte {
	return func(text string) (encoded []byte) {
		for _, unit := range utf16.Encode([]rune(text)) {
			encoded = order.AppendUint16(encoded, unit)
		}
		return encoded
	}
}
