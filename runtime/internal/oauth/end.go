package oauth

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/go-json-experiment/json"

	"github.com/mcpgen/mcpgen/runtime/call"
	"github.com/mcpgen/mcpgen/runtime/internal/ledger"
	"github.com/mcpgen/mcpgen/runtime/internal/program"
)

// withdraw ends a grant, and revokes at the API whichever of its tokens the presented one opens.
func (b *broker) withdraw(ctx context.Context, presented *token, g *grant) error {
	ctx = context.WithoutCancel(ctx)
	var used []slot
	err := b.Ledger.Update(ctx, func(records ledger.Records) (err error) {
		used, err = loadUsed(records, presented.grantID())
		if err != nil {
			return err
		}
		return endGrant(records, presented.grantID())
	})
	if err != nil {
		return err
	}
	var tokens upstreamTokens
	current, _ := follow(used, presented)
	current.open(g.Renewal, &tokens)
	for _, s := range g.Access {
		presented.open(s, &tokens.Access)
	}
	if err := b.upstream.revoke(ctx, tokens); err != nil {
		b.Log.Warn("a grant has ended, but its token could not be revoked at the API", "userId", g.User.ID, "error", err)
	}
	return nil
}

// tokenRejected follows a 401 from the API. If the user's token is really dead, the client's next
// request gets a 401 too, and its refresh then either renews that token or leads to a new sign-in.
func (b *broker) tokenRejected(ctx context.Context, caller *call.Caller) {
	// Some APIs answer 401 to a live token that merely lacks a right.
	if _, err := b.upstream.user(ctx, caller.Token); !errors.Is(err, errEnded) {
		return
	}
	err := b.Ledger.Update(ctx, func(records ledger.Records) error {
		ids, err := liveGrants(records, b.owner(caller.User))
		for _, id := range ids {
			g, loadErr := load[grant](records, kindGrant, id)
			err = errors.Join(err, loadErr)
			if g != nil && g.APIToken == digest(caller.Token) {
				g.Access, g.Rejected = nil, true
				err = errors.Join(err, g.save(records, id))
			}
		}
		return err
	})
	if err != nil {
		b.Log.Error("the API rejected a user's token, and the grant could not be marked", "userId", caller.User, "error", err)
	}
}

// storedGrants is what the operator's commands see.
type storedGrants struct{}

func (storedGrants) List(ctx context.Context, l *ledger.Ledger) (grants []program.Grant, err error) {
	records, err := l.View(ctx)
	if err != nil {
		return nil, err
	}
	err = records.Each(kindGrant, func(id string, content []byte) {
		var g grant
		if json.Unmarshal(content, &g) == nil && !g.Ended {
			grants = append(grants, program.Grant{
				ID: id, User: g.User.ID, UserName: g.User.Name, Client: g.ClientName, Profile: g.Profile, Began: g.Began, Ends: g.Ends,
			})
		}
	})
	slices.SortFunc(grants, func(a, b program.Grant) int { return cmp.Or(cmp.Compare(a.User, b.User), a.Ends.Compare(b.Ends)) })
	return grants, err
}

func (storedGrants) End(ctx context.Context, l *ledger.Ledger, id string) error {
	return l.Update(ctx, func(records ledger.Records) error {
		g, err := load[grant](records, kindGrant, id)
		if g == nil {
			return err
		}
		g.Ended = true
		return g.save(records, id)
	})
}
