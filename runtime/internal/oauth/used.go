package oauth

import (
	"time"

	"github.com/mcpgen/mcpgen/runtime/internal/ledger"
)

const (
	// retryWindow is how long a used refresh token gets the same reply at any address,
	// since clients lose replies and refresh from several requests at once.
	retryWindow = 30 * time.Second
	// maxUsed bounds how many used refresh tokens a grant remembers.
	maxUsed = 8
)

// use is what a used refresh token opens: the reply that it got, which holds its successor.
type use struct {
	tokenReply
	At time.Time `json:"at"`
	// From is the digest of the client's address.
	From string `json:"from"`
}

// loadUsed returns the slots of a grant's used refresh tokens, oldest first.
func loadUsed(records ledger.Records, id string) ([]slot, error) {
	used, err := load[[]slot](records, kindReply, id)
	if used == nil {
		return nil, err
	}
	return *used, err
}

// follow goes from a token through its successors. A token that has none is its own last.
func follow(used []slot, from *token) (last *token, uses []use) {
	last = from
	for _, s := range used {
		var u use
		if last.open(s, &u) {
			last, uses = parseToken(refreshPrefix, u.Refresh), append(uses, u)
		}
	}
	return last, uses
}
