// Package seal encrypts what browsers and clients hold for the server.
package seal

import (
	"crypto/aes"
	"crypto/cipher"
	"encoding/base64"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// Sealer encrypts values under one key. What is sealed for one purpose does not open for another.
type Sealer struct{ aead cipher.AEAD }

// New returns the sealer of a key.
func New(key [32]byte) Sealer {
	block, _ := aes.NewCipher(key[:]) // fails only for a key of another size
	aead, _ := cipher.NewGCMWithRandomNonce(block)
	return Sealer{aead}
}

// Seal returns text that fits in a URL or a cookie. The value must have a JSON form.
func (s Sealer) Seal(purpose string, v any) string {
	text, _ := json.Marshal(v, jsontext.AllowInvalidUTF8(true))
	return base64.RawURLEncoding.EncodeToString(s.aead.Seal(nil, nil, text, []byte(purpose)))
}

// Open reads a value into v. It reports whether this key sealed it, for this purpose.
func (s Sealer) Open(purpose, sealed string, v any) bool {
	encrypted, err := base64.RawURLEncoding.Strict().DecodeString(sealed)
	if err != nil {
		return false
	}
	text, err := s.aead.Open(nil, nil, encrypted, []byte(purpose))
	return err == nil && json.Unmarshal(text, v) == nil
}
