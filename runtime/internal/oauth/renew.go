package oauth

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/internal/ledger"
)

const (
	// refreshWithin is how near their end the API's tokens must be for a client's refresh to renew them.
	refreshWithin = 15 * time.Minute
	// leaseLife outlasts the API's reply and the write of it.
	leaseLife = time.Minute
	leasePoll = 50 * time.Millisecond
	// maxAccess lets requests that are under way finish with the tokens that they started with.
	maxAccess = 3
)

type tokenReply struct {
	Access    string          `json:"access_token"`
	Type      string          `json:"token_type"`
	ExpiresIn int             `json:"expires_in"`
	Refresh   string          `json:"refresh_token"`
	Scope     catalog.Profile `json:"scope"`
}

// renewal trades a code or a refresh token for new tokens.
// If it has neither a reply, a refusal nor a lease, another renewal holds the lease.
type renewal struct {
	*broker
	presented *token
	id, from  string

	// used are the earlier tokens that other windows may still bring. Presenting the current token ends them.
	used    []slot
	tokens  upstreamTokens
	lease   time.Time
	reply   *tokenReply
	refusal error
	// reusedBy is the grant that was ended because the token had been used before.
	reusedBy *grant
}

// renew rotates a grant's tokens. Of all the replicas that are asked at once,
// one refreshes at the API, and the others wait and give its reply.
func (b *broker) renew(ctx context.Context, presented *token, from string) (*tokenReply, error) {
	waiting, cancel := context.WithTimeout(ctx, 2*upstreamTimeout)
	defer cancel()
	// Once the API has rotated its tokens they must be stored, even if the client has left.
	ctx = context.WithoutCancel(ctx)
	r := &renewal{broker: b, presented: presented, id: presented.grantID(), from: from}
	for {
		err := r.update(ctx, r.begin)
		if err == nil && !r.lease.IsZero() {
			err = r.refreshUpstream(ctx)
		}
		if err != nil {
			return nil, err
		}
		if g := r.reusedBy; g != nil {
			b.Log.Warn("a code or refresh token was used twice, so its grant was revoked", "userId", g.User.ID, "clientName", g.ClientName)
		}
		if r.reply != nil || r.refusal != nil {
			return r.reply, r.refusal
		}
		select {
		case <-waiting.Done():
			return nil, errors.New("another refresh of the grant has not finished")
		case <-time.After(leasePoll):
			r.lease = time.Time{}
		}
	}
}

// update runs a step on the grant, if the presented token is still its current one.
func (r *renewal) update(ctx context.Context, step func(ledger.Records, *grant) error) error {
	return r.Ledger.Update(ctx, func(records ledger.Records) error {
		g, err := load[grant](records, kindGrant, r.id)
		switch {
		case g == nil || g.Ended:
			r.refusal = invalidGrant()
			return err
		case !r.presented.open(g.Renewal, &r.tokens):
			return r.repeat(records, g, step)
		}
		return step(records, g)
	})
}

// repeat deals with a token that has been used. Unless a retry or another window explains that, someone has a copy.
func (r *renewal) repeat(records ledger.Records, g *grant, step func(ledger.Records, *grant) error) error {
	used, err := loadUsed(records, r.id)
	if err != nil {
		return err
	}
	now := r.now()
	current, uses := follow(used, r.presented)
	copied := func(u use) bool { return now.Sub(u.At) >= retryWindow && u.From != r.from }
	if !current.open(g.Renewal, &r.tokens) || slices.ContainsFunc(uses, copied) {
		r.reusedBy = g
		return r.end(records)
	}
	last := uses[len(uses)-1]
	switch age := now.Sub(last.At); {
	case age < retryWindow:
		r.reply = &last.tokenReply
	case last.ExpiresIn > int(age.Seconds()) && !g.Rejected:
		last.ExpiresIn -= int(age.Seconds())
		r.reply = &last.tokenReply
	default:
		// That reply's access token is no use now, so this window takes the next turn.
		r.presented, r.used = current, used
		return step(records, g)
	}
	return nil
}

func (r *renewal) end(records ledger.Records) error {
	r.refusal = invalidGrant()
	return endGrant(records, r.id)
}

func (r *renewal) begin(records ledger.Records, g *grant) error {
	now := r.now()
	lasts := func(d time.Duration) bool {
		return !g.Rejected && (r.tokens.Until.IsZero() || r.tokens.Until.After(now.Add(d)))
	}
	canRefresh := r.tokens.Refresh != ""
	switch {
	case g.Lease.After(now):
		return nil
	case lasts(refreshWithin), lasts(time.Second) && (r.presented.isCode() || !canRefresh):
		return r.issue(records, g, r.tokens)
	case !canRefresh:
		return r.end(records)
	}
	r.lease = now.Add(leaseLife)
	g.Lease = r.lease
	return g.save(records, r.id)
}

// refreshUpstream waits on the network between two writes, under the lease.
func (r *renewal) refreshUpstream(ctx context.Context) error {
	fresh, failure := r.upstream.refresh(ctx, r.tokens, r.now())
	return r.update(ctx, func(records ledger.Records, g *grant) error {
		switch {
		case failure == nil:
			g.Access = nil // the API may have ended the token that they hold
			return r.issue(records, g, fresh)
		case !g.Lease.Equal(r.lease):
			return nil
		case errors.Is(failure, errEnded):
			return r.end(records)
		}
		r.refusal, g.Lease = failure, time.Time{}
		return g.save(records, r.id)
	})
}

func (r *renewal) issue(records ledger.Records, g *grant, tokens upstreamTokens) error {
	now := r.now()
	life := min(time.Duration(r.options.AccessTokenMinutes)*time.Minute, g.Ends.Sub(now))
	if !tokens.Until.IsZero() {
		life = min(life, tokens.Until.Sub(now))
	}
	access, refresh := newToken(accessPrefix, r.presented.handle), newToken(refreshPrefix, r.presented.handle)
	r.reply = &tokenReply{Access: access.text, Type: "Bearer", ExpiresIn: max(1, int(life.Seconds())), Refresh: refresh.text, Scope: r.resource.Cap(g.Profile)}
	g.Access = append(latest(g.Access, maxAccess-1), access.seal(tokens.Access, now.Add(life)))
	g.Renewal, g.Lease = refresh.seal(tokens, g.Ends), time.Time{}
	g.APIToken, g.Rejected = digest(tokens.Access), false
	if len(tokens.Scopes) > 0 {
		g.Scopes = tokens.Scopes
	}
	if err := g.save(records, r.id); err != nil || r.presented.isCode() {
		return err
	}
	used := append(latest(r.used, maxUsed-1), r.presented.seal(use{*r.reply, now, r.from}, g.Ends))
	return records.Put(kindReply, r.id, marshal(used), g.Ends)
}
