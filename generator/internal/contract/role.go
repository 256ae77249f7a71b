package contract

import (
	"slices"
	"strings"

	"github.com/mcpgen/mcpgen/generator/internal/naming"
)

// Role is the part that a model's name suggests it plays.
type Role int

// The roles.
const (
	Other Role = iota
	Input
	Output
)

var (
	inputWords  = strings.Fields("request query input params parameters args arguments command in")
	outputWords = strings.Fields("response result output reply data out read public")
	// actionWords end the name of an input too, as in BookCreate.
	actionWords = strings.Fields("create update patch")
)

// modelName is a model's name, taken apart.
type modelName struct {
	role Role
	// subject is the name without the word that gave the role, which is the action if it is a verb.
	subject, action string
}

// RoleOf reads the name of a model, or of its file without the extension.
func RoleOf(name string) Role { return parseName(name).role }

func parseName(name string) modelName {
	words := slices.DeleteFunc(strings.Split(naming.Snake(name), "_"), func(word string) bool { return word == "schema" })
	if last := len(words) - 1; last > 0 {
		switch subject := strings.Join(words[:last], "_"); {
		case slices.Contains(inputWords, words[last]):
			return modelName{role: Input, subject: subject}
		case slices.Contains(actionWords, words[last]):
			return modelName{role: Input, subject: subject, action: words[last]}
		case slices.Contains(outputWords, words[last]):
			return modelName{role: Output, subject: subject}
		}
	}
	return modelName{subject: strings.Join(words, "_")}
}

// tool is the name of the tool that takes this input.
func (n modelName) tool() string { return strings.TrimPrefix(n.action+"_"+n.subject, "_") }
