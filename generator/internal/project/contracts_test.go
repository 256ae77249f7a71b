package project_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/mcpgen/mcpgen/generator/internal/project"
	"github.com/mcpgen/mcpgen/internal/test/shared"
)

func libraryAPI(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", "application/json")
	switch r.URL.RequestURI() {
	case "/books?words=sea&pageSize=5":
		_, _ = fmt.Fprint(w, `{"data":{"books":[{"isbn":"9780000000002","title":"The Sea"}]},"meta":{"requestId":"r1"}}`)
	case "/books?words=drift":
		_, _ = fmt.Fprint(w, `{"data":{"books":[{"title":"No ISBN"}]},"meta":{"requestId":"r2"}}`)
	default:
		w.WriteHeader(http.StatusConflict)
		_, _ = fmt.Fprint(w, `{"error":{"code":"closed","message":"the catalogue is closed"},"meta":{"requestId":"r3"}}`)
	}
}

func TestContractsExample(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	check(t, os.CopyFS(dir, os.DirFS(shared.Repository(t, "examples/contracts"))))
	check(t, os.RemoveAll(filepath.Join(dir, "generated")))
	files, project, err := project.Generate(filepath.Join(dir, "mcpgen.yaml"))
	check(t, err)
	if types := string(files["types.go"]); strings.Count(types, "Book struct") != 1 {
		t.Errorf("Book is in two files' $defs, and should be one type:\n%s", types)
	}
	writeModule(t, project, "example.com/library")
	mustGo(t, dir, "build", "-o", "library.exe", "./cmd/library-mcp")

	api := httptest.NewServer(http.HandlerFunc(libraryAPI))
	defer api.Close()
	command := exec.CommandContext(t.Context(), filepath.Join(dir, "library.exe"), "serve", "--backend-url", api.URL)
	session, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(t.Context(), &mcp.CommandTransport{Command: command}, nil)
	check(t, err)
	defer func() { check(t, session.Close()) }()
	for tool, err := range session.Tools(t.Context(), nil) {
		check(t, err)
		if tool.OutputSchema == nil {
			t.Errorf("%s has no outputSchema", tool.Name)
		}
	}
	const late = `"reason":{"kind":"late","dueAt":"2030-01-01T00:00:00+09:00","returnedAt":"2030-01-10T15:00:00Z"}`
	const lost = `"reason":{"kind":"lost","book":{"isbn":"9780000000002","title":""},"replacementCost":9007199254740993.01}`
	for _, c := range []struct{ tool, arguments, structured, failure string }{
		{"find_books", `{"words":"sea","shelf":null,"pageSize":5}`, `{"books":[{"isbn":"9780000000002","title":"The Sea"}]}`, ""},
		{"find_books", `{"words":"drift"}`, "", "missing properties: 'isbn'"},
		{"find_books", `{"words":"shut"}`, "", "409 Conflict: the catalogue is closed"},
		{"find_books", `{"words":"sea","page_size":5}`, "", "unknown argument; did you mean"},
		{"quote_fine", `{"memberId":1,` + late + `,"waived":"0.10"}`, `{"amount":"2.40"}`, ""},
		{"quote_fine", `{"memberId":1,` + lost + `}`, `{"amount":"9007199254740993.01"}`, ""},
		{"quote_fine", `{"memberId":1,"reason":{"kind":"late"}}`, "", "missing properties: 'dueAt', 'returnedAt'"},
	} {
		result, err := session.CallTool(t.Context(), &mcp.CallToolParams{Name: c.tool, Arguments: json.RawMessage(c.arguments)})
		check(t, err)
		structured, _ := json.Marshal(result.StructuredContent)
		text := result.Content[0].(*mcp.TextContent).Text
		if result.IsError != (c.failure != "") || !strings.Contains(text, c.failure) || c.failure == "" && string(structured) != c.structured {
			t.Errorf("%s %s: got %s and %s, want %s%s", c.tool, c.arguments, text, structured, c.structured, c.failure)
		}
	}

	main := filepath.Join(dir, "cmd", "library-mcp", "main.go")
	writeFile(t, main, strings.Replace(readFile(t, main), "func (desk) QuoteFine", "func (desk) Other", 1))
	if out, err := goCommand(t, dir, "build", "./..."); err == nil || !strings.Contains(out, "missing method QuoteFine") {
		t.Errorf("a missing implementation should not compile; got %v\n%s", err, out)
	}
}
