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
	switch {
	case t.MaxConcurrent > 0 && user.running >= t.MaxConcurrent:
		return nil, slowDown(1, "at most %d calls may run at once", t.MaxConcurrent)
	case t.CallsPerMinute > 0 && !user.bucket.Allow():
		return nil, slowDown(int(math.Ceil(60/float64(t.CallsPerMinute))), "at most %d calls may be made in a minute", t.CallsPerMinute)
	}
	user.running++
	return func() {
		t.mu.Lock()
		defer t.mu.Unlock()
		user.running--
	}, nil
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
