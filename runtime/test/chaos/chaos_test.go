//go:build unix && interop

package chaos

import (
	"context"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/mcpgen/mcpgen/internal/test/postgres"
	"github.com/mcpgen/mcpgen/internal/test/rig"
	"github.com/mcpgen/mcpgen/runtime/internal/ledger"
	driver "github.com/mcpgen/mcpgen/runtime/internal/ledger/postgres"
	"github.com/mcpgen/mcpgen/runtime/internal/record"
	"github.com/mcpgen/mcpgen/runtime/ledger/sqlite"
)

var (
	payments = flag.Int("payments", 1000, "how many payments to confirm on each store")
	seed     = flag.Uint64("seed", 1, "decides the failures, though not their timing")
)

const (
	replicas = 3
	clients  = 48
	// One payment in this many is previewed and never approved, on top of those that are.
	unapprovedEvery = 21
	// faultEvery is in payments, so that a faster machine meets as many faults.
	faultEvery = 100

	paidTwice = "it was paid twice"
)

// store is the ledger that a run's replicas share.
type store struct {
	driver            ledger.Driver
	location, setting string
	crash             func(*run)
}

func (s store) open() *ledger.Ledger { return ledger.New(s.driver, s.location) }

// A crash of SQLite leaves no server, so the next must recover the file.
func onSQLite(t *testing.T) store {
	dir := t.TempDir()
	return store{sqlite.Driver, dir, rig.InFolder(dir), func(r *run) { r.restart(r.replicas...) }}
}

func onPostgreSQL(t *testing.T) store {
	db := postgres.Start(t)
	url := db.NewDatabase(t)
	return store{driver.Driver, url, rig.AtURL(url), func(*run) {
		must(t, db.Crash())
		must(t, db.Resume())
	}}
}

func TestChaos(t *testing.T) {
	for name, start := range map[string]func(*testing.T) store{"SQLite": onSQLite, "PostgreSQL": onPostgreSQL} {
		t.Run(name+" by link", func(t *testing.T) {
			r := newRunOn(t, *payments, start(t), rig.ByLink)
			r.hirePeople()
			r.play()
			r.verify()
			if k := r.kinds; k[record.Approved] == 0 || k[record.Denied] == 0 || k[record.Paused] == 0 {
				t.Errorf("the run did not approve, deny and pause: %v", k)
			}
		})
		// The model confirms sooner than any person, so these races are closer.
		t.Run(name+" by token", func(t *testing.T) {
			r := newRunOn(t, *payments, start(t))
			r.play()
			r.verify()
		})
	}
}

// The servers take the model's word, and then somebody removes a call from the record.
func TestChaosFailsWithoutAPersonOrARecord(t *testing.T) {
	r := newRunOn(t, 40, onSQLite(t))
	r.play()
	r.hirePeople()
	_, err := r.people.db.Exec(`DELETE FROM mcp_log WHERE number = (SELECT MIN(call_number) FROM mcp_attempts WHERE state = 'completed')`)
	must(t, err)
	r.verifyRecord()
	r.auditRecord(r.people.desk.Ledger)
	for _, problem := range []string{notApproved, notRecorded, brokenRecord} {
		if t.Logf("%s, %d times", problem, len(r.problems[problem])); r.problems[problem] == nil {
			t.Error("the run does not notice that")
		}
	}
}

// Each process starts from a copy of a ledger that holds the signing secret alone.
// So tokens stay good, and nothing is remembered across replicas or restarts.
func TestChaosFailsWithoutALedger(t *testing.T) {
	blank := t.TempDir()
	first := rig.Start(t, startAPI(t, paid).url, rig.InFolder(blank))
	approve(t, first, payment, "k")
	must(t, first.Stop(syscall.SIGTERM))
	r := newRun(t, 300, func() string {
		dir := t.TempDir()
		must(t, os.CopyFS(dir, os.DirFS(blank)))
		return rig.InFolder(dir)
	})
	r.store.crash = func(r *run) { r.restart(r.replicas...) }
	r.play()
	if t.Logf("%d payments were paid twice", len(r.problems[paidTwice])); r.problems[paidTwice] == nil {
		t.Error("the run cannot tell a ledger from none")
	}
}

type run struct {
	t        *testing.T
	bank     *bank
	replicas []*rig.Server
	// state gives the ledger's setting for a process that is about to start.
	state     func() string
	outcomes  []outcome
	rotations int
	retries   atomic.Int64
	abort     func()

	store store
	// people is nil where tokens approve.
	people *people
	trust  record.Trust
	kinds  map[record.Kind]int

	mu       sync.Mutex
	problems map[string][]string
	// lostReceipts has the payments that succeeded without an id.
	lostReceipts map[int]bool
}

func newRunOn(t *testing.T, confirmed int, s store, more ...string) *run {
	r := newRun(t, confirmed, func() string { return s.setting }, more...)
	r.store = s
	r.verifyRecord()
	return r
}

func newRun(t *testing.T, confirmed int, state func() string, more ...string) *run {
	total := confirmed + confirmed/(unapprovedEvery-1)
	r := &run{t: t, bank: newBank(total), state: state, outcomes: make([]outcome, total), problems: map[string][]string{}, lostReceipts: map[int]bool{}}
	url, trust := startHTTP2(t, r.bank)
	for i := range replicas {
		settings := []string{trust, "PAY_MCP_BACKEND_TIMEOUT_SECONDS=1", r.apiKey(), state()}
		if i == 0 {
			settings = append(settings, "GODEBUG=http2client=0") // one replica keeps to HTTP/1
		}
		r.replicas = append(r.replicas, rig.Start(t, url, append(settings, more...)...))
	}
	return r
}

func (r *run) fail(problem string, n int, detail any) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.problems[problem] = append(r.problems[problem], fmt.Sprintf("payment %d: %+v", n, detail))
}

func (r *run) restart(servers ...*rig.Server) {
	for _, s := range servers {
		s.Kill()
	}
	for _, s := range servers {
		s.Env = append(s.Env, r.apiKey(), r.state())
		must(r.t, s.Start())
	}
}

func (r *run) apiKey() string {
	return fmt.Sprintf("PAY_MCP_BACKEND_API_KEY=api-key-%06d", r.rotations)
}

// rotate gives every replica a new API key, which ends every token that was issued.
func (r *run) rotate() {
	r.rotations++
	r.restart(r.replicas...)
}

// play makes the payments, breaks things meanwhile, and compares what clients were told with what the bank did.
func (r *run) play() {
	var wg sync.WaitGroup
	defer wg.Wait()
	ctx, abort := context.WithCancel(r.t.Context())
	defer abort()
	r.abort = abort
	if r.people != nil {
		done := make(chan struct{})
		r.people.working.Go(func() { r.people.pauseNowAndThen(ctx, done) })
		defer r.people.working.Wait()
		defer abort()
		defer close(done)
	}
	var next atomic.Int64
	// Unbuffered, so that no fault is left until the payments are over.
	due := make(chan struct{})
	for range clients {
		wg.Go(func() {
			for n := int(next.Add(1) - 1); n < len(r.outcomes) && ctx.Err() == nil; n = int(next.Add(1) - 1) {
				if n%faultEvery == faultEvery-1 {
					select {
					case due <- struct{}{}:
					case <-ctx.Done():
					}
				}
				r.outcomes[n] = r.pay(ctx, n)
			}
		})
	}
	faults, dice := map[string]int{}, rand.New(rand.NewPCG(*seed, 0))
	for i := range len(r.outcomes) / faultEvery {
		select {
		case <-due:
		case <-ctx.Done():
			r.t.Fatal("a client got no answer for two minutes")
		}
		switch victim := r.replicas[dice.IntN(replicas)]; i % 10 {
		case 1:
			r.rotate()
			faults["rotations"]++
		case 2:
			r.store.crash(r)
			faults["store crashes"]++
		case 6:
			process := victim.Process()
			must(r.t, process.Signal(syscall.SIGSTOP))
			time.Sleep(ledger.Lease + time.Second)
			must(r.t, process.Signal(syscall.SIGCONT))
			faults["stalls"]++
		default:
			r.restart(victim)
			faults["kills"]++
		}
		r.verifyRecord()
	}
	wg.Wait()
	r.rotate()
	for first := range clients {
		wg.Go(func() {
			for n := first; n < len(r.outcomes); n += clients {
				if r.outcomes[n] == completed {
					r.payAgain(ctx, n)
				}
			}
		})
	}
	wg.Wait()
	r.t.Logf("seed %d, %v, %d retries", *seed, faults, r.retries.Load())
	r.compare()
}

func (r *run) compare() {
	counts := map[string]int{}
	for n, told := range r.outcomes {
		a := r.bank.account(n)
		counts[fmt.Sprintf("%s and paid %d times", told, a.paid)]++
		switch {
		case a.paid > 1:
			r.fail(paidTwice, n, a)
		case told == unconfirmed && a.requests > 0:
			r.fail("it was sent unconfirmed", n, a)
		case told == completed && a.paid == 0, (told == refused || told == denied) && a.paid > 0, told == "":
			r.fail("the report disagrees with the bank", n, told)
		}
	}
	for _, what := range slices.Sorted(maps.Keys(counts)) {
		r.t.Logf("%6d %s", counts[what], what)
	}
}

// verify also holds the ledger itself to the bank's count, and reports every problem.
func (r *run) verify() {
	l := r.store.open()
	defer l.Close()
	r.verifyRecord()
	r.auditRecord(l)
	entries, err := l.List(r.t.Context(), "", 100*len(r.outcomes))
	must(r.t, err)
	held, done := map[string]int{}, map[string]int{}
	for _, e := range entries {
		if e.State != ledger.Refused {
			held[e.UpstreamKey]++
		}
		if e.State == ledger.Completed {
			done[e.UpstreamKey]++
		}
	}
	successes := 0
	for n, told := range r.outcomes {
		a, attempts, completions := r.bank.account(n), 0, 0
		for _, key := range a.keys {
			attempts, completions = attempts+held[key], completions+done[key]
		}
		if attempts > 1 || attempts < a.paid || completions > a.paid {
			r.fail("the ledger disagrees with the bank", n, a)
		}
		if told == completed {
			successes++
		}
	}
	// A server that called everything unknown would pass all the rest.
	if successes < len(r.outcomes)*2/3 {
		r.t.Errorf("only %d of %d payments completed", successes, len(r.outcomes))
	}
	r.bank.mu.Lock()
	defer r.bank.mu.Unlock()
	r.t.Logf("the bank saw %d API keys, and %v", len(r.bank.credentials), r.bank.seen)
	if len(r.bank.credentials) < 2 || r.bank.seen["HTTP/1.1"] == 0 || r.bank.seen["HTTP/2.0"] == 0 {
		r.t.Error("the run did not use both protocols and several API keys; it needs 300 payments or more")
	}
	for problem, cases := range r.problems {
		r.t.Errorf("%s, %d times; the first is %s", problem, len(cases), cases[0])
	}
}
