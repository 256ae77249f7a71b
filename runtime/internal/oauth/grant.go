package oauth

import (
	"context"
	"errors"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/internal/ledger"
)

// The kinds of record in the ledger.
const (
	kindGrant = "oauth-grant"
	// kindUser lists a user's grants, oldest first.
	kindUser = "oauth-user"
	// kindReply holds the replies to a grant's used refresh tokens, for a client that repeats one.
	kindReply = "oauth-reply"
)

const maxGrantsPerUser = 20

// grant is one user's sign-in through one client. Deleting it ends all of its tokens.
type grant struct {
	Resource string `json:"resource"`
	// Client is the digest of the client's id.
	Client     string          `json:"client"`
	ClientName string          `json:"client_name"`
	User       user            `json:"user"`
	Profile    catalog.Profile `json:"profile"`
	Began      time.Time       `json:"began,omitzero"`
	Ends       time.Time       `json:"ends"`
	MustSign   bool            `json:"must_sign,omitzero"`
	// Ended is set by an operator. The grant stays until its client brings the key to the API's tokens, so that those can be revoked.
	Ended bool `json:"ended,omitzero"`

	// Scopes are those that the API granted.
	Scopes []string `json:"scopes,omitempty"`
	// APIToken is the digest of the API's access token, and Rejected is set once the API no longer takes that token.
	APIToken string `json:"api_token,omitzero"`
	Rejected bool   `json:"rejected,omitzero"`

	// What the code's exchange must match.
	RedirectURI string `json:"redirect_uri"`
	Challenge   string `json:"challenge"`

	// Renewal holds the API's tokens, for the code at first and then for the current refresh token.
	Renewal slot `json:"renewal"`
	// Access holds the API's access token, for each of the latest access tokens.
	Access []slot `json:"access,omitempty"`
	// Lease is when the process that is refreshing the API's tokens is given up for dead.
	Lease time.Time `json:"lease,omitzero"`
}

// load returns nil if there is no such record. One that cannot be read counts
// as none, since an error would undo other writers' work too.
func load[T any](records ledger.Records, kind, id string) (*T, error) {
	content, err := records.Get(kind, id)
	record := new(T)
	if readable := json.Unmarshal(content, record) == nil; !readable {
		record = nil
	}
	return record, err
}

func (g *grant) save(records ledger.Records, id string) error {
	return records.Put(kindGrant, id, marshal(g), g.Renewal.Expires)
}

func endGrant(records ledger.Records, id string) error {
	if err := records.Delete(kindReply, id); err != nil {
		return err
	}
	return records.Delete(kindGrant, id)
}

// findGrant returns the grant that a token points to, or nil. The token may still be a wrong one.
func (b *broker) findGrant(ctx context.Context, t *token) (*grant, error) {
	if t == nil {
		return nil, nil
	}
	records, err := b.Ledger.View(ctx)
	if err != nil {
		return nil, err
	}
	g, err := load[grant](records, kindGrant, t.grantID())
	// Another server may share the ledger.
	if g == nil || g.Resource != b.resource.URI {
		return nil, err
	}
	return g, nil
}

// addGrant stores a new grant, and ends the user's oldest if they have too many.
func (b *broker) addGrant(ctx context.Context, id string, g *grant) error {
	if err := b.checkRoom(ctx); err != nil {
		return err
	}
	owner := b.owner(g.User.ID)
	return b.Ledger.Update(ctx, func(records ledger.Records) error {
		live, err := liveGrants(records, owner)
		if err != nil {
			return err
		}
		for live = append(live, id); len(live) > maxGrantsPerUser; live = live[1:] {
			if err := endGrant(records, live[0]); err != nil {
				return err
			}
		}
		if err := records.Put(kindUser, owner, marshal(live), g.Ends); err != nil {
			return err
		}
		return g.save(records, id)
	})
}

// owner is the id of the record that lists a user's grants.
func (b *broker) owner(user string) string { return digest(b.resource.URI + " " + user) }

// checkRoom counts outside the write, which must stay quick. Sign-ins at the same moment may overshoot.
func (b *broker) checkRoom(ctx context.Context) error {
	records, err := b.Ledger.View(ctx)
	if err != nil {
		return err
	}
	count, err := records.Count(kindGrant)
	if err == nil && count >= b.options.MaxGrants {
		return errors.New("server.auth.oauth.max_grants has been reached")
	}
	return err
}

func liveGrants(records ledger.Records, owner string) (live []string, err error) {
	ids, err := load[[]string](records, kindUser, owner)
	if ids == nil {
		return nil, err
	}
	for _, id := range *ids {
		content, err := records.Get(kindGrant, id)
		if err != nil {
			return nil, err
		}
		if content != nil {
			live = append(live, id)
		}
	}
	return live, nil
}
