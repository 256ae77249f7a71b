package contract

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestInspectPairsModelsByName(t *testing.T) {
	folder := t.TempDir()
	for name, description := range map[string]string{
		"book": "", "book-create": "Add a book.\n\nPOST /books.", "book-query": "Like GET /books, but local.",
		"shelf": "", "shelf-out": "", "shelf-update": "PATCH /shelves/{id}",
		"ping-request": "GET /?verbose=1", "ping-response": "", "audit-result": "",
	} {
		text := fmt.Sprintf(`{"type": "object", "description": %q}`, description)
		if err := os.WriteFile(filepath.Join(folder, name+".json"), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	survey, err := Inspect(folder, nil)
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, tool := range survey.Tools {
		got = append(got, fmt.Sprintf("%s|%s|%v|%s", tool.Name, tool.HTTP, tool.Function, tool.Output))
	}
	want := []string{
		"create_book|POST /books|false|book.json", "book||true|", "ping|GET /|false|ping-response.json",
		"update_shelf|PATCH /shelves/{id}|false|shelf-out.json",
	}
	if !slices.Equal(got, want) || !slices.Equal(survey.Unused, []string{"audit-result.json", "shelf.json"}) {
		t.Errorf("got\n%s\nand unused %v", strings.Join(got, "\n"), survey.Unused)
	}
}
