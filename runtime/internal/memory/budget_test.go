package memory

import (
	"context"
	"errors"
	"math/rand/v2"
	"strings"
	"sync"
	"testing"
	"testing/iotest"
	"testing/synctest"
	"time"
)

const mib = 1 << 20

func TestCallsThatHoldSomeAndNeedMoreAllFinish(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const steps, largest = 4, 3 * mib
		b := &Budget{Limit: 4 * mib}
		var calls sync.WaitGroup
		for seed := range uint64(200) {
			calls.Go(func() {
				r := rand.New(rand.NewPCG(seed, 0))
				ctx, hold := b.Open(t.Context())
				defer hold.Release()
				for range steps {
					if r.IntN(2) == 0 { // an inner call
						ctx, hold = b.Open(ctx)
						defer hold.Release()
					}
					if err := Take(ctx, r.IntN(largest)); err != nil {
						t.Error(err)
					}
					b.mu.Lock()
					if b.used > b.Limit+steps*largest {
						t.Errorf("%d bytes are in flight", b.used)
					}
					b.mu.Unlock()
					time.Sleep(time.Duration(r.IntN(10)) * time.Millisecond)
				}
			})
		}
		calls.Wait()
		if b.used != 0 || len(b.waiting) != 0 {
			t.Errorf("%d bytes and %d calls are left", b.used, len(b.waiting))
		}
	})
}

func TestAnOverdrawnBudget(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := &Budget{Limit: mib}
		take := func(ctx context.Context, n int, want error, after time.Duration) {
			t.Helper()
			began := time.Now()
			if err := Take(ctx, n); !errors.Is(err, want) || time.Since(began) != after {
				t.Errorf("got %v after %v, want %v after %v", err, time.Since(began), want, after)
			}
		}
		open := func() context.Context {
			ctx, _ := b.Open(t.Context())
			return ctx
		}
		first, write := open(), open()
		take(first, 2*mib, nil, 0)
		take(open(), Free, nil, 0)
		take(open(), mib, ErrBusy, patience)
		hurried, cancel := context.WithTimeout(open(), 3*time.Second)
		defer cancel()
		take(hurried, mib, ErrBusy, 2*time.Second)

		From(write).Commit()
		lookup, inner := b.Open(write)
		take(lookup, mib, nil, patience)
		take(write, mib, nil, 0)
		inner.Release()
		From(write).Release()

		time.AfterFunc(time.Second, From(first).Release)
		take(open(), mib, nil, time.Second)
		take(first, mib, nil, 0)
		if b.used != mib {
			t.Errorf("%d bytes are in flight", b.used)
		}
	})
}

func TestReadStopsAtTheLimit(t *testing.T) {
	for size, want := range map[int]error{0: nil, 512: nil, 2000: nil, 2001: ErrTooLarge, 9000: ErrTooLarge} {
		text := strings.Repeat("x", size)
		got, err := Read(t.Context(), iotest.HalfReader(strings.NewReader(text)), nil, -1, 2000)
		if !errors.Is(err, want) || want == nil && string(got) != text || cap(got) > 2001 {
			t.Errorf("%d bytes: got %d in %d, and %v", size, len(got), cap(got), err)
		}
	}
}

func TestReadTakesRoomInARecycledBufferToo(t *testing.T) {
	b := &Budget{Limit: 4 * mib}
	ctx, hold := b.Open(t.Context())
	defer hold.Release()
	got, err := Read(ctx, strings.NewReader(strings.Repeat("x", mib/2)), make([]byte, 0, mib), 0, 2*mib)
	if err != nil || len(got) != mib/2 || b.used < mib/2-Free {
		t.Errorf("read %d bytes, and took room for %d: %v", len(got), b.used, err)
	}
}
