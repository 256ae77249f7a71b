package paging

import (
	"slices"
	"strings"

	"github.com/mcpgen/mcpgen/internal/spell"
)

// names are folded, best first. One may include the names of the objects around it, as pagenumber does for page.number.
type names []string

func list(text string) names { return strings.Fields(text) }

var (
	cursorArguments = list(`pagetoken nextpagetoken nexttoken cursor startcursor nextcursor pagecursor aftercursor continuationtoken continuation continue
		paginationtoken paginationkey skiptoken marker bookmark scrollid exclusivestartkey startkey nextpage next`)
	afterArguments  = list(`startingafter after afterid startafter pageafter sinceid lastid`)
	beforeArguments = list(`endingbefore before beforeid endbefore pagebefore`)
	offsetArguments = list(`offset pageoffset skip startat startindex`)
	pageArguments   = list(`page pagenumber pagenum pageno pageindex currentpage`)
	sizeArguments   = list(`limit perpage pagesize pagelimit maxresults first top size count take`)

	nextURLs = list(`nextpageuri nextpageurl nextpagelink nextpagepath odatanextlink nextlink nexturl nexturi nexthref nextrecordsurl
		linksnexthref linksnexturl linksnext linkspagesnext`)
	nextCursors = list(`nextpagetoken nextcursor nextpagecursor endcursor nexttoken nextcontinuationtoken continuationtoken nextmarker nextoffset nextpage nextkey
		lastevaluatedkey aftercursor cursorsafter nextafter nextstartingafter next`)
	moreFlags  = list(`hasnextpage hasmore hasnext hasmoreresults moreresults istruncated more`)
	totals     = list(`totalcount totalentries totalitems totalresults totalrecords totalelements totalsize odatacount total`)
	pageCounts = list(`totalpages pagecount numpages lastpage pages`)

	listNames = list(`data items results records value entries edges nodes hits`)
	sideLists = list(`errors warnings links included messages`)
)

// rank is the place of a field among the names, or -1.
func (n names) rank(f Field) int {
	if i := slices.Index(n, f.qualified); i >= 0 {
		return i
	}
	return slices.Index(n, spell.Fold(f.Name))
}

func (n names) has(f Field) bool { return n.rank(f) >= 0 }
