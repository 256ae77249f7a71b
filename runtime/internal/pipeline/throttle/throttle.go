// Package throttle is the stage that holds each user to a rate and to a number of calls at once.
package throttle

import (
	"maps"
	"math"
	"sync"

	"golang.org/x/time/rate"

	"github.com/mcpgen/mcpgen/runtime/fault"
)

// Throttle knows what each user is doing. Users with nothing to remember are swept out.
type Throttle struct {
	// Each limit is off at 0.
	CallsPerMinute, MaxConcurrent int

	mu      sync.Mutex
	users   map[string]*usage
	sweepAt int
}

type usage struct {
	running int
	bucket  *rate.Limiter
}

// Enter admits one call of a user, who must call leave when it ends.
func (t *Throttle) Enter(name string) (leave func(), err error) {
	if t.CallsPerMinute == 0 && t.MaxConcurrent == 0 {
		return func() {}, nil
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	user := t.usageOf(name)
	if t.MaxConcurrent > 0 && user.running >= t.MaxConcurrent {
		return nil, slowDown(1, "at most %d calls may run at once", t.MaxConcurrent)
	}
	if err := t.count(user); err != nil {
		return nil, err
	}
	user.running++
	return func() {
		t.mu.Lock()
		defer t.mu.Unlock()
		user.running--
	}, nil
}

// Count holds to the user's rate a call that another of their calls makes. It takes no further slot.
func (t *Throttle) Count(name string) error {
	if t.CallsPerMinute == 0 {
		return nil
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.count(t.usageOf(name))
}

func (t *Throttle) count(user *usage) error {
	if t.CallsPerMinute > 0 && !user.bucket.Allow() {
		return slowDown(int(math.Ceil(60/float64(t.CallsPerMinute))), "at most %d calls may be made in a minute", t.CallsPerMinute)
	}
	return nil
}

func (t *Throttle) usageOf(name string) *usage {
	if user := t.users[name]; user != nil {
		return user
	}
	if t.users == nil {
		t.users = map[string]*usage{}
	}
	if len(t.users) >= t.sweepAt {
		maps.DeleteFunc(t.users, func(_ string, u *usage) bool {
			return u.running == 0 && u.bucket.Tokens() >= float64(t.CallsPerMinute)
		})
		t.sweepAt = 2*len(t.users) + 64
	}
	t.users[name] = &usage{bucket: rate.NewLimiter(rate.Limit(t.CallsPerMinute)/60, t.CallsPerMinute)}
	return t.users[name]
}

func slowDown(seconds int, format string, limit int) error {
	e := fault.New(fault.RateLimited, format, limit).Then("Nothing was sent. Wait, then repeat the call.")
	e.Retryable, e.RetryAfterSeconds = true, seconds
	return e
}
