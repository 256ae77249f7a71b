package catalog

import (
	"maps"

	"github.com/mcpgen/mcpgen/internal/value"
)

// Omitted as an argument's Fixed value hides the argument and sends nothing for it.
const Omitted JSON = "null"

// KeyPlaceholder is the Fixed value of a Key argument. It has the shape of the keys that the server sends.
const KeyPlaceholder JSON = `"00000000-0000-4000-8000-000000000000"`

// Value is what a call with these arguments sends for a.
func (a *Arg) Value(args value.Object) (v any, present bool) {
	if a.Fixed == "" {
		v, present = args[a.Name]
		return v, present
	}
	v, _ = value.Decode([]byte(a.Fixed)) // the generator wrote it
	return v, v != nil
}

// Body gathers the arguments that belong to the request body.
func (t *Tool) Body(args value.Object) (body any, present bool) {
	var fields value.Object
	for i := range t.Args {
		arg := &t.Args[i]
		if arg.In != InBody && arg.In != InField && arg.In != InRest {
			continue
		}
		v, given := arg.Value(args)
		switch {
		case !given:
			continue
		case arg.In == InBody:
			return v, true
		case fields == nil:
			fields = value.Object{}
		}
		if arg.In == InField {
			fields[arg.WireName()] = v
		} else if rest, ok := v.(value.Object); ok {
			maps.Copy(fields, rest)
		}
	}
	if fields == nil && (t.Request == nil || t.Request.Body != nil && t.Request.Body.Always) {
		fields = value.Object{}
	}
	return fields, fields != nil
}
