package search

import (
	"regexp"
	"strings"
	"sync"
)

// values matches what people paste into a request. Each group's name is the words that stand for the group.
var values = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(strings.Join([]string{
		`\b(?:GET|POST|PUT|PATCH|DELETE) https?://[!-~]+`, // a route, whose words count
		`(?P<that_url>\bhttps?://[!-~]+)`,
		`(?P<that_email>[\w.+-]+@[\w-]+(?:\.[\w-]+)+)`,
		`(?P<that_domain>\b[\w-]+(?:\.[\w-]+)*\.(?:com|org|net|io|dev|co)\b)`,
		`(?P<that_channel>\B#[a-z][\w-]*)`,
		`(?P<that_emoji>\B:[a-z][\w+-]*:)`,
		`(?P<that_phone_number>\+\d[\d -]{7,}\d|\b\d{3}-\d{4}\b)`,
		`\b[A-Z]{4,}\d{1,2}\b(?P<that_code>)`, // the word stays, as it may be OAUTH2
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
				named.WriteString(text[end:groups[2*i]] + " " + name + " ")
				end = groups[2*i+1]
			}
		}
	}
	return named.String() + text[end:]
}
