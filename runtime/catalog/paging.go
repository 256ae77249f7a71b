package catalog

// PagedBy is how a list says where its next page starts.
type PagedBy string

// The styles of paging.
const (
	PagedByCursor PagedBy = "cursor" // a value in the result goes back in an argument
	PagedByLast   PagedBy = "last"   // the last item's id goes back in an argument
	PagedByRange  PagedBy = "range"  // ids are numbers, and two arguments bound them
	PagedByOffset PagedBy = "offset" // an argument counts items
	PagedByPage   PagedBy = "page"   // an argument counts pages
	PagedByURL    PagedBy = "url"    // the result has the next page's URL
	PagedByLink   PagedBy = "link"   // the Link header has it
)

// Paging is how a read gets its next page. Paths are dotted.
type Paging struct {
	Style PagedBy `json:"style"`
	// Argument is the path of the argument that moves on. A URL names its own.
	Argument string `json:"argument,omitzero"`
	// Before is the argument that pages the other way.
	Before string `json:"before,omitzero"`
	// Items is the path of the list. Without it, the list is the result or the result's largest list.
	Items string `json:"items,omitzero"`
	// Next is the path of the cursor or the URL in the result, or of the id in an item.
	Next string `json:"next,omitzero"`
	// More, Total and Pages are the paths at which the result says whether there is more, how many items, and how many pages.
	More  string `json:"more,omitzero"`
	Total string `json:"total,omitzero"`
	Pages string `json:"pages,omitzero"`
	// Size is the argument for a page's size, where the API honours every valid value. A shorter page is then the last.
	Size string `json:"size,omitzero"`
	// First is the number of the first page, or the offset of the first item.
	First int `json:"first,omitzero"`
}
