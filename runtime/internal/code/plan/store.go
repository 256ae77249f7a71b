package plan

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/mcpgen/mcpgen/runtime/call"
	"github.com/mcpgen/mcpgen/runtime/fault"
	"github.com/mcpgen/mcpgen/runtime/internal/gate"
	"github.com/mcpgen/mcpgen/runtime/internal/gate/approval"
	"github.com/mcpgen/mcpgen/runtime/internal/ledger"
	"github.com/mcpgen/mcpgen/runtime/internal/seal"
)

// maxPlans is how many plans one caller may make in a plan's life.
const maxPlans = 1000

// The kinds of record in the ledger.
const (
	stepsKind = "plan "
	stateKind = "plan state"
	keyKind   = "plan key"
)

// stored is a plan in the ledger. Its arguments may hold secrets, so it is sealed
// under a key that only its token has. It never changes; its state does.
type stored struct {
	Steps   []Step    `json:"steps"`
	Expires time.Time `json:"expires"`
	// KeyPrefix starts the idempotency key of each step. It is secret, or another call could take a step's key and pass for that step.
	KeyPrefix string `json:"key_prefix"`

	ledger           *ledger.Ledger
	id, token, owner string
	state            state
}

// state is how far a plan's approval got.
type state struct {
	// Token is that of the plan's latest preview, and Approval its request, if it went by link.
	Token    string `json:"token,omitzero"`
	Approval string `json:"approval,omitzero"`
	// Mandate is nil until the plan is approved. After that it stays as it is.
	Mandate *approval.Mandate `json:"mandate,omitzero"`
}

func newStored(l *ledger.Ledger, caller *call.Caller, steps []Step) (*stored, error) {
	if l == nil {
		return nil, fault.New(fault.Refused, "this server keeps no ledger, so it cannot run plans").Then("Tell the user that writes need another toolset.")
	}
	id := ledger.NewID()
	return &stored{Steps: steps, Expires: time.Now().Add(life), KeyPrefix: rand.Text(), ledger: l, id: id, token: id + "." + rand.Text(), owner: ownerOf(caller)}, nil
}

func ownerOf(c *call.Caller) string {
	return fmt.Sprintf("%x", sha256.Sum256(fmt.Appendf(nil, "%q %q %q", c.Principal, c.User, c.Account)))
}

func (s *stored) sealer() seal.Sealer { return seal.New(sha256.Sum256([]byte(s.token))) }

// kept is when the ledger forgets the plan. Until then, one that can no longer run still gives its report.
func (s *stored) kept() time.Time { return s.Expires.Add(time.Hour) }

func (s *stored) create(ctx context.Context) error {
	sealed := s.sealer().Seal(s.owner, s)
	if len(sealed) > maxBytes {
		return fault.Invalid("the plan has more than %d MiB of arguments; make several", maxBytes>>20)
	}
	return unlessRefusal(s.ledger.Update(ctx, func(r ledger.Records) error {
		if count, err := r.Count(stepsKind + s.owner); err != nil {
			return err
		} else if count >= maxPlans {
			return fault.New(fault.RateLimited, "this user has made %d plans in a day, which is the limit", maxPlans)
		}
		return r.Put(stepsKind+s.owner, s.id, []byte(sealed), s.kept())
	}))
}

// load opens a plan of the caller's own, unless the key belongs to another plan.
func load(ctx context.Context, l *ledger.Ledger, caller *call.Caller, token, key string) (*stored, error) {
	s, err := newStored(l, caller, nil)
	if err != nil {
		return nil, err
	}
	s.token = token
	s.id, _, _ = strings.Cut(token, ".")
	records, err := l.View(ctx)
	if err != nil {
		return nil, gate.Unavailable(err)
	}
	sealed, err := records.Get(stepsKind+s.owner, s.id)
	if err == nil && !s.sealer().Open(s.owner, string(sealed), s) {
		return nil, lapsed("the token is not that of a plan of this user's, or the plan has expired")
	}
	return s, unlessRefusal(errors.Join(err, s.checkKey(records, key), s.readState(records)))
}

func (s *stored) checkKey(r ledger.Records, key string) error {
	id, err := r.Get(keyKind, s.owner+key)
	if id != nil && string(id) != s.id {
		return fault.New(fault.IdempotencyConflict, "this idempotency key was used for another plan").
			Then("This call sent nothing. To learn what became of that plan, or to go on with it, use its token. A different plan needs its own key.")
	}
	return err
}

func (s *stored) readState(r ledger.Records) error {
	text, err := r.Get(stateKind, s.id)
	if text == nil {
		return err
	}
	return json.Unmarshal(text, &s.state)
}

// update changes the state, unless the plan has been approved meanwhile. It ties the key to the plan, if one is given.
func (s *stored) update(ctx context.Context, key string, change func(*state)) error {
	return unlessRefusal(s.ledger.Update(ctx, func(r ledger.Records) error {
		if err := s.readState(r); err != nil || s.state.Mandate != nil {
			return err
		}
		if key != "" {
			if err := s.checkKey(r, key); err != nil {
				return err
			}
			if err := r.Put(keyKind, s.owner+key, []byte(s.id), s.kept()); err != nil {
				return err
			}
		}
		change(&s.state)
		text, err := json.Marshal(s.state)
		if err != nil {
			return err
		}
		return r.Put(stateKind, s.id, text, s.kept())
	}))
}

// unlessRefusal takes any error but a refusal for the ledger's.
func unlessRefusal(err error) error {
	if _, refused := errors.AsType[*fault.Error](err); refused || err == nil {
		return err
	}
	return gate.Unavailable(err)
}

func lapsed(why string) *fault.Error {
	return fault.New(fault.ConfirmationInvalid, "%s", why).Then("This call sent nothing. For a new plan, run the script again, and ask the user again.")
}
