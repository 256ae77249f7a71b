package narrow

import (
	queue "container/list"
	"crypto/sha256"
	"sync"
)

type digest = [sha256.Size]byte

// memory holds values by digest, and forgets the oldest when their sizes pass a limit. Its zero value is ready for use.
type memory[T any] struct {
	mutex   sync.Mutex
	entries map[digest]*queue.Element
	order   queue.List
	size    int
}

type entry[T any] struct {
	key   digest
	value T
	size  int
}

func (m *memory[T]) put(key digest, value T, size, limit int) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if m.entries == nil {
		m.entries = map[digest]*queue.Element{}
	}
	if earlier := m.entries[key]; earlier != nil {
		m.remove(earlier)
	}
	m.entries[key] = m.order.PushBack(entry[T]{key, value, size})
	for m.size += size; m.size > limit; {
		m.remove(m.order.Front())
	}
}

func (m *memory[T]) remove(element *queue.Element) {
	e := m.order.Remove(element).(entry[T])
	delete(m.entries, e.key)
	m.size -= e.size
}

func (m *memory[T]) get(key digest) (value T, found bool) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if element := m.entries[key]; element != nil {
		return element.Value.(entry[T]).value, true
	}
	return value, false
}
