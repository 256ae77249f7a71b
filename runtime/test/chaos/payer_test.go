//go:build unix && interop

package chaos

import (
	"context"
	"math/rand/v2"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/mcpgen/mcpgen/internal/test/rig"
	"github.com/mcpgen/mcpgen/runtime/fault"
)

// outcome is what a client came to believe.
type outcome string

const (
	completed   outcome = "completed"
	refused     outcome = "refused"
	denied      outcome = "denied"
	unknown     outcome = "unknown"
	unconfirmed outcome = "unconfirmed"
)

// maxPreviews is more than the rotations that one payment can meet.
const maxPreviews = 10

func keyOf(n int) string { return "key-" + strconv.Itoa(n) }

func isWanted(n int) bool { return n%unapprovedEvery != unapprovedEvery-1 }

// preview previews payment n, and puts its request before the people, if there are any.
func (r *run) preview(ctx context.Context, ownSeed uint64, n int) rig.Answer {
	answer := r.insist(ctx, ownSeed, order(n))
	if r.people != nil && answer.Approval != "" {
		r.people.decide(ctx, n, answer.Approval)
	}
	return answer
}

// pay is a client that repeats itself at every chance. It returns what it was told last.
func (r *run) pay(ctx context.Context, n int) outcome {
	dice, c := rand.New(rand.NewPCG(*seed, uint64(n)<<16)), order(n)
	token := r.preview(ctx, dice.Uint64(), n).Token
	if !isWanted(n) {
		if r.people != nil {
			if answer := r.insist(ctx, dice.Uint64(), c.Confirmed(token, keyOf(n))); answer.Code() != fault.Declined && answer.Code() != fault.ConfirmationInvalid {
				r.fail("a request that was denied or had expired was not refused", n, answer.Text)
			}
		}
		other := r.insist(ctx, dice.Uint64(), rig.Payment("other")).Token
		if answer := r.insist(ctx, dice.Uint64(), c.Confirmed(other, keyOf(n))); answer.Code() != fault.ConfirmationInvalid {
			r.fail("another call's token was not refused", n, answer.Text)
		}
		return unconfirmed
	}

	answers := make([]rig.Answer, 1+dice.IntN(3)/2) // one in three is sent twice at once
	var wg sync.WaitGroup
	for i := range answers {
		own := dice.Uint64()
		wg.Go(func() { answers[i] = r.confirm(ctx, own, n, token) })
	}
	wg.Wait()
	last := answers[0]
	if len(answers) > 1 || last.Code() == fault.OutcomeUnknown || dice.IntN(10) == 0 {
		last = r.confirm(ctx, dice.Uint64(), n, token)
	}
	for _, answer := range append(answers, last) {
		if answer.Error == nil && (r.isWrongReceipt(n, answer.ID) || last.Error != nil && last.Code() != fault.OutcomeUnknown || r.bank.account(n).paid == 0) {
			r.fail("a success was not true", n, answer.Text)
		}
	}
	switch {
	case last.Error == nil:
		return completed
	case last.Code() == fault.Declined:
		return denied
	case last.Error.Status == http.StatusUnprocessableEntity:
		return refused
	case last.Code() != fault.OutcomeUnknown:
		r.fail("an unexpected answer", n, last.Text)
	}
	if r.bank.account(n).paid > 0 && r.preview(ctx, dice.Uint64(), n).Warning == "" {
		r.fail("a new preview did not warn", n, "")
	}
	return unknown
}

// confirm keeps to payment n's key. If a rotation or an expiry has ended the token, it approves a new
// preview, unless that warns of an unknown attempt: a second payment would then be by consent.
func (r *run) confirm(ctx context.Context, ownSeed uint64, n int, token string) rig.Answer {
	dice := rand.New(rand.NewPCG(ownSeed, 1))
	for previews := 0; ; previews++ {
		answer := r.insist(ctx, dice.Uint64(), order(n).Confirmed(token, keyOf(n)))
		if answer.Code() != fault.ConfirmationInvalid || previews == maxPreviews {
			return answer
		}
		preview := r.preview(ctx, dice.Uint64(), n)
		if strings.Contains(preview.Warning, "unknown") {
			return rig.Answer{Text: preview.Text, Error: fault.New(fault.OutcomeUnknown, "%s", preview.Warning)}
		}
		token = preview.Token
	}
}

// payAgain approves a completed payment afresh under its old key, which must only replay it.
func (r *run) payAgain(ctx context.Context, n int) {
	preview := r.preview(ctx, uint64(n), n)
	if preview.Warning == "" {
		r.fail("a new preview did not warn", n, "")
	}
	// A success that could not be stored before its server was killed stays unknown.
	if strings.Contains(preview.Warning, "unknown") {
		return
	}
	if answer := r.confirm(ctx, uint64(n), n, preview.Token); !answer.Replayed || r.isWrongReceipt(n, answer.ID) {
		r.fail("a key did not outlive the API key", n, answer.Text)
	}
}

// insist tries any replica until one gives an answer that does not ask for a retry.
func (r *run) insist(ctx context.Context, ownSeed uint64, c rig.Call) rig.Answer {
	dice := rand.New(rand.NewPCG(ownSeed, 0))
	for deadline := time.Now().Add(2 * time.Minute); time.Now().Before(deadline) && ctx.Err() == nil; r.retries.Add(1) {
		patience := time.Minute
		if dice.IntN(50) == 0 {
			patience = 5 * time.Millisecond
		}
		try, cancel := context.WithTimeout(ctx, patience)
		answer, err := r.replicas[dice.IntN(len(r.replicas))].Call(try, c)
		cancel()
		if err == nil && (answer.Error == nil || !answer.Error.Retryable) {
			return answer
		}
		time.Sleep(50 * time.Millisecond)
	}
	r.abort()
	return rig.Answer{Text: "no answer", Error: fault.New(fault.Timeout, "no answer")}
}

// isWrongReceipt lets a few successes have no id, since a fault may come between a reply's 200 and its body.
func (r *run) isWrongReceipt(n int, id string) bool {
	if id != "" {
		return id != receipt(n)
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.lostReceipts[n] = true
	return len(r.lostReceipts) > len(r.outcomes)/100
}
