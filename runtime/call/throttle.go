package call

import (
	"maps"
	"math"
	"sync"

	"golang.org/x/time/rate"

	"github.com/mcpgen/mcpgen/runtime/fault"
)

// throttles holds what each user is doing. Those with nothing to remember are swept out.
type throttles struct {
	mu      sync.Mutex
	users   map[string]*throttle
	sweepAt int
}

type throttle struct {
	running int
	bucket  *rate.Limiter
}

// throttle holds a client's call to its user's rate and concurrency limits.
func (in *invocation) throttle() (release func(), err error) {
	o, all := &in.pipeline.options, &in.pipeline.throttles
	if in.fromGo || o.CallsPerMinute == 0 && o.MaxConcurrent == 0 {
		return func() {}, nil
	}
	all.mu.Lock()
	defer all.mu.Unlock()
	user := all.users[in.caller.User]
	if user == nil {
		if len(all.users) >= all.sweepAt {
			maps.DeleteFunc(all.users, func(_ string, t *throttle) bool {
				return t.running == 0 && t.bucket.Tokens() >= float64(o.CallsPerMinute)
			})
			all.sweepAt = 2*len(all.users) + 64
		}
		user = &throttle{bucket: rate.NewLimiter(rate.Limit(o.CallsPerMinute)/60, o.CallsPerMinute)}
		all.users[in.caller.User] = user
	}
	switch {
	case o.MaxConcurrent > 0 && user.running >= o.MaxConcurrent:
		return nil, slowDown(1, "at most %d calls may run at once", o.MaxConcurrent)
	case o.CallsPerMinute > 0 && !user.bucket.Allow():
		return nil, slowDown(int(math.Ceil(60/float64(o.CallsPerMinute))), "at most %d calls may be made in a minute", o.CallsPerMinute)
	}
	user.running++
	return func() {
		all.mu.Lock()
		defer all.mu.Unlock()
		user.running--
	}, nil
}

func slowDown(seconds int, format string, limit int) error {
	e := fault.New(fault.RateLimited, format, limit).Then("Nothing was sent. Wait, then repeat the call.")
	e.Retryable, e.RetryAfterSeconds = true, seconds
	return e
}
