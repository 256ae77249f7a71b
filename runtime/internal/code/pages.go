package code

import (
	"fmt"
	"net/http"

	"github.com/mcpgen/mcpgen/internal/scan"
	"github.com/mcpgen/mcpgen/internal/value"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/fault"
	"github.com/mcpgen/mcpgen/runtime/internal/result"
	"github.com/mcpgen/mcpgen/runtime/internal/result/page"
)

// pageOf is what api.TOOL.all is told of a page: its items, and then the next page's arguments or what to throw.
func pageOf(tool *catalog.Tool, got result.Result, isFirst bool) ([]byte, error) {
	paging, goesOn := tool.Paging, got.Next.Arguments != nil
	if paging == nil && isFirst && !goesOn && got.Next.Obstacle == "" && got.Head.Headers["Link"] == "" {
		return nil, fault.Invalid("%s is not known to be a paged list; call it without .all, in a loop if it has pages", tool.Name)
	} else if paging == nil {
		paging = new(catalog.Paging) // a Link header pages it, which its document does not say
	}
	items, obstacle := itemsOf(paging, got), got.Next.Obstacle
	if items == nil {
		failure := fault.New(fault.UpstreamError, "%s answered without its list, so the list may be incomplete", tool.Name)
		failure.Details = got.Excerpt()
		return nil, failure
	}
	if status := got.Head.Status; status != 0 && (status != http.StatusPartialContent || !goesOn) {
		obstacle = fmt.Sprintf("This list may be incomplete: a page came with status %d.", status)
	}
	text := append(append(make([]byte, 0, len(items)+512), `{"items":`...), items...)
	if obstacle != "" {
		text = value.AppendString(append(text, `,"obstacle":`...), obstacle)
	} else if goesOn {
		text = value.Append(append(text, `,"next":`...), got.Next.Arguments)
	}
	return append(text, '}'), nil
}

// itemsOf is nil unless the result has a list, or shows that its list is empty. Some APIs report an error with status 200.
func itemsOf(paging *catalog.Paging, got result.Result) []byte {
	if got.MediaType != result.JSON || got.Notice {
		return nil
	}
	if items := page.Items(paging, got.Body); items != nil {
		return items
	}
	if got.Next.Arguments != nil || string(got.Body) == "{}" || string(scan.Find(got.Body, paging.Items)) == "null" {
		return []byte("[]")
	}
	return nil
}
