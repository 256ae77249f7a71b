package main

import (
	"cmp"
	"fmt"
	"html"
	"slices"
	"strings"
)

const (
	panelWidth, panelHeight = 440, 185
	labelWidth, barWidth    = 195, 165
	barPitch                = 20
)

var barColours = map[role]string{ours: "#0969da", peer: "#8c959f", reference: "#d0d7de"}

// chart draws a panel of bars for each charted row, two abreast. The white ground keeps it legible on a dark page.
func chart(rows []*row) string {
	var panels []string
	for _, r := range rows {
		if n := len(panels); r.charted {
			panels = append(panels, fmt.Sprintf("<g transform=\"translate(%d %d)\">\n%s</g>\n", n%2*panelWidth, n/2*panelHeight, panel(r)))
		}
	}
	return fmt.Sprintf(`<svg xmlns="http://www.w3.org/2000/svg" width="%[1]d" height="%[2]d" viewBox="0 0 %[1]d %[2]d" font-family="sans-serif" font-size="12" fill="#1f2328">
<title>mcpgen beside its peers. Shorter bars are better.</title>
<rect width="100%%" height="100%%" fill="#fff"/>
%[3]s</svg>
`, 2*panelWidth, (len(panels)+1)/2*panelHeight, strings.Join(panels, ""))
}

func panel(r *row) string {
	entrants := slices.DeleteFunc(slices.Clone(r.entrants), func(e *entrant) bool { return e.err != nil })
	slices.SortFunc(entrants, func(a, b *entrant) int { return cmp.Compare(a.median().value, b.median().value) })
	var svg strings.Builder
	fmt.Fprintf(&svg, "<text x=\"12\" y=\"24\" font-size=\"13\" font-weight=\"bold\">%s (lower is better)</text>\n", html.EscapeString(r.title))
	for i, e := range entrants {
		y, weight := 36+i*barPitch, "normal"
		if e.role == ours {
			weight = "bold"
		}
		width := max(1, barWidth*e.median().value/entrants[len(entrants)-1].median().value)
		fmt.Fprintf(&svg, `<g font-weight="%s"><text x="%d" y="%d" text-anchor="end">%s</text>`, weight, labelWidth-6, y+11, html.EscapeString(e.name))
		fmt.Fprintf(&svg, `<rect x="%d" y="%d" width="%.1f" height="14" fill="%s"/>`, labelWidth, y, width, barColours[e.role])
		fmt.Fprintf(&svg, "<text x=\"%.1f\" y=\"%d\">%s</text></g>\n", labelWidth+width+5, y+11, r.figure(e))
	}
	return svg.String()
}
