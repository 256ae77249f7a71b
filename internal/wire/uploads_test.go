package wire

import (
	"bytes"
	"encoding/base64"
	"math/rand/v2"
	"testing"
)

// Vector instructions decode most of a file, so each byte is tried at each place of a long one.
func TestAFileIsDecodedAsTheStandardLibraryWould(t *testing.T) {
	file := make([]byte, 100)
	_, _ = rand.NewChaCha8([32]byte{}).Read(file)
	encoded := base64.StdEncoding.EncodeToString(file)
	for at := range len(encoded) {
		for c := range 256 {
			odd := string([]byte{byte(c)})
			for _, source := range []string{encoded[:at] + odd + encoded[at+1:], encoded[:at] + odd + encoded[at:]} {
				want, wantErr := base64.StdEncoding.DecodeString(source)
				got, err := decodeFile("file", source)
				if (err == nil) != (wantErr == nil) || err == nil && !bytes.Equal(got.content, want) {
					t.Fatalf("%q gave %x, %v; want %x, %v", source, got.content, err, want, wantErr)
				}
			}
		}
	}
}
