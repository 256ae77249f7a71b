package oauth

import (
	"context"
	"crypto/sha256"
	"slices"
	"strings"
	"time"

	"github.com/mcpgen/mcpgen/runtime/internal/seal"
)

// The prefixes tell the kinds of token apart, and let scanners find them.
const (
	accessPrefix  = "mcpat_"
	refreshPrefix = "mcprt_"
	codePrefix    = "mcpac_"

	handleSize = 16
)

// token is an access token, a refresh token or an authorization code. It holds
// the only key to what its slot hides, so the database alone reveals nothing.
type token struct {
	text string
	// handle is the same for all tokens of a grant.
	handle []byte
	key    [keySize]byte
}

func newToken(prefix string, handle []byte) *token {
	return parseToken(prefix, prefix+encode(slices.Concat(handle, random(keySize))))
}

// parseToken returns nil unless the text has the form of that kind of token.
func parseToken(prefix, text string) *token {
	encoded, found := strings.CutPrefix(text, prefix)
	bytes := decode(encoded)
	// Decoding skips line breaks, and a token must have only one spelling.
	if !found || len(bytes) != handleSize+keySize || strings.ContainsAny(encoded, "\r\n") {
		return nil
	}
	return &token{text: text, handle: bytes[:handleSize], key: [keySize]byte(bytes[handleSize:])}
}

// parseCode is parseToken for a code, which stays in browser histories and so
// must not show its grant's handle: that is enough to end the grant.
func (b *broker) parseCode(ctx context.Context, text string) (*token, error) {
	key, err := b.serverKey(ctx)
	code := parseToken(codePrefix, text)
	if code != nil {
		sum := sha256.Sum256(slices.Concat(key[:], code.handle, code.key[:]))
		code.handle = sum[:handleSize]
	}
	return code, err
}

func (t *token) grantID() string { return digest(string(t.handle)) }

func (t *token) isCode() bool { return strings.HasPrefix(t.text, codePrefix) }

// slot is a value that one token opens.
type slot struct {
	Token   string    `json:"token"`
	Sealed  string    `json:"sealed"`
	Expires time.Time `json:"expires"`
}

func (t *token) seal(v any, expires time.Time) slot {
	return slot{Token: digest(t.text), Sealed: seal.New(t.key).Seal("slot", v), Expires: expires}
}

func (t *token) open(s slot, v any) bool {
	return s.Token == digest(t.text) && seal.New(t.key).Open("slot", s.Sealed, v)
}

func latest(slots []slot, count int) []slot { return slots[max(0, len(slots)-count):] }
