package schema

import (
	"html"
	"regexp"
	"slices"
	"strings"

	"github.com/mcpgen/mcpgen/internal/spell"
)

var (
	blockTags  = strings.Fields("p br li ul ol div h1 h2 h3 h4 h5 h6 tr table pre blockquote")
	inlineTags = strings.Fields("a b i em strong code span sup td th tbody thead")
	// markup matches a Markdown code span, or a tag and its name.
	markup = regexp.MustCompile("`[^`\n]+`|</?([A-Za-z][A-Za-z1-6]*)(?:\\s[^<>]*)?/?>")
)

// Prose drops the HTML and the blank space that tell a model nothing.
func Prose(text string) string {
	if strings.Contains(text, "<") {
		text = withoutTags(text)
	}
	if !strings.ContainsAny(text, "\n\r\t") && !strings.Contains(text, "  ") {
		return strings.TrimSpace(text)
	}
	var lines []string
	for line := range strings.Lines(text) {
		if words := strings.Fields(line); len(words) > 0 {
			lines = append(lines, strings.Join(words, " "))
		}
	}
	return strings.Join(lines, "\n")
}

// Deprecate starts a description by saying so, unless it says so already.
func Deprecate(text string) string {
	if strings.Contains(strings.ToLower(text), "deprecated") {
		return text
	}
	return "Deprecated. " + text
}

// withoutTags leaves a tag that is quoted as code, or that is never closed, as the placeholder <table> is not.
func withoutTags(text string) string {
	closed := map[string]bool{"p": true, "br": true, "li": true}
	for _, match := range markup.FindAllStringSubmatch(text, -1) {
		if strings.HasPrefix(match[0], "</") {
			closed[strings.ToLower(match[1])] = true
		}
	}
	plain := markup.ReplaceAllStringFunc(text, func(match string) string {
		switch name := strings.ToLower(markup.FindStringSubmatch(match)[1]); {
		case closed[name] && slices.Contains(blockTags, name):
			return "\n"
		case closed[name] && slices.Contains(inlineTags, name):
			return ""
		}
		return match
	})
	if plain == text {
		return text
	}
	return html.UnescapeString(plain)
}

// Describe settles the description of a field. One that only says the name again, as "The user ID."
// does for user_id, is dropped. A title that says more, as "Amount in cents" does, is added.
func (s *Schema) Describe(name string) {
	restates := func(text string) bool {
		if len(text) > len(name)+len("The  .")+strings.Count(text, " ") {
			return false
		}
		said := spell.Fold(text)
		return said == spell.Fold(name) || said == "the"+spell.Fold(name)
	}
	if restates(s.Description) {
		s.Description = ""
	}
	if s.Description == "" && (s.Ref != nil || s.AllOf != nil) { // a title would hide the description that it inherits
		return
	}
	// A title of one word is the name of a type.
	if title := strings.TrimSpace(s.Title); strings.Contains(title, " ") && !restates(title) && !strings.Contains(spell.Fold(s.Description), spell.Fold(title)) {
		s.Description = strings.TrimSpace(strings.TrimSuffix(title, ".") + ". " + s.Description)
	}
}
