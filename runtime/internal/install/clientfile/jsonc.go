package clientfile

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/tailscale/hujson"
)

// JSONC is JSON that may have comments and trailing commas.
type JSONC struct{}

const whiteSpace = " \t\r\n"

// parse adds the line end without which a comment could not be last.
func (JSONC) parse(text string) (hujson.Value, error) { return hujson.Parse([]byte(text + "\n")) }

// withObject adds an empty object to text that has only white space and comments.
func (j JSONC) withObject(text string) string {
	if _, err := j.parse(text + "\n{}"); err != nil {
		return text
	}
	return withLineEnd(text) + "{}" + lineEnd(text)
}

func (j JSONC) decode(text string) (tree map[string]any, err error) {
	root, err := j.parse(j.withObject(text))
	if err != nil {
		return nil, errors.New(strings.TrimPrefix(err.Error(), "hujson: "))
	}
	if root.Value.Kind() != '{' {
		return nil, errors.New("it is not a JSON object")
	}
	root.Standardize()
	err = json.Unmarshal(root.Pack(), &tree)
	return tree, err
}

func (j JSONC) set(text string, path []string, value string) (string, error) {
	text = j.withObject(text)
	node, err := j.parse(text)
	if err != nil {
		return "", err
	}
	step := "  "
	if members := node.Value.(*hujson.Object).Members; len(members) > 0 && indentAt(text, members[0].Name.StartOffset) != "" {
		step = indentAt(text, members[0].Name.StartOffset)
	}
	for depth, key := range path {
		object, isObject := node.Value.(*hujson.Object)
		if !isObject {
			return "", fmt.Errorf("%s is not an object", strings.Join(path[:depth], "."))
		}
		member := lastNamed(object, key)
		if member == nil {
			return addMember(text, node, step, path[depth:], value), nil
		}
		node = *member
	}
	return text[:node.StartOffset] + value + text[node.EndOffset:], nil
}

// lastNamed finds the member that counts, should a name be repeated.
func lastNamed(object *hujson.Object, name string) (found *hujson.Value) {
	for i, member := range object.Members {
		if member.Name.Value.(hujson.Literal).String() == name {
			found = &object.Members[i].Value
		}
	}
	return found
}

// addMember adds a last member to an object, after any comment on the member before.
func addMember(text string, object hujson.Value, step string, path []string, value string) string {
	outer, brace := lineEnd(text)+indentAt(text, object.StartOffset), object.EndOffset-1
	end := len(strings.TrimRight(text[:brace], whiteSpace))
	head, added := text[:end], nested(outer+step, step, path, value)
	if members := object.Value.(*hujson.Object).Members; len(members) > 0 {
		if last := members[len(members)-1].Value; last.AfterExtra != nil {
			added += "," // as the member before has
		} else {
			head = text[:last.EndOffset] + "," + text[last.EndOffset:end]
		}
	}
	if !strings.Contains(text[end:brace], "\n") {
		added += outer
	}
	return head + added + text[end:]
}

// nested writes a member that holds the value at a path. Its margin starts with a line end.
func nested(margin, step string, path []string, value string) string {
	if len(path) > 1 {
		value = "{" + nested(margin+step, step, path[1:], value) + margin + "}"
	}
	return margin + encode(path[0]) + ": " + value
}

// indentAt returns the indent of the line that holds an offset.
func indentAt(text string, offset int) string {
	line := text[strings.LastIndexByte(text[:offset], '\n')+1 : offset]
	return strings.TrimSuffix(line, strings.TrimLeft(line, " \t"))
}
