package wire

import (
	"slices"

	"github.com/mcpgen/mcpgen/internal/value"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

// WithCredentials returns a copy of the request whose body has the credentials in place of their placeholders.
// A field is left out if its scheme has none. The copy is only for sending: previews and records use the original.
func (r *Request) WithCredentials(secretOf func(scheme string) string) (*Request, error) {
	if !slices.ContainsFunc(r.Tool.Args, func(arg catalog.Arg) bool { return arg.Credential != "" }) {
		return r, nil
	}
	tool, filled := *r.Tool, *r
	tool.Args = slices.Clone(tool.Args)
	for i := range tool.Args {
		arg := &tool.Args[i]
		if arg.Credential == "" {
			continue
		}
		arg.Fixed = catalog.Omitted
		if secret := secretOf(arg.Credential); secret != "" {
			arg.Fixed = catalog.JSON(value.AppendString(nil, secret))
		}
	}
	filled.Tool, filled.Header, filled.Body = &tool, r.Header.Clone(), nil
	return &filled, filled.setBody(r.args)
}
