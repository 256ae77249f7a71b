package value

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"sync"

	"github.com/go-json-experiment/json/jsontext"
)

// MaxDepth is how deeply a value may nest.
const MaxDepth = 100

// Decoder reads the values of one text. It expects each object to be like the one before it at its depth, as the items of a list are.
type Decoder struct {
	jsontext.Decoder
	// names holds that object's names, so that they and the map's size need not be made afresh.
	names [MaxDepth + 1][]string
}

var decoders = sync.Pool{New: func() any { return new(Decoder) }}

// NewDecoder returns a decoder, which the caller must release. Only Value refuses repeated names.
func NewDecoder(text []byte) *Decoder {
	d := decoders.Get().(*Decoder)
	d.Reset(bytes.NewBuffer(text), jsontext.AllowDuplicateNames(true)) // the map finds them at no cost
	return d
}

// Release ends the use of the decoder.
func (d *Decoder) Release() { decoders.Put(d) }

// AtEnd reports whether only space is left of the text.
func (d *Decoder) AtEnd() bool {
	_, err := d.ReadToken()
	return errors.Is(err, io.EOF)
}

// Decode reads one value. It refuses what two readers could take differently
// (repeated names, invalid UTF-8) and what would exhaust a validator.
func Decode(text []byte) (any, error) {
	d := NewDecoder(text)
	defer d.Release()
	v, err := d.Value()
	if err != nil {
		return nil, err
	}
	if !d.AtEnd() {
		return nil, errors.New("text follows the JSON value")
	}
	return v, nil
}

// Value reads the next value, as Decode does.
func (d *Decoder) Value() (any, error) {
	if d.PeekKind() == '"' {
		return d.text()
	}
	token, err := d.ReadToken()
	if err != nil {
		return nil, err
	}
	if d.StackDepth() > MaxDepth {
		return nil, fmt.Errorf("nested more than %d levels deep", MaxDepth)
	}
	switch token.Kind() {
	case 't', 'f':
		return token.Bool(), nil
	case '0':
		number := json.Number(token.String())
		return number, CheckNumber(number)
	case '[':
		return d.list()
	case '{':
		return d.object()
	}
	return nil, nil
}

// text reads a string. A token would search a long one byte by byte, a second time.
func (d *Decoder) text() (any, error) {
	quoted, err := d.ReadValue()
	if err != nil {
		return nil, err
	}
	if bytes.IndexByte(quoted, '\\') < 0 {
		return string(quoted[1 : len(quoted)-1]), nil
	}
	unquoted, err := jsontext.AppendUnquote(make([]byte, 0, len(quoted)), quoted)
	return string(unquoted), err
}

func (d *Decoder) list() (any, error) {
	list := []any{}
	for d.PeekKind() != ']' {
		item, err := d.Value()
		if err != nil {
			return nil, err
		}
		list = append(list, item)
	}
	_, err := d.ReadToken()
	return list, err
}

// maxRemembered keeps one huge object from making the small ones after it expensive.
const maxRemembered = 64

func (d *Decoder) object() (any, error) {
	depth := d.StackDepth()
	before := d.names[depth]
	object, names := make(Object, len(before)), before[:0]
	for i := 0; d.PeekKind() != '}'; i++ {
		token, err := d.ReadToken()
		if err != nil {
			return nil, err
		}
		var name string
		if i < len(before) && token.String() == before[i] {
			name = before[i]
		} else {
			name = token.String()
		}
		if i < maxRemembered {
			names = append(names, name)
		}
		if object[name], err = d.Value(); err != nil {
			return nil, err
		}
		if len(object) == i {
			return nil, fmt.Errorf("duplicate name %.100q", name)
		}
	}
	d.names[depth] = names
	_, err := d.ReadToken()
	return object, err
}
