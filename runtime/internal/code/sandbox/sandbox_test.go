package sandbox

import (
	"context"
	"errors"
	"io"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/go-json-experiment/json"
)

var roomy = Limits{Time: time.Minute, MemoryBytes: 32 << 20, Calls: 50, Steps: 3, Scripts: 2}

// echo answers a call of fail with an error, one of pages with three pages, and any other with its arguments.
func echo(_ context.Context, c Call) ([]byte, bool) {
	switch {
	case c.Tool == "fail":
		return []byte(`{"message":"no such thing","code":"upstream_error","status":404}`), true
	case c.Want == LaterPage:
		return []byte(`{"items":[3]}`), false
	case c.Want == FirstPage:
		return []byte(`{"items":[1,2],"next":{"page":2}}`), false
	case c.Tool == "numbers":
		return []byte(`{"id":9007199254740993,"rate":0.12345678901234567891,"price":49.90,"micros":1700000000000000,"s":"\\"}`), false
	}
	return c.Arguments, false
}

func runIn(t *testing.T, limits Limits, code string, read Read) Outcome {
	t.Helper()
	s := New(limits)
	defer s.Close()
	outcome, err := s.Run(t.Context(), "ann", code, read)
	if err != nil {
		t.Fatal(err)
	}
	return outcome
}

func TestWhatScriptsReturn(t *testing.T) {
	s := New(roomy)
	defer s.Close()
	for _, c := range [][2]string{
		{`globalThis.left = 1; api.unawaited()`, `null`},
		{`return typeof left`, `"undefined"`},
		{`return [await api.a({x: 1, y: undefined}), new Map([["k", new Set([1n])]])]`, `[{"x":1},{"k":[1]}]`},
		{`return (await Promise.all([...Array(40).keys()].map((n) => api.a({n})))).reduce((sum, r) => sum + r.n, 0)`, `780`},
		{`const all = []; for await (const item of api.pages.all()) all.push(item); return all`, `[1,2,3]`},
		{`try { await api.fail() } catch (e) { return [e.code, e.status] }`, `["upstream_error",404]`},
		{`const r = await api.numbers(); return [await api.a(r), typeof r.id, typeof r.micros]`,
			`[{"id":9007199254740993,"rate":0.12345678901234567891,"price":49.9,"micros":1700000000000000,"s":"\\"},"bigint","number"]`},
		{`return [Decimal.sum([0.1, 0.2, "1e2", 5n]), Decimal("10.00").div(3, 2), Decimal(-2.5).round(), Decimal(1.1).times(1.1).minus(2), Decimal(1e-7).lt(1)]`, `[105.3,3.33,-3,-0.79,true]`},
		{`return [typeof fetch, typeof require, typeof process, typeof std, typeof os, typeof __send, await import("os").catch(() => "no")]`,
			`["undefined","undefined","undefined","undefined","undefined","undefined","no"]`},
	} {
		if got, err := s.Run(t.Context(), "ann", c[0], echo); err != nil || got.Failure != nil || string(got.Result) != c[1] {
			t.Errorf("%s\ngave %s, %+v, %v", c[0], got.Result, got.Failure, err)
		}
	}
}

func TestAFailureHasItsLine(t *testing.T) {
	for _, c := range []struct {
		code, message string
		line          int
	}{
		{"\nlet x = = 1", "SyntaxError", 2},
		{"\n\nnull.x", "TypeError", 3},
		{"await api.a()\nawait api.fail()", "no such thing", 2},
		{"const p = {amount: 5}\nplan.refund({amount: p.amout})", "amount is undefined", 2},
		{"plan.refund({amount: 0.1 + 0.2})", "compute it with Decimal", 1},
		{"plan.refund({amount: Number('x')})", "amount is NaN", 1},
		{"await api.a({id: 9007199254740993})", "lost digits", 1},
		{"return Decimal(1) + 1", "use plus", 1},
		{"const c = plan.create()\nplan.pay({amount: c.amount * 2})", "has not run", 2},
		{"for (;;) plan.pay()", "at most 3 steps", 1},
		{"function f() { f() }\nf()", "stack overflow", 1},
		{"await new Promise(() => {})", "never happen", 0},
		{"for (;;) await api.a()", "limit of 50 calls", 0},
	} {
		if got := runIn(t, roomy, c.code, echo).Failure; got == nil || !strings.Contains(got.Message, c.message) || got.Line != c.line {
			t.Errorf("%s\ngave %+v, want %q on line %d", c.code, got, c.message, c.line)
		}
	}
}

func TestAPlanIsOnlyWrittenDown(t *testing.T) {
	got := runIn(t, roomy, "const c = await plan.create({n: Decimal('1.50')})\nconsole.log('made', {a: 1n})\nplan.use({id: c.data.id})", nil)
	steps, _ := json.Marshal(got.Steps)
	const want = `[{"tool":"create","arguments":{"n":1.50},"line":1},{"tool":"use","arguments":{"id":{"$from_step":1,"$path":"data.id"}},"line":3}]`
	if string(steps) != want || !slices.Equal(got.Logs, []string{`made {"a":1}`}) {
		t.Errorf("got %s, and %q", steps, got.Logs)
	}
}

func TestNoScriptOutlivesALimit(t *testing.T) {
	brief := roomy
	brief.Time = 300 * time.Millisecond
	for _, code := range []string{"for (;;) {}", "Array.prototype.indexOf.call({length: 2 ** 40}, 1)", "for (;;) await 1", "/(a+)+$/.test('a'.repeat(50) + 'b')"} {
		if got := runIn(t, brief, code, echo).Failure; got == nil || !strings.Contains(got.Message, "0.3 seconds") {
			t.Errorf("%s gave %+v", code, got)
		}
	}
	for _, code := range []string{"const a = []; for (;;) a.push({n: a.length})", "return new ArrayBuffer(2 ** 30).byteLength", "return 'x'.repeat(17 << 20)"} {
		if got := runIn(t, roomy, code, echo).Failure; got == nil || !strings.Contains(got.Message, "memory") && !strings.Contains(got.Message, "MiB") {
			t.Errorf("%s gave %+v", code, got)
		}
	}
}

func TestReadsRunSideBySideWithinALimit(t *testing.T) {
	var running, most atomic.Int64
	full := make(chan struct{})
	release := sync.OnceFunc(func() { close(full) })
	runIn(t, roomy, `await Promise.all([...Array(40)].map(() => api.a()))`, func(context.Context, Call) ([]byte, bool) {
		now := running.Add(1)
		defer running.Add(-1)
		if now >= maxParallel {
			most.Store(max(most.Load(), now))
			release()
		}
		<-full
		return []byte("1"), false
	})
	if most.Load() != maxParallel {
		t.Errorf("%d ran at once", most.Load())
	}
}

func TestAChildHasNoEnvironmentServesOneUserAndEndsWithItsInput(t *testing.T) {
	t.Setenv("SECRET", "hunter2")
	s := New(roomy)
	defer s.Close()
	for _, user := range []string{"ann", "bob", "ann"} {
		if _, err := s.Run(t.Context(), user, "", echo); err != nil {
			t.Fatal(err)
		}
	}
	if len(s.idle) != 2 || slices.ContainsFunc(s.idle[0].command.Environ(), func(v string) bool { return strings.Contains(v, "hunter2") }) {
		t.Fatalf("%d children are idle", len(s.idle))
	}
	// A parent that dies closes this pipe.
	p := s.idle[0]
	if err := errors.Join(writeLine(p.in, toChild{Start: &start{Code: "for (;;) {}", MemoryBytes: 1 << 24}}), p.in.(io.Closer).Close()); err != nil {
		t.Fatal(err)
	}
	<-p.exited
}
