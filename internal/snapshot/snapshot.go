// Package snapshot is the format of the files in surface/. The generator writes
// them, and the golden tests hold the compiled server to them.
package snapshot

import (
	"fmt"
	"io/fs"
	"net/http"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/mcpgen/mcpgen/runtime/catalog"
)

// Version is the version of the format.
const Version = 1

// The places of the files within surface/.
const (
	ServerFile = "server.json"
	IndexFile  = "index.tsv"
	// DecisionsFile is missing from what the first release wrote, and CodeFile where there is no hand-written code.
	DecisionsFile = "decisions.json"
	CodeFile      = "code.tsv"
	ToolsDir      = "tools"
	SchemasDir    = "schemas"
	GuidesDir     = "guides"
)

// GuideFile is the file that holds a guide's text.
func GuideFile(name string) string { return GuidesDir + "/" + name + ".md" }

// Server is the file that holds all but the tools and schemas.
type Server struct {
	Format int             `json:"format"`
	Server catalog.Catalog `json:"server"`
}

// Tool is one tool's file.
type Tool struct {
	// Listed is the tool's entry in tools/list.
	Listed catalog.JSON `json:"listed"`
	// Plan is the rest of the tool, without what Listed already shows.
	Plan catalog.Tool `json:"plan"`
	// Result is the schema of a successful reply, as the document gives it.
	Result  catalog.JSON `json:"result,omitzero"`
	Example *Example     `json:"example,omitzero"`
	// Notes say what of the document the tool does not offer.
	Notes []string `json:"notes,omitempty"`
}

// Example is a valid call and the request that it causes.
type Example struct {
	Arguments catalog.JSON `json:"arguments"`
	Request   *Request     `json:"request,omitzero"`
}

// Request is an HTTP request without the backend's address and credentials.
type Request struct {
	Line    string   `json:"line"`
	Headers []string `json:"headers,omitempty"`
	Body    string   `json:"body,omitzero"`
}

// Of returns a tool's file, as far as the catalog decides it.
func Of(t *catalog.Tool) Tool {
	plan := *t
	plan.Title, plan.Description, plan.Args = "", "", slices.Clone(t.Args)
	for i := range plan.Args {
		plan.Args[i].Schema = ""
	}
	if t.Output != nil {
		plan.Output = &catalog.Output{Unwrap: t.Output.Unwrap, Strict: t.Output.Strict}
	}
	return Tool{Listed: catalog.JSON(t.AppendListing(nil)), Plan: plan}
}

// Record writes down a request.
func Record(method, target string, header http.Header, body []byte) *Request {
	r := &Request{Line: method + " " + target, Body: string(body)}
	if !utf8.Valid(body) {
		r.Body = fmt.Sprintf("%q", body)
	}
	for name, values := range header {
		r.Headers = append(r.Headers, name+": "+strings.Join(values, ", "))
	}
	slices.Sort(r.Headers)
	return r
}

// Marshal returns the bytes of a file.
func Marshal(v any) ([]byte, error) {
	text, err := json.Marshal(v, jsontext.WithIndent("  "), json.Deterministic(true))
	return append(text, '\n'), err
}

// Read decodes one file.
func Read(surface fs.FS, name string, into any) error {
	text, err := fs.ReadFile(surface, name)
	if err != nil {
		return err
	}
	compact := jsontext.Value(text)
	err = compact.Compact()
	if err == nil {
		err = json.Unmarshal(compact, into)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}
