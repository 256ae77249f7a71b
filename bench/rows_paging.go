package main

import (
	"errors"
	"fmt"
	"strconv"

	"github.com/go-json-experiment/json"
)

// pagingRow follows next_page to the end of a list, as a model would that wants only ids.
func (l *lab) pagingRow() *row {
	dial := l.session(l.whop(oursName))
	walk := func(pages int) *entrant {
		first := object{"company_id": summedCompany, "first": summedPerPage, "mcp_fields": []string{"data.id"}}
		if pages < summedPages {
			first["after"] = strconv.Itoa(summedPages - pages)
		}
		return enter(counted(pages, "page"), ours, warmed(func() (sample, error) {
			c, err := dial()
			if err != nil {
				return sample{}, err
			}
			return meanMillis(1, func() error {
				seen, err := c.follow(largeTool, first, l.mock.firstID)
				if err == nil && seen != pages {
					err = fmt.Errorf("the list had %d pages, not %d", seen, pages)
				}
				return err
			})
		}))
	}
	return compared("paging", "A list by next_page, 100 payments a page", "ms", walk(1), walk(summedPages))
}

// follow returns how many pages a list has.
func (c *conn) follow(tool string, arguments object, want string) (pages int, err error) {
	for ; arguments != nil && pages <= summedPages; pages++ {
		reply, err := c.call(tool, arguments, want)
		if err != nil {
			return 0, err
		}
		var message struct {
			Result struct{ Content []struct{ Text string } }
		}
		if err := json.Unmarshal(reply, &message, json.MatchCaseInsensitiveNames(true)); err != nil {
			return 0, err
		}
		var block struct {
			Reply struct {
				Next object `json:"next_page"`
			} `json:"mcp_reply"`
		}
		for _, content := range message.Result.Content {
			err = errors.Join(err, json.Unmarshal([]byte(content.Text), &block))
		}
		if err != nil {
			return 0, err
		}
		arguments = block.Reply.Next
	}
	return pages, nil
}
