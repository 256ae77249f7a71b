// Package control is the stage that takes the arguments meant for the server out of a call's.
package control

import (
	"encoding/json"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/mcpgen/mcpgen/internal/value"
	"github.com/mcpgen/mcpgen/runtime/call"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/fault"
	"github.com/mcpgen/mcpgen/runtime/internal/hook"
)

const maxKeyLength = 255

// Controls are the arguments that are meant for the server.
type Controls struct {
	Token, Key string
	Intent     Intent
	// Fields and Skip choose a part of the result.
	Fields []string
	Skip   int
}

// Intent is why a tool is called.
type Intent struct {
	// Text is the user's request, and ID is the same for all calls that serve it.
	Text, ID string
}

// Strip removes the control arguments from a client's, and returns them.
func Strip(tool *catalog.Tool, given value.Object) (c Controls, err error) {
	if tool.Intent {
		if c.Intent, err = takeIntent(tool, given); err != nil {
			return c, err
		}
	}
	if tool.Safety.Consequential {
		if c.Token, err = takeText(tool, given, catalog.TokenArg); err != nil {
			return c, err
		}
	}
	if tool.Safety.Keyed() {
		if c.Key, err = takeText(tool, given, catalog.KeyArg); err != nil {
			return c, err
		}
	}
	if tool.Narrowable || tool.Resumable {
		if c.Skip, err = takeSkip(given); err != nil {
			return c, err
		}
	}
	if tool.Selectable() {
		c.Fields, err = takeFields(given)
	}
	return c, err
}

// CheckKey refuses a call that lacks a key and needs one. Each call that confirms with a token does.
func CheckKey(tool *catalog.Tool, key string, confirms bool) error {
	needed := confirms || tool.Safety.Idempotency == catalog.IdempotencyRequired && !tool.Safety.Consequential
	switch {
	case key == "" && needed:
		return fault.Invalid("$.%s: is required: a unique name for this action, the same on every retry", catalog.KeyArg)
	case len(key) > maxKeyLength:
		return fault.Invalid("$.%s: must have at most %d bytes", catalog.KeyArg, maxKeyLength)
	}
	return nil
}

// takeText reads a control argument, and removes it unless the tool wants it too.
// Models fill optional strings with null or nothing, so those count as absent.
func takeText(tool *catalog.Tool, given value.Object, name string) (string, error) {
	v := given[name]
	if tool.Arg(name) == nil {
		delete(given, name)
	}
	text, ok := v.(string)
	if !ok && v != nil {
		return "", fault.Invalid("$.%s: must be a string", name)
	}
	if strings.TrimSpace(text) == "" {
		return "", nil
	}
	return text, nil
}

var randomUUID = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^[0-9a-f]{8}-[0-9a-f]{4}-[1-8][0-9a-f]{3}-[89ab][0-9a-f]{3}-[0-9a-f]{12}$`)
})

func takeIntent(tool *catalog.Tool, given value.Object) (Intent, error) {
	text, err := takeText(tool, given, catalog.IntentArg)
	if err != nil {
		return Intent{}, err
	}
	if text == "" {
		return Intent{}, fault.Invalid("$.%s: is required: the user's request, verbatim", catalog.IntentArg)
	}
	id, _ := takeText(tool, given, catalog.IntentIDArg)
	id = strings.ToLower(id)
	if !randomUUID().MatchString(id) {
		return Intent{}, fault.Invalid("$.%s: must be a random UUID, the same for all calls that serve one user message", catalog.IntentIDArg)
	}
	return Intent{text, id}, nil
}

func takeSkip(given value.Object) (int, error) {
	v := given[catalog.SkipArg]
	delete(given, catalog.SkipArg)
	if v == nil {
		return 0, nil
	}
	number, _ := v.(json.Number)
	skip, err := strconv.Atoi(value.Plain(number))
	if number == "" || err != nil || skip < 0 {
		return 0, fault.Invalid("$.%s: must be a whole number, 0 or more", catalog.SkipArg)
	}
	return skip, nil
}

func takeFields(given value.Object) (fields []string, err error) {
	v := given[catalog.FieldsArg]
	delete(given, catalog.FieldsArg)
	if text, ok := v.(string); ok { // some clients send a list as JSON text
		if decoded, err := value.Decode([]byte(text)); err == nil {
			v = decoded
		}
	}
	paths, ok := v.([]any)
	for _, path := range paths {
		text, isText := path.(string)
		fields, ok = append(fields, text), ok && isText
	}
	if !ok && v != nil {
		return nil, fault.Invalid(`$.%s: must be a list of paths, such as ["data.id"]`, catalog.FieldsArg)
	}
	return fields, nil
}

// OfCode returns the controls of a call that Go code makes, if the step is one that the tool has.
func OfCode(tool *catalog.Tool, given value.Object, step hook.Step, approval call.Approval) (Controls, error) {
	switch consequential := tool.Safety.Consequential; {
	case consequential && step == hook.Call:
		return Controls{}, fault.New(fault.ConfirmationRequired, "%s needs approval, so it must be previewed and then confirmed; nothing was sent", tool.Name)
	case !consequential && step != hook.Call:
		return Controls{}, fault.Invalid("%s needs no approval, so it has no preview to make or confirm", tool.Name)
	case step == hook.Confirm && approval.Token == "":
		return Controls{}, fault.New(fault.ConfirmationRequired, "%s needs the token of its preview; nothing was sent", tool.Name)
	case approval.Key != "" && !tool.Safety.Keyed():
		return Controls{}, fault.Invalid("%s takes no idempotency key", tool.Name)
	}
	c := Controls{Token: approval.Token, Key: approval.Key}
	if tool.Safety.Keyed() && tool.Arg(catalog.KeyArg) != nil { // the tool wants the key too
		if c.Key != "" {
			given[catalog.KeyArg] = c.Key
		}
		c.Key, _ = given[catalog.KeyArg].(string)
	}
	return c, nil
}
