// Package memory holds the requests and replies of a process to one budget of bytes in flight.
//
// A call may take bytes while the budget is not overdrawn. The call that overdraws
// it may go on taking, and all others wait. So one call can always finish, however
// many hold some bytes and need more, and the most in flight is the budget and one call.
package memory

import (
	"context"
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/mcpgen/mcpgen/internal/value"
	"github.com/mcpgen/mcpgen/runtime/fault"
)

const (
	// Free is how much a call may hold without being counted, so that a small one never waits or locks.
	Free = 64 << 10
	// RetrySeconds is how long a refused caller is told to wait.
	RetrySeconds = 5

	patience = 20 * time.Second
	// valueBytes is what a decoded JSON value counts as.
	valueBytes = 32
)

// ErrBusy means that a call waited for room in vain.
var ErrBusy = errors.New("the server is busy with other large calls (server.max_bytes_in_flight)")

// Refusal is ErrBusy as a model is told it.
func Refusal() *fault.Error {
	e := fault.New(fault.RateLimited, "%s", ErrBusy)
	e.Retryable, e.RetryAfterSeconds = true, RetrySeconds
	return e.Then("Nothing was changed. Wait a few seconds and repeat the call, or ask for less.")
}

// Budget is the bytes that calls share. The zero Budget has no limit.
type Budget struct {
	Limit int64

	mu   sync.Mutex
	used int64
	// debtor is the outermost hold of the call that took bytes last, and so overdrew the budget if any did.
	debtor  *Hold
	waiting []*waiter
}

type waiter struct {
	hold    *Hold
	bytes   int64
	granted chan struct{}
}

// Hold is what one call has taken. A nil Hold counts nothing.
type Hold struct {
	budget *Budget
	outer  *Hold
	asked  atomic.Int64
	// committed is set once the call must not be refused, and overdue once it has waited its time nonetheless.
	committed, overdue atomic.Bool
	// released keeps work that outlives the call from taking what nobody would give back.
	released atomic.Bool
	// The budget's lock guards taken.
	taken int64
}

type holdKey struct{}

// Open starts a call's hold. Within another call's context, it shares that call's
// right to overdraw, so that a call never waits for the one that made it.
func (b *Budget) Open(ctx context.Context) (context.Context, *Hold) {
	if b.Limit == 0 {
		return ctx, nil
	}
	h := &Hold{budget: b, outer: From(ctx)}
	return h.Attach(ctx), h
}

// Within starts the hold of an inner call, which ends before its caller does.
func Within(ctx context.Context) (context.Context, *Hold) {
	if outer := From(ctx); outer != nil {
		return outer.budget.Open(ctx)
	}
	return ctx, nil
}

// Attach returns a context in which From finds h.
func (h *Hold) Attach(ctx context.Context) context.Context {
	return context.WithValue(ctx, holdKey{}, h)
}

// From returns the hold of the call that ctx belongs to.
func From(ctx context.Context) *Hold {
	h, _ := ctx.Value(holdKey{}).(*Hold)
	return h
}

// Commit says that a write is about to be sent. From then on the call and
// its inner calls may be made to wait, but are never refused.
func (h *Hold) Commit() {
	if h != nil {
		h.committed.Store(true)
	}
}

func (h *Hold) isCommitted() bool { return h != nil && (h.committed.Load() || h.outer.isCommitted()) }

func (h *Hold) outermost() *Hold {
	for h.outer != nil {
		h = h.outer
	}
	return h
}

// TakeValues takes room for the values of JSON text that is about to be decoded.
func TakeValues(ctx context.Context, text []byte) error {
	if len(text) <= Free {
		return nil
	}
	return Take(ctx, valueBytes*min(value.Count(text), value.MaxValues))
}

// Take waits for room for n more bytes. Its only error is ErrBusy.
func Take(ctx context.Context, n int) error {
	h := From(ctx)
	if h == nil || h.asked.Add(int64(n)) <= Free {
		return nil
	}
	b, w := h.budget, &waiter{h, int64(n), make(chan struct{})}
	if b.enqueue(w) {
		return nil
	}
	wait := patience
	if deadline, ok := ctx.Deadline(); ok { // leave time to read what was waited for
		wait = min(wait, time.Until(deadline)*2/3)
	}
	select {
	case <-w.granted:
		return nil
	case <-ctx.Done():
	case <-time.After(wait):
	}
	return b.giveUp(w)
}

// enqueue reports whether w was granted at once.
func (b *Budget) enqueue(w *waiter) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.admits(w) {
		b.grant(w)
		return true
	}
	// Calls that hold bytes go before those that do not, since they will give some back.
	at := len(b.waiting)
	for at > 0 && w.hold.taken > 0 && b.waiting[at-1].hold.taken == 0 {
		at--
	}
	b.waiting = slices.Insert(b.waiting, at, w)
	return false
}

func (b *Budget) giveUp(w *waiter) error {
	b.mu.Lock()
	defer b.mu.Unlock()
	at := slices.Index(b.waiting, w)
	if at < 0 { // granted in the meantime
		return nil
	}
	b.waiting = slices.Delete(b.waiting, at, at+1)
	if !w.hold.isCommitted() {
		return ErrBusy
	}
	w.hold.outermost().overdue.Store(true)
	b.grant(w)
	return nil
}

func (b *Budget) admits(w *waiter) bool {
	call := w.hold.outermost()
	return b.used <= b.Limit || call == b.debtor || call.overdue.Load()
}

func (b *Budget) grant(w *waiter) {
	close(w.granted)
	if w.hold.released.Load() {
		return
	}
	if b.used <= b.Limit {
		b.debtor = w.hold.outermost()
	}
	b.used += w.bytes
	w.hold.taken += w.bytes
}

// Release gives back all that the call has taken, and lets waiting calls go on.
func (h *Hold) Release() {
	if h == nil {
		return
	}
	h.released.Store(true)
	if h.asked.Load() <= Free {
		return
	}
	b := h.budget
	b.mu.Lock()
	defer b.mu.Unlock()
	b.used -= h.taken
	h.taken = 0
	still := b.waiting[:0]
	for _, w := range b.waiting {
		if b.admits(w) {
			b.grant(w)
		} else {
			still = append(still, w)
		}
	}
	clear(b.waiting[len(still):])
	b.waiting = still
}
