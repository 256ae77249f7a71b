package main

import (
	"errors"
	"fmt"
	"math"
	"os"
	"runtime"
	"slices"
	"strconv"
	"strings"
)

const (
	docFile, chartFile = "docs/benchmarks.md", "docs/benchmarks.svg"
	beginMark, endMark = "<!-- begin tables -->\n", "<!-- end tables -->"
)

// conditions says what the figures were measured on.
func (l *lab) conditions() string {
	model, err := procField("/proc/cpuinfo", "model name")
	if err != nil {
		model = "an unnamed processor"
	}
	bodies := "follow Whop's schemas"
	if l.mock.invented {
		bodies = "are invented"
	}
	return fmt.Sprintf("Measured on %d cores of %s, %s/%s, %s, with `-rounds %d -d %s`. The mock's bodies %s.\n",
		runtime.NumCPU(), model, runtime.GOOS, runtime.GOARCH, runtime.Version(), l.rounds, l.duration, bodies)
}

// tables gives each entrant's own figures for all rows, or else only for those of the chart.
func tables(rows []*row, inFull bool) string {
	var judged, others, all []string
	for _, r := range rows {
		for _, t := range r.targets {
			if cells := r.judge(t); t.most+t.least > 0 {
				judged = append(judged, line(cells...))
			} else {
				others = append(others, line(cells[:4]...))
			}
		}
		for _, e := range r.entrants {
			if inFull || r.charted {
				all = append(all, r.detail(e))
			}
		}
	}
	return table("Targets", judged, "Path", "Figure", "Beside", "Ratio", "Target", "Result") +
		table("Other paths", others, "Path", "Figure", "Beside", "Ratio") +
		table("Each server", all, "Row", "Of", "Median", "Range", "Note")
}

func table(title string, lines []string, heads ...string) string {
	if len(lines) == 0 {
		return ""
	}
	return "\n### " + title + "\n\n" + line(heads...) + strings.Repeat("|---", len(heads)) + "|\n" + strings.Join(lines, "")
}

func line(cells ...string) string { return "| " + strings.Join(cells, " | ") + " |\n" }

// judge returns the path, the figure, what it is beside, the ratio, the target and the result.
func (r *row) judge(t target) []string {
	path, figure, beside, ratio, result := r.title, "none", "", "", "not judged"
	if t.subject != oursName {
		path += ": " + strings.TrimPrefix(t.subject, oursName+", ")
	}
	bound := "≤ " + strconv.FormatFloat(t.most, 'f', -1, 64)
	if t.least > 0 {
		bound = "≥ " + number(t.least)
	}
	subject, against := r.find(t.subject), r.find(t.against)
	switch {
	case t.against == "":
		bound += " " + r.unit
	case against == nil:
		bound, beside = bound+" × "+t.against, t.against+": no figure"
	default:
		bound, beside = bound+" × "+t.against, against.name+": "+r.figure(against)
	}
	if subject != nil {
		figure = r.figure(subject)
	}
	if subject != nil && (against != nil || t.against == "") {
		value := subject.median().value
		if against != nil {
			value /= against.median().value
			ratio = number(value) + " ×"
		}
		if result = "**missed**"; value >= t.least && (t.most == 0 || value <= t.most) {
			result = "met"
		}
	}
	if t.against == bestPeer && slices.ContainsFunc(r.entrants, func(e *entrant) bool { return e.role == peer && e.err != nil }) {
		result += " (not every peer ran)"
	}
	return []string{path, figure, beside, ratio, bound, result}
}

func (r *row) figure(e *entrant) string { return number(e.median().value) + " " + r.unit }

func (r *row) detail(e *entrant) string {
	if errors.Is(e.err, errSkipped) {
		return line(r.name, e.name, "none", "", e.err.Error())
	}
	if e.err != nil {
		reason, _, _ := strings.Cut(e.err.Error(), "\n") // the rest is in the log
		return line(r.name, e.name, "none", "", fmt.Sprintf("failed: `%.120s`", strings.NewReplacer("|", " ", "`", "'").Replace(reason)))
	}
	values := e.values()
	return line(r.name, e.name, r.figure(e), number(values[0])+" to "+number(values[len(values)-1]), e.median().note)
}

// number has three significant digits, or all of its whole part.
func number(x float64) string {
	if x <= 0 {
		return "0"
	}
	text := strconv.FormatFloat(x, 'f', max(0, 2-int(math.Floor(math.Log10(x)))), 64)
	for i := len(text) - 3; i > 0 && x >= 1000; i -= 3 {
		text = text[:i] + "," + text[i:]
	}
	return text
}

func writeDocs(tables string, rows []*row) error {
	page, err := os.ReadFile(docFile)
	if err != nil {
		return err
	}
	before, rest, _ := strings.Cut(string(page), beginMark)
	_, after, found := strings.Cut(rest, endMark)
	if !found {
		return fmt.Errorf("%s lacks %q or %q", docFile, beginMark, endMark)
	}
	return errors.Join(
		os.WriteFile(docFile, []byte(before+beginMark+tables+endMark+after), 0o644),
		os.WriteFile(chartFile, []byte(chart(rows)), 0o644))
}
