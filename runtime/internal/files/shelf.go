// Package files keeps downloads that are too large for a result, and uses the operator's folder.
package files

import (
	"crypto/rand"
	"slices"
	"sync"
	"time"
)

const (
	// ShelfBytes is the room for all linked files.
	ShelfBytes = 64 << 20
	// Life is how long each is kept.
	Life = 15 * time.Minute
	// Scheme starts every link.
	Scheme = "download:"
)

// Linked is a file on the shelf.
type Linked struct {
	URI, MediaType string
	Content        []byte

	owner  string
	expiry *time.Timer
}

// Shelf holds files in memory, each for one owner. The zero Shelf is ready for use.
type Shelf struct {
	mu sync.Mutex
	// files has the oldest first.
	files []*Linked
}

// Put keeps a file and returns its link. To make room it drops the oldest
// files of the owner who has most, so that one owner cannot push the others out.
func (s *Shelf) Put(owner, mediaType string, content []byte) (uri string) {
	file := &Linked{URI: Scheme + rand.Text(), MediaType: mediaType, Content: slices.Clone(content), owner: owner}
	s.mu.Lock()
	defer s.mu.Unlock()
	total, held := len(content), map[string]int{}
	for _, f := range s.files {
		total += len(f.Content)
		held[f.owner] += len(f.Content)
	}
	for total > ShelfBytes && len(s.files) > 0 {
		dropped := slices.MaxFunc(s.files, func(a, b *Linked) int { return held[a.owner] - held[b.owner] })
		total -= len(dropped.Content)
		held[dropped.owner] -= len(dropped.Content)
		s.drop(dropped)
	}
	s.files = append(s.files, file)
	file.expiry = time.AfterFunc(Life, func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.drop(file)
	})
	return file.URI
}

func (s *Shelf) drop(file *Linked) {
	file.expiry.Stop()
	s.files = slices.DeleteFunc(s.files, func(f *Linked) bool { return f == file })
}

// Get returns nil alike for a file that is gone and for another owner's.
func (s *Shelf) Get(owner, uri string) *Linked {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, f := range s.files {
		if f.URI == uri && f.owner == owner {
			return f
		}
	}
	return nil
}
