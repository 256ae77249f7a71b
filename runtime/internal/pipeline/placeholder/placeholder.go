// Package placeholder is the stage that refuses arguments that hold one of the server's own marks.
// A model that reads a record and writes it back would otherwise store the mark in place of the real value.
package placeholder

import (
	"bytes"
	"slices"
	"strconv"
	"strings"

	"github.com/segmentio/asm/base64"

	"github.com/mcpgen/mcpgen/internal/mark"
	"github.com/mcpgen/mcpgen/internal/spell"
	"github.com/mcpgen/mcpgen/internal/value"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/fault"
)

// maxNamed is how many fields one refusal names, and maxPath how much of each path.
const maxNamed, maxPath = 10, 200

var advice = [...]struct{ problem, wayOut string }{
	mark.Secret: {
		"holds " + mark.Hidden + ", which stands for a value that was hidden from you",
		"Leave the field out if the API keeps what a call omits, or ask the user for the real value. If the call replaces the whole record, " +
			"leaving the field out may erase it: use a tool that changes only the fields you name. To send the word itself, write [REDACTED].",
	},
	mark.Cut: {
		"holds a mark that stands for a value that was cut from a result",
		"Read the real value first, with " + catalog.FieldsArg + " or " + catalog.SkipArg + " as that result says, and send that. Join the parts of a text without their marks.",
	},
	mark.Upload: {"holds a preview's description of a file", "Send the file's content again, as in the call that was previewed."},
	mark.Note: {
		"is or holds a note that this server added to a result",
		"Remove the note. If it says that the result was cut, read the rest before you write any of it back.",
	},
}

type finding struct {
	// steps lead from the mark up to the arguments.
	steps []string
	kind  mark.Kind
}

// Check returns a *fault.Error that names the fields with a mark in them, or nil if there are none.
func Check(args value.Object) error {
	found := search(args, nil)
	if found == nil {
		return nil
	}
	var problems, waysOut []string
	for _, f := range found {
		slices.Reverse(f.steps)
		problems = append(problems, spell.Clip("$"+strings.Join(f.steps, ""), maxPath)+": "+advice[f.kind].problem)
		waysOut = append(waysOut, advice[f.kind].wayOut)
	}
	slices.Sort(problems)
	slices.Sort(waysOut)
	if len(problems) > maxNamed {
		problems = append(problems[:maxNamed], "and "+strconv.Itoa(len(found)-maxNamed)+" more")
	}
	return fault.Invalid("%s", strings.Join(problems, "; ")).Then("Nothing was sent. " + strings.Join(slices.Compact(waysOut), " "))
}

// maxFindings bounds the work of a refusal.
const maxFindings = 1000

// search builds a path only once it has found a mark, so a clean call allocates next to nothing.
func search(v any, found []finding) []finding {
	if len(found) >= maxFindings {
		return found
	}
	switch v := v.(type) {
	case string:
		if kind := inText(v); kind != mark.None {
			return append(found, finding{kind: kind})
		}
	case []any:
		for i, item := range v {
			before := len(found)
			found = search(item, found)
			if len(found) > before {
				addStep(found[before:], "["+strconv.Itoa(i)+"]")
			}
		}
	case value.Object:
		for name, member := range v {
			before := len(found)
			if mark.IsNote(name) {
				found = append(found, finding{kind: mark.Note})
			} else {
				found = search(member, search(name, found))
			}
			if len(found) > before {
				addStep(found[before:], "."+name)
			}
		}
	}
	return found
}

func addStep(found []finding, step string) {
	for i := range found {
		found[i].steps = append(found[i].steps, step)
	}
}

// inText also looks inside base64, which is how an edited file comes back, whether as an upload or as a field.
func inText(text string) mark.Kind {
	if kind := mark.Find(text); kind != mark.None {
		return kind
	}
	if strings.HasPrefix(text, "data:") {
		_, text, _ = strings.Cut(text, ";base64,")
	}
	if len(text) < base64.StdEncoding.EncodedLen(len(mark.Hidden)) {
		return mark.None
	}
	content, err := base64.StdEncoding.DecodeString(text)
	if err != nil {
		return mark.None
	}
	return mark.Find(withoutZeros(content))
}

// withoutZeros makes a mark in UTF-16 read as it does in ASCII.
func withoutZeros(content []byte) string {
	var text strings.Builder
	text.Grow(len(content))
	for len(content) > 0 {
		run, rest, _ := bytes.Cut(content, []byte{0})
		text.Write(run)
		content = bytes.TrimLeft(rest, "\x00")
	}
	return text.String()
}
