//go:build soak && linux

// Package soak keeps one real server under load, to see that it neither fails nor grows.
package soak

import (
	"context"
	"flag"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/mcpgen/mcpgen/internal/test/rig"
)

var (
	clients  = flag.Int("clients", 256, "how many clients call at once")
	duration = flag.Duration("duration", 5*time.Minute, "how long they call")
)

func TestMain(m *testing.M) { rig.Main(m) }

// start runs a server on SQLite, before an API that counts the payments.
func start(t testing.TB) (*rig.Server, *atomic.Int64) {
	paid, body := new(atomic.Int64), `{"id":"pay_1","note":"`+strings.Repeat("n", 200)+`"}`
	api := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodPost {
			paid.Add(1)
		}
		w.Header().Set("Content-Type", "application/json")
		_, _ = io.WriteString(w, body)
	}))
	t.Cleanup(api.Close)
	return rig.Start(t, api.URL, rig.InFolder(t.TempDir())), paid
}

func succeed(ctx context.Context, s *rig.Server, c rig.Call) error {
	answer, err := s.Call(ctx, c)
	if err == nil && (answer.ID != "pay_1" || answer.Replayed) {
		return fmt.Errorf("%s answered %s", c.Tool, answer.Text)
	}
	return err
}

func pay(ctx context.Context, s *rig.Server, reference, key string) error {
	c := rig.Payment(reference)
	preview, err := s.Call(ctx, c)
	if err != nil || preview.Token == "" {
		return fmt.Errorf("no preview: %s (%w)", preview.Text, err)
	}
	return succeed(ctx, s, c.Confirmed(preview.Token, key))
}

// round is a list, a ping (which takes the SDK's path), four reads and a confirmed payment.
func round(ctx context.Context, s *rig.Server, key string) error {
	for _, method := range []string{"tools/list", "ping"} {
		_, body, err := s.Request(ctx, http.MethodPost, "/mcp", `{"jsonrpc":"2.0","id":1,"method":"`+method+`"}`)
		if err != nil || !strings.Contains(string(body), `"result":`) {
			return fmt.Errorf("%s answered %s (%w)", method, body, err)
		}
	}
	for range 4 {
		if err := succeed(ctx, s, rig.Call{Tool: "get_payment", Arguments: `{"id":"` + key + `"}`}); err != nil {
			return err
		}
	}
	return pay(ctx, s, key, key)
}

func TestSoak(t *testing.T) {
	s, paid := start(t)
	var rounds atomic.Int64
	end := time.Now().Add(*duration)
	group, ctx := errgroup.WithContext(t.Context())
	for range *clients {
		group.Go(func() (err error) {
			for err == nil && time.Now().Before(end) {
				err = round(ctx, s, fmt.Sprint(rounds.Add(1)))
			}
			return err
		})
	}
	var memory, descriptors []int
	for ; time.Now().Before(end) && ctx.Err() == nil; time.Sleep(*duration / 100) {
		kib, open := usage(t, s.Process().Pid)
		memory, descriptors = append(memory, kib), append(descriptors, open)
	}
	if err := group.Wait(); err != nil {
		t.Fatalf("%v\n%s", err, s.Log())
	}
	t.Logf("%d clients for %v: %d requests, %d payments", *clients, *duration, 8*rounds.Load(), paid.Load())
	if paid.Load() != rounds.Load() {
		t.Errorf("%d payments were confirmed", rounds.Load())
	}
	wantFlat(t, "resident KiB", memory)
	wantFlat(t, "descriptors", descriptors)
}

func usage(t *testing.T, pid int) (residentKiB, descriptors int) {
	var size, pages int
	statm, _ := os.ReadFile(fmt.Sprintf("/proc/%d/statm", pid))
	open, _ := os.ReadDir(fmt.Sprintf("/proc/%d/fd", pid))
	if _, err := fmt.Sscan(string(statm), &size, &pages); err != nil {
		t.Errorf("the server cannot be measured: %v", err)
	}
	return pages * os.Getpagesize() / 1024, len(open)
}

// wantFlat compares the medians of the second and the last fifth. The first is the warm-up.
func wantFlat(t *testing.T, what string, samples []int) {
	var medians []int
	for i := range 5 {
		fifth := slices.Sorted(slices.Values(samples[i*len(samples)/5 : (i+1)*len(samples)/5]))
		medians = append(medians, fifth[len(fifth)/2])
	}
	if t.Logf("%s by fifth: %v", what, medians); medians[4] > medians[1]*115/100 {
		t.Errorf("%s grew by more than 15%%", what)
	}
}
