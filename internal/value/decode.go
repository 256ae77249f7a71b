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

// decoder expects each object to be like the one before it at its depth, as the items of a list are.
type decoder struct {
	jsontext.Decoder
	// names holds that object's names, so that they and the map's size need not be made afresh.
	names [MaxDepth + 1][]string
}

var decoders = sync.Pool{New: func() any { return new(decoder) }}

// Decode reads one value. It refuses what two readers could take differently
// (repeated names, invalid UTF-8) and what would exhaust a validator.
func Decode(text []byte) (any, error) {
	d := decoders.Get().(*decoder)
	defer decoders.Put(d)
	d.Reset(bytes.NewBuffer(text), jsontext.AllowDuplicateNames(true)) // the map finds them at no cost
	v, err := d.value()
	if err != nil {
		return nil, err
	}
	if _, err := d.ReadToken(); !errors.Is(err, io.EOF) {
		return nil, errors.New("text follows the JSON value")
	}
	return v, nil
}

func (d *decoder) value() (any, error) {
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
	case '"':
		return token.String(), nil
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

func (d *decoder) list() (any, error) {
	list := []any{}
	for d.PeekKind() != ']' {
		item, err := d.value()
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

func (d *decoder) object() (any, error) {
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
		if object[name], err = d.value(); err != nil {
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
