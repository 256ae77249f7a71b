package gate

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/mcpgen/mcpgen/internal/value"
	"github.com/mcpgen/mcpgen/runtime/fault"
	"github.com/mcpgen/mcpgen/runtime/internal/record"
)

var encoding = base64.RawURLEncoding.Strict()

// claims is what a confirmation token is bound to.
type claims struct {
	ID        string `json:"jti"`
	Tool      string `json:"tool"`
	Principal string `json:"principal"`
	Account   string `json:"account"`
	ArgsHash  string `json:"argsHash"`
	Expires   int64  `json:"exp"`
	// Seen is the latest open attempt that the preview showed.
	Seen int64 `json:"seen,omitzero"`
	// Since is the latest attempt of any kind that a person was shown.
	Since int64 `json:"since,omitzero"`
	// Via is the way of approval that the token is good for, and Shown a hash of the context that the person saw.
	Via   record.How `json:"via"`
	Shown string     `json:"shown,omitzero"`
}

// hash is the digest of a value's canonical JSON.
func hash(v any) string {
	sum := sha256.Sum256(value.AppendCanonical(nil, v))
	return encoding.EncodeToString(sum[:])
}

// signature also covers where the call goes, so a token from a sandbox is worthless in production.
func signature(secret []byte, payload string, c *Call) string {
	mac := hmac.New(sha256.New, secret)
	mac.Write(value.Append(nil, []any{payload, c.Backend, c.Credential, c.Sends}))
	return encoding.EncodeToString(mac.Sum(nil))
}

func sign(secret []byte, bound claims, c *Call) (string, error) {
	text, err := json.Marshal(bound)
	payload := encoding.EncodeToString(text)
	return payload + "." + signature(secret, payload, c), err
}

func verify(secret []byte, token string, c *Call) (got claims, err error) {
	want := c.claims()
	payload, signed, _ := strings.Cut(token, ".")
	text, err := encoding.DecodeString(payload)
	switch {
	case err != nil || json.Unmarshal(text, &got) != nil || got.Tool != want.Tool:
		return got, Invalid("the confirmation token is not one that this server issued for this tool")
	case got.Principal != want.Principal || got.Account != want.Account:
		return got, Invalid("the confirmation token is for another user or account")
	case got.ArgsHash != want.ArgsHash:
		return got, Invalid("the arguments differ from those that were previewed")
	case !hmac.Equal([]byte(signed), []byte(signature(secret, payload, c))):
		return got, Invalid("the confirmation token was not issued by this server, or the request has changed since its preview")
	}
	return got, nil
}

// Via is the way of approval that a token says it is for. Only Verify tells whether that is true.
func Via(token string) record.How {
	payload, _, _ := strings.Cut(token, ".")
	text, _ := encoding.DecodeString(payload)
	var said claims
	_ = json.Unmarshal(text, &said) // then it says nothing
	return said.Via
}

// Invalid refuses a token, and says how to get another.
func Invalid(why string) *fault.Error {
	return fault.New(fault.ConfirmationInvalid, "%s", why).
		Then("This call sent nothing. For a new preview, call without the token, and ask the user again.")
}
