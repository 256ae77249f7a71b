package record

import (
	"bufio"
	"encoding/csv"
	"io"
	"regexp"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/mcpgen/mcpgen/internal/spell"
)

// Open is an export's outcome for a call that the record has none for yet.
const Open = "open"

// Exporter writes events for people and their tools.
type Exporter interface {
	Write(Event) error
	Flush() error
}

// JSONLines writes each event as one line.
func JSONLines(w io.Writer) Exporter {
	out := bufio.NewWriterSize(w, 1<<16)
	return jsonLines{out, jsontext.NewEncoder(out)}
}

type jsonLines struct {
	out     *bufio.Writer
	encoder *jsontext.Encoder
}

func (j jsonLines) Write(e Event) error { return json.MarshalEncode(j.encoder, &e) }
func (j jsonLines) Flush() error        { return j.out.Flush() }

var columns = []struct {
	name string
	of   func(*Event) string
}{
	{"number", func(e *Event) string { return numberCell(e.Number) }},
	{"at", func(e *Event) string { return timeCell(e.At) }},
	{"kind", func(e *Event) string { return string(e.Kind) }},
	{"tool", func(e *Event) string { return e.Tool }},
	{"summary", func(e *Event) string { return e.Summary }},
	{"amount", func(e *Event) string { return e.Amount }},
	{"currency", func(e *Event) string { return e.Currency }},
	{"requester", func(e *Event) string { return e.Requester.ID }},
	{"requester_name", func(e *Event) string { return e.Requester.Name }},
	{"decided_by", func(e *Event) string { return e.Decision.By.ID }},
	{"decided_by_name", func(e *Event) string { return e.Decision.By.Name }},
	{"how", func(e *Event) string { return string(e.Decision.How) }},
	{"decided_at", func(e *Event) string { return timeCell(e.Decision.At) }},
	{"note", func(e *Event) string { return e.Decision.Note }},
	{"left_out", func(e *Event) string { return e.Decision.StepsLeftOut() }},
	{"outcome", func(e *Event) string { return e.Outcome }},
	{"result_id", func(e *Event) string { return e.ResultID }},
	{"detail", func(e *Event) string { return e.Detail }},
	{"client", func(e *Event) string { return e.Client }},
	{"account", func(e *Event) string { return e.Account }},
	{"environment", func(e *Event) string { return e.Environment }},
	{"method", func(e *Event) string { return e.Request.Method }},
	{"url", func(e *Event) string { return e.Request.URL }},
	{"body", func(e *Event) string { return string(e.Request.Body) }},
	{"policy", func(e *Event) string { return e.Policy }},
	{"call", func(e *Event) string { return numberCell(e.Call) }},
	{"attempt", func(e *Event) string { return e.Attempt }},
	{"approval", func(e *Event) string { return e.Approval }},
	{"upstream_key", func(e *Event) string { return e.UpstreamKey }},
	{"former_key", func(e *Event) string { return e.FormerKey }},
}

// CSV writes a row of names, and then each event as one row.
func CSV(w io.Writer) Exporter {
	t := table{csv.NewWriter(bufio.NewWriterSize(w, 1<<16)), make([]string, len(columns))}
	for i, column := range columns {
		t.row[i] = column.name
	}
	_ = t.out.Write(t.row) // Flush reports it
	return t
}

type table struct {
	out *csv.Writer
	row []string
}

func (t table) Write(e Event) error {
	for i, column := range columns {
		t.row[i] = inert(column.of(&e))
	}
	return t.out.Write(t.row)
}

func (t table) Flush() error {
	t.out.Flush()
	return t.out.Error()
}

// StepsLeftOut lists the numbers in LeftOut, as in "2, 5".
func (d Decision) StepsLeftOut() string {
	numbers := make([]string, len(d.LeftOut))
	for i, number := range d.LeftOut {
		numbers[i] = strconv.Itoa(number)
	}
	return strings.Join(numbers, ", ")
}

func numberCell(n int64) string {
	if n == 0 {
		return ""
	}
	return strconv.FormatInt(n, 10)
}

func timeCell(at time.Time) string {
	if at.IsZero() {
		return ""
	}
	return at.Format(time.RFC3339Nano)
}

const formulaSigns = "=+-@＝＋－＠"

var (
	negativeNumber = regexp.MustCompile(`^-[0-9]+(\.[0-9]+)?$`)
	// A spreadsheet that is set to another separator starts a cell at each of these, whatever the quotes say.
	innerFormula = regexp.MustCompile(`([;\t\r\n][\s"]*)([` + strings.ReplaceAll(formulaSigns, "-", `\-`) + `])`)
)

// inert puts an apostrophe wherever a spreadsheet could see a formula start.
func inert(cell string) string {
	if strings.ContainsAny(cell, ";\t\r\n") {
		cell = innerFormula.ReplaceAllString(cell, "$1'$2")
	}
	skipped := func(r rune) bool { return r == '"' || unicode.IsSpace(r) || spell.IsInvisible(r) }
	first, _ := utf8.DecodeRuneInString(strings.TrimLeftFunc(cell, skipped))
	if strings.ContainsRune(formulaSigns, first) && !negativeNumber.MatchString(cell) {
		return "'" + cell
	}
	return cell
}
