package search

import (
	"regexp"
	"strings"
	"sync"
)

// values matches what people paste into a request. Each group's name is the words that stand for its match.
var values = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(strings.Join([]string{
		`(?P<that_url>\bhttps?://\S+)`,
		`(?P<that_email>[\w.+-]+@[\w-]+(?:\.[\w-]+)+)`,
		`(?P<that_domain>\b[\w-]+(?:\.[\w-]+)*\.(?:com|org|net|io|dev|co)\b)`,
		`(?P<that_channel>\B#[a-z][\w-]*)`,
		`(?P<that_emoji>\B:[a-z][\w+-]*:)`,
		`(?P<that_phone_number>\+\d[\d -]{7,}\d|\b\d{3}-\d{4}\b)`,
		`(?P<that_code>\b[A-Z]{4,}\d{1,2}\b)`,
		`(?P<dollar>[$€£][\d.,]*\d)`,
		`(?P<percent>[\d.]*%)`,
		`(?P<oclock>\b\d\d?(?::\d\d)? ?[ap]m\b)`,
	}, "|"))
})

// nameValues replaces each value with what it is: the words inside an address or a channel's name say nothing of the task.
func nameValues(text string) string {
	var named strings.Builder
	end := 0
	for _, groups := range values().FindAllStringSubmatchIndex(text, -1) {
		for i, name := range values().SubexpNames() {
			if name != "" && groups[2*i] >= 0 {
				named.WriteString(text[end:groups[0]] + " " + name + " ")
			}
		}
		end = groups[1]
	}
	return named.String() + text[end:]
}
