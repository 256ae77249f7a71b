package catalog

import (
	"cmp"
	"fmt"
	"slices"
)

// Tool is one thing that a model can call.
type Tool struct {
	Name string `json:"name"`
	// Aliases are former names. They can be called but are not listed.
	Aliases     []string `json:"aliases,omitempty"`
	Title       string   `json:"title,omitzero"`
	Group       string   `json:"group,omitzero"`
	Description string   `json:"description,omitzero"`
	Safety      Safety   `json:"safety"`
	// Request is nil for a tool that a Go function implements.
	Request *Request `json:"request,omitzero"`
	Args    []Arg    `json:"arguments,omitempty"`
	// Constraint is a schema for the body as a whole, where the arguments'
	// own schemas cannot say everything.
	Constraint JSON    `json:"constraint,omitzero"`
	Output     *Output `json:"output,omitzero"`
	// Secrets are the fields that are hidden for this tool, and NotSecrets those that are shown.
	// Each is a name or the end of a path, at any depth, or a whole path such as $.card.number.
	Secrets    []string `json:"secrets,omitempty"`
	NotSecrets []string `json:"not_secrets,omitempty"`

	// Scopes lists alternatives, each the scopes that a caller needs together.
	Scopes [][]string `json:"scopes,omitempty"`
	// Principals are the kinds of caller that may use the tool. None means all.
	Principals []string `json:"principals,omitempty"`
	// Account is the argument that a bound connection fills in, and
	// AccountPaths every place in the arguments that names an account.
	Account      string   `json:"account,omitzero"`
	AccountPaths []string `json:"account_paths,omitempty"`
	// Owners are the paths in the result at which a record, or each record of a list, names its account.
	Owners []string `json:"owners,omitempty"`
	// OwnerLookups are the reads that show whose records a call names by id alone.
	OwnerLookups []Lookup `json:"owner_lookups,omitempty"`
	// Complete fills in defaults, in the arguments and in the result, as Pydantic does when it writes a model.
	Complete bool `json:"complete,omitzero"`
	// Intent adds the arguments that say why the tool is called.
	Intent bool `json:"intent,omitzero"`
	// Narrowable adds the arguments that choose a part of the result.
	Narrowable bool `json:"narrowable,omitzero"`
	// Resumable adds the argument that reads on in the stored result of a call that cannot be repeated.
	Resumable bool `json:"resumable,omitzero"`
	// Paging is set on a read whose list has pages.
	Paging *Paging `json:"paging,omitzero"`
	// Pinned tools are listed in the dynamic toolset too.
	Pinned bool `json:"pinned,omitzero"`
	// Terms is what search_operations knows the tool by.
	Terms string `json:"-"`
	// Returns is the result's type in TypeScript, or nil. Generated code has it as a constant.
	Returns fmt.Stringer `json:"-"`
	// Suppliers are the reads that search_operations offers with the tool, for the ids that it requires.
	Suppliers []Supplier `json:"-"`
	// Meta is the tool's _meta in tools/list.
	Meta JSON `json:"meta,omitzero"`
}

// Request is the HTTP call behind a tool.
type Request struct {
	Method  string `json:"method"`
	Path    string `json:"path"`
	Backend string `json:"backend,omitzero"`
	// Server replaces the backend's URL, unless the operator has set one.
	Server string `json:"server,omitzero"`
	Accept string `json:"accept,omitzero"`
	// File is set if the document declares the reply as a file, whatever its media type.
	File bool `json:"file,omitzero"`
	// Security lists alternatives, each the names of schemes that go together.
	Security [][]string `json:"security,omitempty"`
	Body     *Body      `json:"body,omitzero"`
	// ReplyHeaders are the headers that the document gives a success, and Redirects the 3xx statuses that it counts as one.
	ReplyHeaders []string `json:"reply_headers,omitempty"`
	Redirects    []int    `json:"redirects,omitempty"`
}

// Encoding is how arguments become a request body.
type Encoding string

// The encodings of a request body.
const (
	EncodingJSON      Encoding = "json"
	EncodingForm      Encoding = "form"
	EncodingMultipart Encoding = "multipart"
	EncodingXML       Encoding = "xml"
	EncodingYAML      Encoding = "yaml"
	EncodingLines     Encoding = "lines" // JSON Lines
	EncodingText      Encoding = "text"
	EncodingBinary    Encoding = "binary"
)

// Body describes a request body.
type Body struct {
	// MediaType is, for a file, a list of the types that it may have, perhaps with wildcards.
	MediaType string   `json:"media_type"`
	Encoding  Encoding `json:"encoding"`
	// XML lays out the elements and attributes of a body in that encoding.
	XML JSON `json:"xml,omitzero"`
	// Always sends an empty object when no argument belongs to the body.
	Always bool `json:"always,omitzero"`
}

// In is the place of an argument in the request.
type In string

// The places of an argument.
const (
	InPath   In = "path"
	InQuery  In = "query"
	InHeader In = "header"
	InCookie In = "cookie"
	InField  In = "field" // one property of the body
	InBody   In = "body"  // the whole body
	InRest   In = "rest"  // the properties of the body that its schema does not name
)

// Style is how a list or object is written outside JSON. The zero Style is
// OpenAPI's default for the place: simple in a path or header, form elsewhere.
type Style string

// The styles. Most are OpenAPI's.
const (
	StyleLabel          Style = "label"
	StyleMatrix         Style = "matrix"
	StyleComma          Style = "comma" // form without explode
	StyleSpaceDelimited Style = "spaceDelimited"
	StylePipeDelimited  Style = "pipeDelimited"
	StyleTabDelimited   Style = "tabDelimited"
	StyleDeepObject     Style = "deepObject"
	StyleBrackets       Style = "brackets" // a[]=1&a[]=2
	StyleJSON           Style = "json"
)

// Arg is one argument of a tool.
type Arg struct {
	Name string `json:"name"`
	In   In     `json:"in,omitzero"`
	// Wire is the API's name for the argument, where it differs.
	Wire     string `json:"wire,omitzero"`
	Required bool   `json:"required,omitzero"`
	Style    Style  `json:"style,omitzero"`
	// Explode applies to paths and headers; elsewhere the style implies it.
	Explode       bool `json:"explode,omitzero"`
	AllowReserved bool `json:"allow_reserved,omitzero"`
	// Segments is the form of a path value that keeps its slashes, such as shelves/*. A * is one segment, and ** is any number.
	Segments string `json:"segments,omitzero"`
	// Loose marks an argument whose schema the project has set aside.
	Loose bool `json:"loose,omitzero"`
	// File marks base64 content that is sent as a file part.
	File bool `json:"file,omitzero"`
	// MediaType is the type of a multipart part.
	MediaType string `json:"media_type,omitzero"`
	// Fixed is the value that the server always sends. Callers cannot see or set the argument.
	Fixed JSON `json:"fixed,omitzero"`
	// Key marks where the API takes its idempotency key. The server sends the key in place of Fixed.
	Key bool `json:"key,omitzero"`
	// Credential names the scheme whose credential a body field carries. The server sends that in place of Fixed.
	Credential string `json:"credential,omitzero"`
	// Schema is what clients are shown, and Detail more of it where Schema had to summarise.
	Schema JSON `json:"schema,omitzero"`
	Detail JSON `json:"-"`
	// Strict is what values are checked against, where Schema says less.
	Strict JSON `json:"strict,omitzero"`
}

// WireName is the name that the API knows the argument by.
func (a *Arg) WireName() string { return cmp.Or(a.Wire, a.Name) }

// Output is the promise that a contract makes about a tool's result.
type Output struct {
	// Unwrap is the member of the reply's envelope that holds the result.
	Unwrap string `json:"unwrap,omitzero"`
	// Schema is what clients are shown. It is empty unless the result is an object.
	Schema JSON `json:"schema,omitzero"`
	// Strict is what the whole reply is checked against.
	Strict JSON `json:"strict,omitzero"`
}

// Operation is "METHOD /path", or the name of a tool that has no request.
func (t *Tool) Operation() string {
	if t.Request == nil {
		return t.Name
	}
	return t.Request.Method + " " + t.Request.Path
}

// Arg finds an argument that callers may set.
func (t *Tool) Arg(name string) *Arg {
	for i := range t.Args {
		if arg := &t.Args[i]; arg.Name == name && arg.Fixed == "" {
			return arg
		}
	}
	return nil
}

// TakesKey reports whether the tool's request carries an idempotency key.
func (t *Tool) TakesKey() bool {
	return t.Safety.Keyed() || slices.ContainsFunc(t.Args, func(arg Arg) bool { return arg.Key })
}
