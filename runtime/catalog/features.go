package catalog

import (
	"slices"
	"strings"
)

// AccountRule is how an API names the account that a call acts on.
type AccountRule struct {
	// Fields are the names that hold an account's id, in arguments and in replies.
	Fields []string `json:"fields"`
	// Pattern is what such an id matches.
	Pattern string `json:"pattern,omitzero"`
	// Shared lists the ids that belong to no one account, such as "global".
	Shared []string `json:"shared,omitempty"`
}

// The toolsets that every server has.
const (
	FullToolset    = "full"
	DynamicToolset = "dynamic"
)

// The tools through which the dynamic toolset reaches the others.
const (
	SearchTool   = "search_operations"
	DescribeTool = "describe_operation"
	ReadTool     = "call_read_operation"
	WriteTool    = "call_write_operation"
)

// DynamicTools lists those tools.
var DynamicTools = []string{SearchTool, DescribeTool, ReadTool, WriteTool}

// The other built-in tools.
const (
	StatusTool   = "connection_status"
	FindTool     = "search"
	FetchTool    = "fetch"
	FeedbackTool = "report_feedback"
	QuestionTool = "ask_question"
)

// Toolset is a named choice of tool groups.
type Toolset struct {
	Name   string   `json:"name"`
	Groups []string `json:"groups"`
}

// Builtins are the tools that the runtime adds.
type Builtins struct {
	Status *Status `json:"status,omitzero"`
	// Records are what the search and fetch tools look through.
	Records []Record `json:"records,omitempty"`
	// Feedback offers report_feedback and ask_question, if there is a sink.
	Feedback bool `json:"feedback,omitzero"`
}

// Names lists the built-in tools that a server may have.
func (b *Builtins) Names() []string {
	names := slices.Clone(DynamicTools)
	if b.Status != nil {
		names = append(names, StatusTool)
	}
	if b.Records != nil {
		names = append(names, FindTool, FetchTool)
	}
	if b.Feedback {
		names = append(names, FeedbackTool, QuestionTool)
	}
	return names
}

// Status is what connection_status says about how the server was generated.
type Status struct {
	Pending        int    `json:"pending"`
	APIVersion     string `json:"api_version,omitzero"`
	DocumentSHA256 string `json:"document_sha256,omitzero"`
	// Result is the tool's result, in which a string such as "{user_id}" stands for a fact. Without it, the result has every fact.
	Result JSON `json:"result,omitzero"`
}

// Record is a kind of thing that can be searched for or fetched.
type Record struct {
	Type string `json:"type"`
	// List is the tool that lists them, and Items the member of its result that holds them.
	List  string `json:"list,omitzero"`
	Items string `json:"items,omitzero"`
	// Cursor is the path of the next page's cursor in that result, and After the argument that takes it.
	Cursor string `json:"cursor,omitzero"`
	After  string `json:"after,omitzero"`
	// Titles are the fields to take a title from, best first.
	Titles []string `json:"titles,omitempty"`
	// Get is the tool that fetches one whose id starts with one of Prefixes.
	Get      string   `json:"get,omitzero"`
	Prefixes []string `json:"prefixes,omitempty"`
	// URL is where a person can see one. It may hold {id}.
	URL string `json:"url,omitzero"`
}

// OAuth is where users sign in to the API.
type OAuth struct {
	AuthorizeURL string `json:"authorize_url"`
	TokenURL     string `json:"token_url"`
	UserinfoURL  string `json:"userinfo_url"`
	// Scopes are always asked for. With ToolScopes, so are those of the granted
	// profile's tools, apart from the Ungrantable ones.
	Scopes      []string `json:"scopes,omitempty"`
	ToolScopes  bool     `json:"tool_scopes,omitzero"`
	Ungrantable []string `json:"ungrantable,omitempty"`
	// Principal is what a signed-in user counts as.
	Principal string `json:"principal,omitzero"`
	// Profile is the most that a user can grant, unless the operator sets server.profile.
	Profile Profile `json:"profile,omitzero"`
}

// Lookup is a read whose result is shown in a preview.
type Lookup struct {
	Tool string    `json:"tool"`
	Args []Binding `json:"arguments,omitempty"`
	// Fields are the paths of the result to show.
	Fields []string `json:"fields,omitempty"`
}

// Binding gives one argument the value at a path in others.
type Binding struct {
	Name string `json:"name"`
	From string `json:"from"`
}

// Limit caps what each user can spend through the tools that share its name.
type Limit struct {
	Name string `json:"name"`
	// Amount and Currency are paths in the arguments. Currency may instead start
	// with "context.", for the result of the preview's Lookup.
	Amount   string `json:"amount,omitzero"`
	Currency string `json:"currency,omitzero"`
	// MoreAmounts are the paths of further amounts, such as a tip. Each that a call gives is added to Amount.
	MoreAmounts []string `json:"more_amounts,omitempty"`
	// Caps are tried in order. Of the caps for each user, the first that fits applies, and a call that none
	// fits is refused. The same goes for the server's caps, and for those of each of the caller's groups.
	Caps        []Cap `json:"caps,omitempty"`
	CallsPerDay int   `json:"calls_per_day,omitzero"`
}

// Cap is a ceiling in exact decimals. An empty condition applies to all, and an empty amount is no ceiling.
type Cap struct {
	// Group shares the cap among that group's members, and Server among all callers. Otherwise each user has their own.
	Group     string `json:"group,omitzero"`
	Server    bool   `json:"server,omitzero"`
	Principal string `json:"principal,omitzero"`
	Currency  string `json:"currency,omitzero"`
	PerCall   string `json:"per_call,omitzero"`
	PerDay    string `json:"per_day,omitzero"`
}

// Fits reports whether the cap is one for a call by that principal in that currency.
func (c Cap) Fits(principal, currency string) bool {
	return (c.Principal == "" || c.Principal == principal) && (c.Currency == "" || strings.EqualFold(c.Currency, currency))
}
