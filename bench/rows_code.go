package main

import (
	"bytes"
	"fmt"
	"regexp"
	"strconv"
	"sync"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

const (
	// The mock has summedPages pages of summedPerPage payments for this company, each of 6.25.
	summedCompany              = "biz_summed"
	summedPages, summedPerPage = 100, 100
	wantedSum                  = "62500"

	sumInJavaScript = `let sum = Decimal(0);
for await (const payment of api.list_payment.all({company_id: "` + summedCompany + `", first: 100})) sum = sum.plus(payment.total);
return sum;`
	sumInPython = `total, args = 0, {"company_id": "` + summedCompany + `", "first": 100}
while True:
    page = await call_tool("listPayment", args)
    for payment in page["data"]:
        total += payment["total"]
    if not page["page_info"]["has_next_page"]:
        return total
    args["after"] = page["page_info"]["end_cursor"]`
	trivialScript, trivialAnswer = "return 1234 * 5678", "7006652"
)

// scripter is a server that runs scripts.
type scripter struct {
	*server
	tool, sum string
}

// codeRows are in elapsed time, since both servers run scripts in other processes.
func (l *lab) codeRows() []*row {
	mcpgen := l.generated(oursName, func() error { return nil },
		[]string{l.bin("mcpgen"), "serve", "--spec", l.whopSpec(), "--name", "whop", "--toolset", "code"}, "WHOP_MCP_BACKEND_API_KEY="+mockKey)
	fastMCP := func(name string, flags ...string) *server {
		s := l.fastMCP()
		plain := s.command
		s.name, s.command = name, func(port string) ([]string, []string) {
			argv, env := plain(port)
			return append(argv, flags...), env
		}
		return s
	}
	targets := func(most float64) []target { return []target{{subject: oursName, most: most}} }
	sum := &row{name: "code-sum", title: "Script: a sum over 10,000 payments in 100 pages", unit: "ms", targets: []target{{subject: oursName, against: bestPeer, most: 0.5}}}
	first := &row{name: "code-first", title: "Script: a trivial one, a server's first", unit: "ms", targets: targets(10)}
	later := &row{name: "code-later", title: "Script: a trivial one, later", unit: "ms", targets: targets(10)}
	for i, s := range []scripter{
		{mcpgen, "run_code", sumInJavaScript},
		{fastMCP("FastMCP code mode, results unchecked", "--code-mode", "--unchecked-output"), "execute", sumInPython},
	} {
		dial := sync.OnceValues(func() (*conn, error) {
			c, _, err := l.dialStdio(s.server, classic)
			if err == nil {
				_, err = c.call(s.tool, object{"code": trivialScript}, trivialAnswer) // starts its engine
			}
			return c, err
		})
		repeated := func(times int, code, want string, requests int64) *entrant {
			return enter(s.name, s.role, func() (sample, error) {
				c, err := dial()
				if err != nil {
					return sample{}, err
				}
				return l.timeScript(c, s.tool, code, want, times, requests)
			})
		}
		sum.entrants = append(sum.entrants, repeated(1, s.sum, wantedSum, summedPages))
		if i < 2 { // a trivial script has no results to check
			later.entrants = append(later.entrants, repeated(20, trivialScript, trivialAnswer, 0))
			first.entrants = append(first.entrants, enter(s.name, s.role, func() (sample, error) { return l.firstScript(s) }))
		}
	}
	return []*row{sum, first, later}
}

// firstScript times the script that follows a new server's tools/list.
func (l *lab) firstScript(s scripter) (sample, error) {
	c, p, err := l.dialStdio(s.server, classic)
	if err != nil {
		return sample{}, err
	}
	defer p.stop()
	if _, _, err := c.listTools(); err != nil {
		return sample{}, err
	}
	return l.timeScript(c, s.tool, trivialScript, trivialAnswer, 1, 0)
}

// timeScript is the mean time of a script, which must make so many requests of the API each time.
func (l *lab) timeScript(c *conn, tool, code, want string, times int, requests int64) (sample, error) {
	before, begin := l.mock.requests.Load(), time.Now()
	for range times {
		if _, err := c.call(tool, object{"code": code}, want); err != nil {
			return sample{}, err
		}
	}
	took := time.Since(begin)
	if seen := l.mock.requests.Load() - before; seen != requests*int64(times) {
		return sample{}, fmt.Errorf("%d scripts made %d requests, not %d each", times, seen, requests)
	}
	return sample{value: took.Seconds() * 1000 / float64(times)}, nil
}

var totalMember = regexp.MustCompile(`"total":[0-9.]+`)

// paymentPages repeats the payments of one page to make the summed company's, by cursor.
func paymentPages(model []byte) map[string][]byte {
	var page struct {
		Data []jsontext.Value `json:"data"`
	}
	_ = json.Unmarshal(model, &page) // startMock has read it
	var payments [][]byte
	for i := range summedPerPage {
		const total = `"total":6.25`
		payment := page.Data[i%len(page.Data)]
		if totalMember.Match(payment) {
			payments = append(payments, totalMember.ReplaceAll(payment, []byte(total)))
		} else {
			payments = append(payments, append([]byte("{"+total+","), payment[1:]...))
		}
	}
	pages, cursor, data := map[string][]byte{}, "", bytes.Join(payments, []byte(","))
	for n := 1; n <= summedPages; n++ {
		const format = `{"data":[%s],"page_info":{"start_cursor":null,"end_cursor":"%d","has_next_page":%t,"has_previous_page":false}}`
		pages[cursor], cursor = fmt.Appendf(nil, format, data, n, n < summedPages), strconv.Itoa(n)
	}
	return pages
}
