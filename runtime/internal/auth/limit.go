package auth

import (
	"sync"
	"time"
)

// maxLimited bounds a limiter's memory. Beyond it, newcomers wait for the next minute.
const maxLimited = 100_000

// Limiter counts requests, and starts afresh each minute.
type Limiter struct {
	mu     sync.Mutex
	resets time.Time
	counts map[string]int
}

// Allow counts a request under a key, unless the key has had its share of this minute.
func (l *Limiter) Allow(key string, perMinute int, now time.Time) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	if !now.Before(l.resets) {
		l.resets, l.counts = now.Add(time.Minute), map[string]int{}
	}
	if count := l.counts[key]; count >= perMinute || count == 0 && len(l.counts) >= maxLimited {
		return false
	}
	l.counts[key]++
	return true
}
