package call

import (
	"cmp"
	"encoding/json"
	"math"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/mcpgen/mcpgen/internal/value"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/fault"
	"github.com/mcpgen/mcpgen/runtime/internal/narrow"
)

const maxKeyLength = 255

// controls are the arguments that are meant for the server.
type controls struct {
	token, key string
	// keyGiven is set if the key is the caller's, who can then repeat the call with it.
	keyGiven         bool
	intent, intentID string
	fields           []string
	skip             int
}

// stripControls takes the control arguments out of the caller's.
func (in *invocation) stripControls() (err error) {
	safety := &in.tool.Safety
	if in.tool.Intent {
		err = in.stripIntent()
	}
	if safety.Consequential && err == nil {
		in.token, err = in.take(catalog.TokenArg)
	}
	if safety.Keyed() && err == nil {
		in.key, err = in.take(catalog.KeyArg)
	}
	if in.tool.Narrowable && err == nil {
		err = in.stripNarrowing()
	}
	in.keyGiven = in.key != ""
	needed := in.token != "" && !in.asks() || safety.Idempotency == catalog.IdempotencyRequired && !safety.Consequential
	switch {
	case err != nil:
		return err
	case in.key == "" && needed:
		return fault.Invalid("$.%s: is required: a unique name for this action, the same on every retry", catalog.KeyArg)
	case len(in.key) > maxKeyLength:
		return fault.Invalid("$.%s: must have at most %d bytes", catalog.KeyArg, maxKeyLength)
	}
	return nil
}

// take reads a control argument, and removes it unless the API wants it too.
// Models fill optional strings with null or nothing, so those count as absent.
func (in *invocation) take(name string) (string, error) {
	given := in.given[name]
	if in.tool.Arg(name) == nil {
		delete(in.given, name)
	}
	text, ok := given.(string)
	if !ok && given != nil {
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

func (in *invocation) stripIntent() (err error) {
	if in.fromGo {
		if in.parent != nil {
			in.intent, in.intentID = in.parent.intent, in.parent.intentID
		}
		return nil
	}
	if in.intent, err = in.take(catalog.IntentArg); err != nil {
		return err
	}
	if in.intent == "" {
		return fault.Invalid("$.%s: is required: the user's request, verbatim", catalog.IntentArg)
	}
	in.intentID, _ = in.take(catalog.IntentIDArg)
	if in.intentID = strings.ToLower(in.intentID); !randomUUID().MatchString(in.intentID) {
		return fault.Invalid("$.%s: must be a random UUID, the same for all calls that serve one user message", catalog.IntentIDArg)
	}
	return nil
}

func (in *invocation) stripNarrowing() error {
	skip, fields := in.given[catalog.SkipArg], in.given[catalog.FieldsArg]
	delete(in.given, catalog.SkipArg)
	if skip != nil {
		number, _ := skip.(json.Number)
		n, err := strconv.Atoi(value.Plain(number))
		if in.skip = n; number == "" || err != nil || n < 0 {
			return fault.Invalid("$.%s: must be a whole number, 0 or more", catalog.SkipArg)
		}
	}
	if !in.tool.Selectable() {
		return nil
	}
	delete(in.given, catalog.FieldsArg)
	if text, ok := fields.(string); ok {
		if decoded, err := value.Decode([]byte(text)); err == nil {
			fields = decoded
		}
	}
	paths, ok := fields.([]any)
	for _, path := range paths {
		text, isText := path.(string)
		in.fields, ok = append(in.fields, text), ok && isText
	}
	if !ok && fields != nil {
		return fault.Invalid(`$.%s: must be a list of paths, such as ["data.id"]`, catalog.FieldsArg)
	}
	return nil
}

// narrow selects and cuts a client's result, which is already redacted. A preview is never cut.
func (in *invocation) narrow(result Result) Result {
	if in.outcome == Prepared || result.MediaType != jsonType && result.MediaType != textType {
		return result
	}
	cut := narrow.Cut{Budget: cmp.Or(in.pipeline.options.MaxResultBytes, math.MaxInt), Skip: in.skip, Repeatable: in.tool.Narrowable, KeepShape: in.tool.Promises()}
	if result.MediaType == jsonType {
		cut.Fields = in.fields
	}
	if (len(result.Body) > cut.Budget || cut.Skip > 0 || cut.Fields != nil) && !in.pipeline.server.builtin[in.tool.Name] {
		result.Body, result.MediaType = cut.Fit(result.json()), jsonType
	}
	return result
}
