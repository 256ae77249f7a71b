package gate_test

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"log/slog"
	"path/filepath"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	engine "modernc.org/sqlite"

	"github.com/mcpgen/mcpgen/internal/value"
	"github.com/mcpgen/mcpgen/runtime/fault"
	"github.com/mcpgen/mcpgen/runtime/internal/gate"
	"github.com/mcpgen/mcpgen/runtime/internal/ledger"
	"github.com/mcpgen/mcpgen/runtime/internal/record"
	"github.com/mcpgen/mcpgen/runtime/ledger/sqlite"
)

// world is two replicas on one ledger, under a clock that moves only when all wait.
type world struct {
	*testing.T
	a, b *replica
	runs atomic.Int64
	// lastKey is the one that the API saw last.
	lastKey atomic.Pointer[string]
}

func inWorld(t *testing.T, test func(*world)) {
	file := filepath.Join(t.TempDir(), "ledger.db")
	synctest.Test(t, func(t *testing.T) {
		w := &world{T: t, a: newReplica(file), b: newReplica(file)}
		defer time.Sleep(time.Minute) // lets retries find the ledger closed
		defer w.a.Ledger.Close()
		defer w.b.Ledger.Close()
		test(w)
	})
}

// replica is a gate whose connection to the ledger can be broken.
type replica struct {
	gate.Gate
	file string
	// While down, no write begins. With loseAck, the next commit succeeds and reports failure.
	down, loseAck atomic.Bool
}

func newReplica(file string) *replica {
	r, d := &replica{file: file}, sqlite.Driver
	d.Open = func(string) (*sql.DB, error) { return sql.OpenDB(r), nil }
	r.Ledger, r.Log = ledger.New(d, ""), slog.New(slog.DiscardHandler)
	return r
}

func (r *replica) Driver() driver.Driver { return new(engine.Driver) }

func (r *replica) Connect(context.Context) (driver.Conn, error) {
	conn, err := r.Driver().Open(r.file + "?_pragma=busy_timeout(10000)&_pragma=journal_mode(WAL)&_pragma=synchronous(OFF)")
	return breakable{conn, r}, err
}

type breakable struct {
	driver.Conn
	*replica
}

func (c breakable) ExecContext(ctx context.Context, query string, args []driver.NamedValue) (driver.Result, error) {
	if c.down.Load() {
		return nil, errors.New("down")
	}
	result, err := c.Conn.(driver.ExecerContext).ExecContext(ctx, query, args)
	if query == "COMMIT" && c.loseAck.Swap(false) {
		return nil, errors.New("connection lost")
	}
	return result, err
}

func refund() *gate.Call {
	return &gate.Call{Tool: "refund", Principal: "user", User: "ann", Account: "acme", Backend: "live", Action: "p1", Arguments: value.Object{"id": "p1"}}
}

type ticket struct {
	gate.History
	Token string
}

func (w *world) prepare(c *gate.Call) (t ticket) {
	w.Helper()
	var err error
	if t.History, err = w.a.Prepare(w.Context(), c); err == nil {
		t.Token, err = w.a.Sign(w.Context(), c, gate.Grant{ID: ledger.NewID(), Via: record.ByToken, Seen: t.Seen, Expires: time.Now().Add(gate.TokenLife)})
	}
	if err != nil {
		w.Fatal(err)
	}
	return t
}

// answer is what a confirm came to: "ran", "replayed" or an error's code.
type answer = fault.Code

const ran, replayed answer = "ran", "replayed"

// api takes a while, then fails with a code, or succeeds if that is empty.
type api struct {
	takes time.Duration
	fails fault.Code
}

var succeeds, refuses, drops = api{}, api{fails: fault.UpstreamError}, api{fails: fault.OutcomeUnknown}

// confirm reports a wrong answer, and so may run in any goroutine.
func (w *world) confirm(r *replica, c *gate.Call, token, key string, behind api, want answer) {
	w.Helper()
	replay, err := r.confirm(w.Context(), c, token, key, func(attempt ledger.Attempt) (gate.Receipt, error) {
		w.runs.Add(1)
		w.lastKey.Store(&attempt.UpstreamKey)
		if time.Sleep(behind.takes); behind.fails != "" {
			return gate.Receipt{}, fault.New(behind.fails, "the API failed")
		}
		return gate.Receipt{Replay: []byte(replayed)}, nil
	})
	got := ran
	if err != nil {
		got = fault.From(err).Code
	} else if replay != nil {
		got = answer(replay)
	}
	if got != want {
		w.Errorf("got %s (%v), want %s", got, err, want)
	}
}

// begin starts a confirm on the first replica, and returns once that is waiting for the API.
func (w *world) begin(c *gate.Call, token, key string, behind api, want answer) {
	go w.confirm(w.a, c, token, key, behind, want)
	synctest.Wait()
}

func (w *world) wantRuns(want int64) {
	w.Helper()
	if got := w.runs.Load(); got != want {
		w.Errorf("the call ran %d times, want %d", got, want)
	}
}

func (r *replica) confirm(ctx context.Context, c *gate.Call, token, key string, execute gate.Execute) (_ []byte, err error) {
	var grant gate.Grant
	if token != "" {
		if grant, err = r.Verify(ctx, c, token, record.ByToken); err != nil {
			return nil, err
		}
	}
	return r.Run(ctx, gate.Permit{Call: c, Grant: grant, Key: key}, execute)
}
