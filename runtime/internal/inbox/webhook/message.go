package webhook

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/mcpgen/mcpgen/internal/spell"
	"github.com/mcpgen/mcpgen/runtime/internal/gate/sheet"
)

// message has the request's sentence, and none of its tables.
func message(title string, a announcement) []byte {
	var shown sheet.Sheet
	_ = json.Unmarshal(a.request.Sheet, &shown) // the server has just written it

	text := "Approval needed: " + escape(title)
	if shown.Environment != "" {
		text += " (" + escape(shown.Environment) + ")"
	}
	text += "\n"
	for _, part := range shown.Summary {
		if part.IsValue {
			text += inert(part.Text)
		} else {
			text += escape(part.Text)
		}
	}
	if who := a.request.Subject.Requester; who.ID != "" {
		text += "\nAsked for " + inert(cmp.Or(who.Name, who.ID))
	}
	if a.request.Group != "" {
		text += "\nA second person from " + escape(a.request.Group) + " must approve it."
	}
	if a.page == "" {
		text += "\nDecide it at the server's terminal: `approvals approve " + a.request.ID + "`"
	} else {
		text += "\n<" + escape(a.page) + "|Review the request>"
	}
	body, _ := json.Marshal(struct {
		Text        string `json:"text"`
		UnfurlLinks bool   `json:"unfurl_links"`
	}{Text: text}, jsontext.AllowInvalidUTF8(true))
	return body
}

// escape leaves Slack no mention or link to parse.
func escape(text string) string {
	return strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;").Replace(text)
}

// inert sets another's text apart, and breaks up what a chat program would link or notify by itself:
// a domain, a scheme and an at sign.
func inert(text string) string {
	text = spell.Readable(strings.Join(strings.Fields(text), " "))
	text = regexp.MustCompile(`[.。．｡](\pL)`).ReplaceAllString(text, "[.]$1")
	text = regexp.MustCompile(`(\pL):(\S)`).ReplaceAllString(text, "$1[:]$2")
	return "`" + escape(strings.NewReplacer("`", "'", "@", "[at]", "://", "[:]//").Replace(text)) + "`"
}
