package grant

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"time"

	"github.com/mcpgen/mcpgen/runtime/internal/ledger"
	"github.com/mcpgen/mcpgen/runtime/internal/seal"
)

const (
	recordKind = "backend-grant"
	// A record that expired would bring back the operator's first token, long spent.
	recordLife = 100 * 365 * 24 * time.Hour
	// leaseSlack is what a lease allows, beyond the request, for storing the reply.
	leaseSlack = time.Minute
	poll       = 50 * time.Millisecond
	// closingTries is how often a server that is stopping tries to store a new token.
	closingTries = 20
)

// ErrLedger means that the ledger, which has the refresh token, cannot be used.
var ErrLedger = errors.New("the ledger, which keeps the refresh token, is unavailable")

// tokens are the latest that descend from the operator's refresh token.
type tokens struct {
	Refresh string `json:"refresh"`
	Access  access `json:"access"`
	Purpose string `json:"purpose"`
}

// chain is the ledger's record of those tokens. Both its name and its key come
// from the operator's token, so the database alone reveals nothing, and a new token starts a new chain.
type chain struct {
	id     string
	sealer seal.Sealer
	first  string
}

func chainOf(first string) chain {
	return chain{
		id:     fmt.Sprintf("%x", sha256.Sum256([]byte("name\x00"+first))),
		sealer: seal.New(sha256.Sum256([]byte("key\x00" + first))),
		first:  first,
	}
}

func (c chain) leaseID() string { return c.id + "/lease" }

func (c chain) load(records ledger.Records) (tokens, error) {
	latest := tokens{Refresh: c.first}
	sealed, err := records.Get(recordKind, c.id)
	if sealed != nil && !c.sealer.Open(recordKind, string(sealed), &latest) {
		return latest, errors.New("its record is damaged; set a new refresh token")
	}
	return latest, err
}

// refresh returns the access token that the replicas share. One of them at a time,
// under a lease, spends the refresh token, and the others wait for what it stores.
func (s *Source) refresh(ctx context.Context, r Request, rejected string) (access, error) {
	if s.Ledger == nil {
		return access{}, ErrLedger
	}
	c, lease := chainOf(r.RefreshToken), rand.Text()
	latest, leased, err := s.await(ctx, c, lease, func(t tokens) bool {
		return t.Access.usable() && t.Access.Token != rejected && t.Purpose == r.purpose()
	})
	if err != nil {
		return access{}, fmt.Errorf("%w: %w", ErrLedger, err)
	}
	s.Issued.Add(latest.Access.Token, latest.Refresh)
	if !leased {
		return latest.Access, nil
	}
	r.RefreshToken = latest.Refresh
	got, next, failure := s.ask(ctx, r)
	var fresh *tokens
	if failure == nil {
		fresh = &tokens{Refresh: cmp.Or(next, latest.Refresh), Access: got, Purpose: r.purpose()}
	}
	if err := s.store(ctx, c, lease, fresh); err != nil {
		return access{}, fmt.Errorf("%w: %w", ErrLedger, err)
	}
	return got, failure
}

// await returns once the stored tokens are good, or the lease is this renewal's.
func (s *Source) await(ctx context.Context, c chain, lease string, good func(tokens) bool) (latest tokens, leased bool, err error) {
	for {
		err = s.Ledger.Update(ctx, func(records ledger.Records) (err error) {
			latest, err = c.load(records)
			if err != nil || good(latest) {
				return err
			}
			holder, err := records.Get(recordKind, c.leaseID())
			if err != nil || holder != nil {
				return err
			}
			leased = true
			return records.Put(recordKind, c.leaseID(), []byte(lease), time.Now().Add(s.Timeout+leaseSlack))
		})
		if err != nil || leased || good(latest) {
			return latest, leased, err
		}
		if s.isClosed() {
			return latest, false, ledger.ErrClosed
		}
		time.Sleep(poll)
	}
}

// store saves the fresh tokens, if there are any, and ends the lease. This process
// has their only copy, so it keeps trying for as long as it runs.
func (s *Source) store(ctx context.Context, c chain, lease string, fresh *tokens) error {
	for left := closingTries; ; time.Sleep(poll) {
		err := s.Ledger.Update(ctx, func(records ledger.Records) error {
			if fresh != nil {
				if err := records.Put(recordKind, c.id, []byte(c.sealer.Seal(recordKind, fresh)), time.Now().Add(recordLife)); err != nil {
					return err
				}
			}
			holder, err := records.Get(recordKind, c.leaseID())
			if err != nil || string(holder) != lease {
				return err
			}
			return records.Delete(recordKind, c.leaseID())
		})
		if s.isClosed() {
			left--
		}
		if err == nil || left == 0 {
			return err
		}
	}
}
