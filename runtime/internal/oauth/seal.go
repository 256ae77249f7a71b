package oauth

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/mcpgen/mcpgen/runtime/internal/seal"
)

const keySize = 32

func random(size int) []byte {
	bytes := make([]byte, size)
	_, _ = rand.Read(bytes) // never fails
	return bytes
}

func encode(bytes []byte) string { return base64.RawURLEncoding.EncodeToString(bytes) }

// decode returns nil for text that is not base64url.
func decode(text string) []byte {
	bytes, err := base64.RawURLEncoding.Strict().DecodeString(text)
	if err != nil {
		return nil
	}
	return bytes
}

// digest stands in for a secret wherever one is stored or compared. It is also PKCE's S256.
func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return encode(sum[:])
}

// marshal is for this package's own types, which always have a JSON form.
func marshal(v any) []byte {
	text, _ := json.Marshal(v, jsontext.AllowInvalidUTF8(true))
	return text
}

// serverKey is shared by the replicas of one resource. It guards what clients
// and browsers hold for the server; it cannot open a user's tokens.
func (b *broker) serverKey(ctx context.Context) ([keySize]byte, error) {
	secret, err := b.Ledger.Secret(ctx, "oauth")
	return sha256.Sum256([]byte(string(secret) + b.resource.URI)), err
}

func (b *broker) sealer(ctx context.Context) (seal.Sealer, error) {
	key, err := b.serverKey(ctx)
	return seal.New(key), err
}
