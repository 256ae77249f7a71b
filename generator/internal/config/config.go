// Package config is mcpgen.yaml. Its keys are its grammar and its
// reference: the decoder, the JSON Schema and the manual all come from them.
package config

import (
	"cmp"
	"path/filepath"
	"strings"

	"github.com/mcpgen/mcpgen/generator/internal/input"
	"github.com/mcpgen/mcpgen/generator/internal/problem"
	"github.com/mcpgen/mcpgen/generator/internal/source"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

const (
	// FileName is the usual name of the file.
	FileName = "mcpgen.yaml"
	// Version is the version of the format.
	Version = 1
	// NoKeyField as a rule's key_field says that no field or parameter carries the key.
	NoKeyField = "none"
	// NoCredential in an override's credentials says that a field is an ordinary argument.
	NoCredential = "none"
	// ContextPrefix starts a path that is among the preview's fields, and not in the arguments.
	ContextPrefix = "context."
)

// Config is one server's project.
type Config struct {
	Place
	// Dir is the folder that paths are relative to.
	Dir string
	// Inputs, if set, is told of each file and folder before a stage reads it.
	Inputs input.Log

	Version      int    `yaml:"version,required" doc:"The version of this format: 1."`
	Name         string `yaml:"name,required" doc:"The server's name. Its command is NAME-mcp and its variables start with NAME_MCP_."`
	Title        string `yaml:"title" doc:"A name for people. Default: the document's title."`
	Instructions string `yaml:"instructions" doc:"What the server tells a model when it connects, before the generated safety rules."`
	Output       string `yaml:"output" doc:"The folder of the generated package. Default: generated/NAME."`
	Package      string `yaml:"package" doc:"The generated package's name. Default: from NAME."`
	Runtime      string `yaml:"runtime" doc:"A folder in which to keep a copy of the runtime, for a module that replaces mcpgen with it."`

	Sources    []Source   `yaml:"sources" doc:"The OpenAPI documents."`
	Contracts  Contracts  `yaml:"contracts" doc:"A folder of JSON Schema files."`
	Tools      []Tool     `yaml:"tools" doc:"Tools whose arguments and results are contract files."`
	References References `yaml:"references" doc:"Where $ref may lead, besides this folder and each document's own."`

	Include       []Selection       `yaml:"include" doc:"If given, only operations that match one of these become tools."`
	Exclude       []Exclusion       `yaml:"exclude" doc:"Operations that never become tools."`
	Policy        []Rule            `yaml:"policy" doc:"The safety rules. The first that matches an operation decides."`
	Naming        Naming            `yaml:"naming" doc:"How tools are named."`
	Overrides     []Override        `yaml:"overrides" doc:"Changes to single tools. Every one that matches applies, in order."`
	Redact        catalog.Redaction `yaml:"redact" doc:"Changes to the field names that are redacted."`
	Replays       []Selection       `yaml:"replays" doc:"The operations on which the API itself runs an idempotency key at most once, as if their rules said replays."`
	ReplayMinutes int               `yaml:"replay_minutes" doc:"How long the API remembers a key on the operations in replays: from 1 to 1440. Default: 30."`
	Units         catalog.Units     `yaml:"units" enum:"minor major" doc:"How the API counts money: minor if 15000 is 150 dollars, major if 150.00 is. A field whose name or description says otherwise keeps its own units."`
	Principals    []Principal       `yaml:"principals" doc:"The kinds of caller that the API tells apart. The first is the default."`
	Account       Account           `yaml:"account" doc:"How the API names the account that a call acts on, so that a server can be bound to one."`
	Intent        Intent            `yaml:"intent" doc:"Makes every tool take intent and intent_id, which go to the API in a header."`
	CallHeaders   map[string]string `yaml:"call_headers" doc:"Headers about each call. Values may hold {tool}, {version}, {profile}, {transport}, {client} and {header:Name}."`
	Builtins      Builtins          `yaml:"builtins" doc:"Tools that the runtime adds."`
	ToolBudget    int               `yaml:"tool_budget" doc:"The bytes of schema past which a tool's deep fields are summarised, for describe_operation to give. Default: 24000."`
	Toolsets      map[string][]Text `yaml:"toolsets" doc:"Named lists of tool groups, chosen with --toolset NAME or at /mcp/NAME."`
	Guides        Text              `yaml:"guides" doc:"A folder of Markdown files, which the server offers as prompts and resources, and through search."`
	Search        Search            `yaml:"search" doc:"Help for search_operations."`
	Server        Server            `yaml:"server" doc:"The defaults of the generated server."`
}

// Source is one OpenAPI document.
type Source struct {
	Place
	Path            string            `yaml:"path" doc:"The document's file: JSON or YAML, perhaps gzipped."`
	URL             string            `yaml:"url" doc:"The document's URL, in place of a path."`
	SHA256          string            `yaml:"sha256" doc:"The digest of what the URL holds. mcpgen update sets it."`
	Python          string            `yaml:"python" doc:"The FastAPI app that mcpgen update exports to path, such as shop.main:app."`
	Overlays        []Text            `yaml:"overlays" doc:"OpenAPI Overlay files, applied in order."`
	Owned           bool              `yaml:"owned" doc:"You write this document, so its x-mcp-effect and x-mcp-risks count as reviewed rules."`
	Prefix          string            `yaml:"prefix" doc:"Put before the name of each tool from this document."`
	Backend         string            `yaml:"backend" doc:"Gives this document a backend of that name, with its own URL and credentials."`
	Server          string            `yaml:"server" doc:"The API's base URL, in place of the document's."`
	ServerVariables map[string]string `yaml:"server_variables" doc:"Values for the variables in the document's server URLs."`
	Auth            Auth              `yaml:"auth" doc:"How the credential is sent with every request, in place of what the document says."`
	Headers         map[string]string `yaml:"headers" doc:"Headers to send with every request. Never a secret."`
	HeadersFrom     map[string]string `yaml:"headers_from" doc:"Headers whose values the document gives, each at a JSON pointer such as /info/version. Where it has none, headers applies."`
	QueryArrays     catalog.Style     `yaml:"query_arrays" enum:"brackets comma" doc:"Writes every list in a query as a[]=1&a[]=2, or as a=1,2, whatever the document says."`
}

// Auth is a security scheme.
type Auth struct {
	Place
	Type   catalog.Auth `yaml:"type,required" enum:"bearer basic key" doc:"The kind of credential."`
	In     catalog.In   `yaml:"in" enum:"header query cookie" doc:"Where a key goes."`
	Name   string       `yaml:"name" doc:"The name that a key goes under."`
	Prefix string       `yaml:"prefix" doc:"A word that goes before a key in its header, such as Token."`
}

// Contracts is a folder of JSON Schema files.
type Contracts struct {
	Place
	Path     string `yaml:"path,required" doc:"The folder."`
	Python   string `yaml:"python" doc:"The file of Pydantic models that mcpgen update exports to the folder, such as models.py."`
	Manifest string `yaml:"manifest" doc:"A JSON file of SHA-256 digests, which the files must match."`
	Envelope string `yaml:"envelope" doc:"The member of a reply's envelope that holds the result, such as data."`
	Complete bool   `yaml:"complete" doc:"Fills in defaults, in requests and results, as Pydantic does when it writes a model."`
	Server   string `yaml:"server" doc:"The API's base URL, when there is no document."`
	Auth     Auth   `yaml:"auth" doc:"How the credential is sent, when there is no document. Default: bearer."`
}

// Tool is a tool defined by contract files.
type Tool struct {
	Place
	Name        string `yaml:"name,required" doc:"The tool's name, which rules can match."`
	Title       string `yaml:"title" doc:"A name for people."`
	Description string `yaml:"description" doc:"What the tool does. Default: the operation's or the input's description."`
	Group       string `yaml:"group" doc:"The tool's tag."`
	Input       string `yaml:"input" doc:"The schema of the arguments, within the contracts folder; FILE#/$defs/Name also works."`
	Output      string `yaml:"output" doc:"The schema of the reply. Replies are held to it."`
	HTTP        string `yaml:"http" doc:"METHOD /path. If a document has that operation, the tool takes its place."`
	Function    bool   `yaml:"function" doc:"In place of http: you implement the tool in Go."`
}

// References widens where $ref may lead.
type References struct {
	Folders []string `yaml:"folders" doc:"Further folders."`
	URLs    []Pin    `yaml:"urls" doc:"Files on the network."`
}

// Pin is a URL and what it must hold.
type Pin struct {
	Place
	URL    string `yaml:"url,required" doc:"The URL, without a fragment."`
	SHA256 string `yaml:"sha256" doc:"The digest of what it holds. mcpgen update sets it."`
}

// Selection chooses operations: those that meet every condition given.
type Selection struct {
	Place
	Operations []Text `yaml:"operations" doc:"Each is METHOD /path, an operationId with or without its source's prefix, or the name of a contract tool."`
	Paths      []Text `yaml:"paths" doc:"Path patterns: * stands for part of a segment, and ** for any segments."`
	Tags       []Text `yaml:"tags" doc:"Tags, in any case."`
	Methods    []Text `yaml:"methods" doc:"HTTP methods."`
	Extensions []Text `yaml:"extensions" doc:"Each is x-name, or x-name=value."`
	Sources    []Text `yaml:"sources" doc:"Each is a source's path, url or backend. It tells apart documents that share a route."`
	Optional   bool   `yaml:"optional" doc:"Entries that match nothing are not an error."`
}

// Exclusion keeps operations from becoming tools.
type Exclusion struct {
	Selection
	Reason string `yaml:"reason,required" doc:"Why these are left out, which shows in surface/."`
	Owner  string `yaml:"owner" doc:"Who decided."`
}

// Rule gives operations their safety.
type Rule struct {
	Selection
	Effect          catalog.Effect      `yaml:"effect" enum:"read write destructive" doc:"Default: read for GET, destructive for DELETE, else write."`
	Risks           []catalog.Risk      `yaml:"risks" enum:"money-movement financial credential publication" doc:"The kinds of harm that a call can do."`
	Consequential   *bool               `yaml:"consequential" doc:"Calls are previewed, and run only when confirmed. Default: as effect and risks imply."`
	Idempotency     catalog.Idempotency `yaml:"idempotency" enum:"none supported required" doc:"Whether calls take a key. Default: required for money-movement, else none."`
	KeyHeader       string              `yaml:"key_header" doc:"The header that carries the key to the API. Default: the one that the operation declares, else Idempotency-Key."`
	KeyField        string              `yaml:"key_field" doc:"The body field or query parameter that carries the key to the API, or none. The server fills it in. Default: one with a name like idempotency_key."`
	Replays         bool                `yaml:"replays" doc:"The API itself runs a key at most once, so a call whose outcome is unknown may be repeated."`
	ReplayMinutes   int                 `yaml:"replay_minutes" doc:"With replays, how long the API remembers a key: from 1 to 1440. Default: 30."`
	SameAction      []Text              `yaml:"same_action" doc:"The paths of the arguments that tell one action from another, so that a preview can warn of a repeat. Default: those that name a target or an amount."`
	Reveal          []string            `yaml:"reveal" doc:"Secret fields that the tool exists to return. They are shown once and never stored."`
	PersonOnly      *bool               `yaml:"person_only" doc:"true: a person approves, whatever the operator's settings. false, with a reason: the model may confirm. Default: money and credentials need a person."`
	Tiers           []Tier              `yaml:"tiers" doc:"Who approves which calls. The first tier that fits a call applies. A call that none fits is approved as if there were no tiers."`
	Summary         string              `yaml:"summary" doc:"The sentence that a person is shown. {PATH} is an argument, and {context.PATH} one of the preview's fields."`
	Units           catalog.Units       `yaml:"units" enum:"minor major" doc:"How these operations count money, whatever the document or the project says."`
	Profile         catalog.Profile     `yaml:"profile" enum:"read_only standard admin" doc:"The lowest profile that may use the tools. Default: as effect and risks imply."`
	Preview         Preview             `yaml:"preview" doc:"A read whose result is shown in the preview."`
	Limit           Limit               `yaml:"limit" doc:"What may be spent through these operations together, and where a call's amount is."`
	AcceptArguments []string            `yaml:"accept_arguments" doc:"The paths of new arguments that look risky and are not. An operation that gains such an argument is pending review until it is listed here, or the rule has the risk."`
	Reason          string              `yaml:"reason" doc:"Why. Needed for a gate weaker than effect and risks imply."`
}

// WantsPerson reports whether the rule says person_only: true.
func (r *Rule) WantsPerson() bool { return r.PersonOnly != nil && *r.PersonOnly }

// DropsPerson reports whether the rule says person_only: false.
func (r *Rule) DropsPerson() bool { return r.PersonOnly != nil && !*r.PersonOnly }

// Naming is how tools are named.
type Naming struct {
	Style  string `yaml:"style" enum:"operation_id resource_action" doc:"The operationId in snake_case (the default), or TAG_ACTION from the tag and the path."`
	Prefix string `yaml:"prefix" doc:"Put before every name that is not given outright."`
}

// Override changes tools.
type Override struct {
	Selection
	Name        string                  `yaml:"name" doc:"The tool's name."`
	Action      string                  `yaml:"action" doc:"The part of the name after the group, in the resource_action style."`
	Aliases     []string                `yaml:"aliases" doc:"Former names, which can still be called."`
	Title       string                  `yaml:"title" doc:"A name for people."`
	Description string                  `yaml:"description" doc:"What a model is told about the tool."`
	Hide        []Text                  `yaml:"hide" doc:"Optional arguments that are neither shown nor sent."`
	Fixed       map[string]*source.Node `yaml:"fixed" doc:"Arguments that are not shown, and the values that are always sent."`
	Credentials map[string]string       `yaml:"credentials" doc:"Body fields that carry the API's own credential, each with the name of its security scheme, or none. The server fills them in."`
	Loose       []Text                  `yaml:"loose" doc:"Arguments about which the document is wrong. Each takes any value, and is optional unless it is in the path."`
	Segments    []Text                  `yaml:"segments" doc:"Path arguments whose slashes are sent as they are, and not as %2F."`
	Foreign     []Text                  `yaml:"foreign" doc:"The paths of arguments that may name another account's record, so that a bound server does not check their owner."`
	Redact      []Text                  `yaml:"redact" doc:"Names or paths of further fields to redact for these tools."`
	Keep        []Text                  `yaml:"keep" doc:"Names or paths of fields that are not secret for these tools."`
	Group       string                  `yaml:"group" doc:"The tool's group, in place of its first tag."`
	Principals  []Text                  `yaml:"principals" doc:"Narrows who may use the tool."`
	Pinned      bool                    `yaml:"pinned" doc:"Lists the tool in the dynamic toolset too."`
	Paging      Paging                  `yaml:"paging" doc:"How the list is paged, in place of what mcpgen recognises."`
	MediaType   string                  `yaml:"media_type" doc:"Which of the operation's request media types to use. Default: multipart if it has a file, else JSON, then form."`
	Example     *source.Node            `yaml:"example" doc:"The arguments of the golden test, where valid ones cannot be made up."`
}

// Server holds the generated server's defaults.
type Server struct {
	Place
	Version string `yaml:"version" doc:"The version that the server reports. Default: 0.1.0."`
	catalog.Defaults
	Check      Text  `yaml:"check" doc:"A read tool without required arguments, which backend check calls."`
	PublicList bool  `yaml:"public_list" doc:"Every caller gets the same tools, so shared caches may keep the list."`
	OAuth      OAuth `yaml:"oauth" doc:"Where users sign in to the API, for server.auth.mode = oauth."`
}

// Place records where a mapping and its keys are written.
type Place struct{ node *source.Node }

// Given reports whether the mapping is in the file.
func (p Place) Given() bool { return p.node != nil }

// Has reports whether the mapping gives the key, even as a zero.
func (p Place) Has(key string) bool { return p.node.Get(key) != nil }

// Pos is where the mapping starts.
func (p Place) Pos() problem.Pos { return p.At("") }

// At is where one of its keys is, or else where it starts.
func (p Place) At(key string) problem.Pos {
	if p.node == nil {
		return problem.Pos{}
	}
	return cmp.Or(p.node.Get(key), p.node).Pos()
}

// Text is a string and where it is written.
type Text struct {
	Value string
	Pos   problem.Pos
}

// Values returns the strings alone.
func Values(texts []Text) (values []string) {
	for _, text := range texts {
		values = append(values, text.Value)
	}
	return values
}

// Path resolves a path that the file gives.
func (c *Config) Path(path string) string {
	if filepath.IsAbs(path) || source.IsURL(path) {
		return path
	}
	return filepath.Join(c.Dir, filepath.FromSlash(strings.ReplaceAll(path, `\`, "/")))
}
