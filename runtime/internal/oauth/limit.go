package oauth

import (
	"net/http"
	"sync"
	"time"
)

// maxLimited bounds a limiter's memory. Beyond it, newcomers wait for the next minute.
const maxLimited = 100_000

// limiter counts requests, and starts afresh each minute.
type limiter struct {
	mu     sync.Mutex
	resets time.Time
	counts map[string]int
}

func (b *broker) limit(l *limiter, key string) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	if now := b.now(); !now.Before(l.resets) {
		l.resets, l.counts = now.Add(time.Minute), map[string]int{}
	}
	if count := l.counts[key]; count >= b.options.RequestsPerMinute || count == 0 && len(l.counts) >= maxLimited {
		return &problem{http.StatusTooManyRequests, "too_many_requests", "there have been too many requests; wait a minute"}
	}
	l.counts[key]++
	return nil
}

func (b *broker) limitAddress(r *http.Request) error {
	// One IPv6 subscriber has a whole /64.
	address := b.resource.Proxies.Client(r)
	network, _ := address.Prefix(min(address.BitLen(), 64))
	return b.limit(&b.addresses, network.String())
}
