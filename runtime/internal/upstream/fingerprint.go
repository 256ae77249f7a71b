package upstream

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"

	"github.com/mcpgen/mcpgen/internal/wire"
)

// Fingerprint is equal for two requests only if they are the same on the wire, apart from the credential.
func (b *Backend) Fingerprint(r *wire.Request) string {
	sum := sha256.New()
	_, _ = fmt.Fprintf(sum, "%q %q %q %q\n", r.Tool.Request.Method, b.URL(r), r.Header, b.spec.Headers) // maps print in order
	sum.Write(r.Body)
	return hex.EncodeToString(sum.Sum(nil))
}
