package config

import (
	"github.com/mcpgen/mcpgen/generator/internal/source"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

// Principal is a kind of caller.
type Principal struct {
	Name  string   `yaml:"name,required" doc:"Its name, which server.principal takes."`
	Lacks []string `yaml:"lacks" doc:"The scopes that it can never hold. Tools that need one are hidden from it."`
}

// Account is how the API names accounts.
type Account struct {
	Place
	catalog.AccountRule
	Optional bool `yaml:"optional" doc:"Fields that no operation has are not an error."`
}

// Intent is where the reason for a call goes.
type Intent struct {
	Place
	Header  string       `yaml:"header,required" doc:"The header that carries the intent, as JSON in base64url."`
	Payload *source.Node `yaml:"payload" doc:"That JSON, as a mapping of constants and facts. The facts are {intent}, {intent_id}, {length}, {truncated}, {tool} and {call_id}, each in quotes."`
}

// Builtins are the tools that the runtime adds.
type Builtins struct {
	Status       bool         `yaml:"connection_status" doc:"Adds connection_status."`
	StatusResult *source.Node `yaml:"status_result" doc:"The result of connection_status, as a mapping of constants and of facts such as {user_id}, each in quotes. Default: every fact, under its own name."`
	Records      []Record     `yaml:"records" doc:"Adds search and fetch, as ChatGPT expects them, over these kinds of record."`
	Feedback     bool         `yaml:"feedback" doc:"Adds report_feedback and ask_question, when the server has a sink."`
}

// Record is a kind of thing that can be searched for or fetched.
type Record struct {
	Place
	catalog.Record
}

// Search is help for search_operations.
type Search struct {
	Synonyms [][]string `yaml:"synonyms" doc:"Lists of words or phrases that mean the same in this API."`
}

// OAuth is where users sign in.
type OAuth struct {
	Place
	catalog.OAuth
}

// Preview is a read that enriches a preview.
type Preview struct {
	Place
	Tool      string            `yaml:"tool,required" doc:"The read tool."`
	Arguments map[string]string `yaml:"arguments" doc:"Each of its arguments, and the path in the call's that gives it. Default: its required ones, by name."`
	Fields    []string          `yaml:"fields,required" doc:"The paths of its result to show."`
}

// Limit caps spending.
type Limit struct {
	Place
	Name        string `yaml:"name,required" doc:"The budget's name. Limits of one name are counted together."`
	Amount      []Text `yaml:"amount" doc:"The path of the amount in the arguments, or a list of paths. Where a cap applies, a call without the first is refused. The others are added when a call gives them."`
	Ignore      []Text `yaml:"ignore" doc:"The paths of arguments that look like amounts and are not to be counted. A path covers all that is nested in it."`
	Currency    string `yaml:"currency" doc:"The path of the currency, or context.PATH for one of the preview's fields."`
	Caps        []Cap  `yaml:"caps" doc:"The first that fits a call applies, among the user's, among the server's and among each group's. A call that none fits is refused. One with only a principal, and no amounts, exempts it."`
	CallsPerDay int    `yaml:"calls_per_day" doc:"The most calls in any 24 hours: 1 or more."`
}

// Tier says who approves some calls.
type Tier struct {
	Place
	catalog.Tier
}

// Cap is a ceiling on amounts, in the API's own unit.
type Cap struct {
	Place
	catalog.Cap
}
