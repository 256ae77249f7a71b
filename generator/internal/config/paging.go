package config

import "github.com/mcpgen/mcpgen/runtime/catalog"

// noPaging as a style says that an operation is not paged.
const noPaging = "none"

// Paging says how a list is paged, in place of what mcpgen recognises.
type Paging struct {
	Place
	Style    catalog.PagedBy `yaml:"style,required" enum:"cursor last range offset page url link none" doc:"How the list says where its next page starts."`
	Argument string          `yaml:"argument" doc:"The path of the argument that takes the cursor, the id, the offset or the page number."`
	Before   string          `yaml:"before" doc:"The argument that pages the other way."`
	Items    string          `yaml:"items" doc:"The path of the list in the result. Default: the result itself, or its largest list."`
	Next     string          `yaml:"next" doc:"The path of the cursor or the URL in the result. For last and range, the path of the id in an item."`
	More     string          `yaml:"more" doc:"The path of a flag that is true while there are more pages."`
	Total    string          `yaml:"total" doc:"The path of the number of items in the whole list."`
	Pages    string          `yaml:"pages" doc:"The path of the number of pages."`
	Size     string          `yaml:"size" doc:"The argument for a page's size, if a shorter page is always the last."`
	First    int             `yaml:"first" doc:"The number of the first page, or the offset of the first item. Default: 1 for page, 0 for offset."`
}

// Plan is the paging as the catalog has it, or nil for none.
func (p Paging) Plan() *catalog.Paging {
	if p.Style == noPaging {
		return nil
	}
	if p.Style == catalog.PagedByPage && !p.Has("first") {
		p.First = 1
	}
	return &catalog.Paging{
		Style: p.Style, Argument: p.Argument, Before: p.Before, Items: p.Items, Next: p.Next,
		More: p.More, Total: p.Total, Pages: p.Pages, Size: p.Size, First: p.First,
	}
}

func (p Paging) check(d *decoder) {
	needs := map[catalog.PagedBy][]string{
		catalog.PagedByCursor: {"argument", "next"}, catalog.PagedByLast: {"argument", "next"}, catalog.PagedByRange: {"argument", "before", "next"},
		catalog.PagedByOffset: {"argument"}, catalog.PagedByPage: {"argument"}, catalog.PagedByURL: {"next"},
	}
	given := map[string]string{"argument": p.Argument, "before": p.Before, "next": p.Next}
	for _, key := range needs[p.Style] {
		d.require(given[key] != "", p.At("style"), "paging of the style %s needs %s; add it", p.Style, key)
	}
}
