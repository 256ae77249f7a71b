package ledger_test

import (
	"crypto/rand"
	"strconv"
	"sync"
	"time"

	"github.com/mcpgen/mcpgen/runtime/internal/ledger"
)

// verdicts tries each claim after an attempt under the key k, the call c and the token t, in each state.
func verdicts(s *store) {
	const (
		granted, done, running    = ledger.Granted, ledger.Done, ledger.Running
		behind, doubtful, expired = ledger.Behind, ledger.Doubtful, ledger.TokenExpired
		conflict, spent           = ledger.KeyConflict, ledger.TokenSpent
	)
	type claim = ledger.Claim
	type row = [4]ledger.Verdict
	states, seen := [...]ledger.State{ledger.Reserved, ledger.Completed, ledger.Refused, ledger.Unknown}, epoch.UnixMicro()
	first, second := s.at(0), s.at(0)
	for i, test := range []struct {
		claim claim
		want  row
	}{
		{claim{Key: "k", Call: "c", Token: "t"}, row{running, done, granted, doubtful}},
		{claim{Key: "k", Call: "c"}, row{running, done, granted, doubtful}},
		{claim{Key: "k", Call: "c", Token: "t", ReplayWindow: time.Hour}, row{running, done, granted, granted}},
		{claim{Key: "k", Call: "c", Token: "t", ReplayWindow: time.Hour, Expired: true}, row{running, done, expired, doubtful}},
		{claim{Key: "k", Call: "c", Token: "t2", Seen: seen}, row{running, done, granted, granted}},
		{claim{Key: "k", Call: "c2", Token: "t2"}, row{conflict, conflict, granted, conflict}},
		{claim{Key: "k2", Call: "c", Token: "t"}, row{spent, spent, spent, spent}},
		{claim{Key: "k2", Call: "c", Token: "t2"}, row{behind, granted, granted, doubtful}},
		{claim{Key: "k2", Call: "c", Token: "t2", ReplayWindow: time.Hour}, row{behind, granted, granted, doubtful}},
		{claim{Key: "k2", Call: "c", Token: "t2", Waited: seen - 1}, row{granted, granted, granted, doubtful}},
		{claim{Key: "k2", Call: "c", Token: "t2", Seen: seen}, row{granted, granted, granted, granted}},
		{claim{Key: "k2", Call: "c"}, row{granted, granted, granted, granted}},
	} {
		for j, state := range states {
			scope := strconv.Itoa(i) + string(state)
			s.attempt(first, claim{Key: "k" + scope, Call: "c" + scope, Token: "t" + scope}, state)
			c := test.claim
			if c.Key, c.Call = c.Key+scope, c.Call+scope; c.Token != "" {
				c.Token += scope
			}
			s.claim(second, c, test.want[j])
		}
	}
}

// race makes 64 claims at once through four replicas, and counts the verdicts.
func (s *store) race(claim func(key string) ledger.Claim) map[ledger.Verdict]int {
	replicas, counts := []*ledger.Ledger{s.at(0), s.at(0), s.at(0), s.at(0)}, map[ledger.Verdict]int{}
	var mu sync.Mutex
	var wg sync.WaitGroup
	for i := range 64 {
		wg.Go(func() {
			verdict, _, err := replicas[i%4].Claim(s.Context(), claim(strconv.Itoa(i)))
			s.equal("the error", err, nil)
			mu.Lock()
			defer mu.Unlock()
			counts[verdict]++
		})
	}
	wg.Wait()
	return counts
}

func oneClaimWins(s *store) {
	s.equal("one key", s.race(func(string) ledger.Claim { return ledger.Claim{Key: "k", Call: "c"} }),
		map[ledger.Verdict]int{ledger.Granted: 1, ledger.Running: 63})
	s.equal("one token", s.race(func(key string) ledger.Claim { return ledger.Claim{Key: key, Call: "c2", Token: "t"} }),
		map[ledger.Verdict]int{ledger.Granted: 1, ledger.TokenSpent: 63})
}

func lapsedLease(s *store) {
	c := ledger.Claim{Key: "k", Call: "c", Token: "t"}
	a, late := s.attempt(s.at(0), c, ledger.Reserved), s.at(ledger.Lease+time.Millisecond)
	s.claim(s.at(ledger.Lease), c, ledger.Running)
	s.claim(late, c, ledger.Doubtful)
	s.equal("the unknown ones", s.states(late, ledger.Unknown), "[unknown]")
	s.must(late.Renew(s.Context(), a.ID))
	s.claim(late, c, ledger.Running)

	later := s.at(time.Hour)
	s.claim(later, c, ledger.Doubtful)
	s.must(later.Settle(s.Context(), a, ledger.Completed, []byte("late")))
	s.equal("the result", string(s.claim(later, c, ledger.Done).Result), "late")
}

func lateEndsOfAReplayedKey(s *store) {
	c := ledger.Claim{Key: "k", Call: "c", ReplayWindow: time.Hour}
	var stalled []ledger.Attempt
	for i := range 3 {
		stalled = append(stalled, s.attempt(s.at(time.Duration(i)*time.Minute), c, ledger.Reserved))
	}
	// By then, the API may have forgotten the key.
	s.claim(s.at(time.Hour+time.Second), c, ledger.Doubtful)
	l := s.at(time.Hour)
	for _, i := range []int{1, 2, 0} {
		s.must(l.Settle(s.Context(), stalled[i], ledger.Completed, []byte("ran")))
	}
	s.equal("the states", s.states(l, ""), "[completed]")
}

func resolve(s *store) {
	c := ledger.Claim{Key: "k", Call: "c", Subject: ledger.Subject{Tool: "pay", User: "u\x00", Account: "a"}}
	a, l := s.attempt(s.at(0), c, ledger.Reserved), s.at(time.Minute)
	s.equal("resolving a live attempt fails", s.at(0).Resolve(s.Context(), a.ID, ledger.Resolution{State: ledger.Refused}) != nil, true)
	s.equal("resolving no attempt fails", l.Resolve(s.Context(), "none", ledger.Resolution{State: ledger.Refused}) != nil, true)
	s.must(l.Resolve(s.Context(), a.ID, ledger.Resolution{State: ledger.Refused}))
	for _, step := range []struct {
		owner, want ledger.State
		resolved    bool
	}{{ledger.Unknown, ledger.Refused, true}, {ledger.Completed, ledger.Completed, false}} {
		s.must(l.Settle(s.Context(), a, step.owner, nil))
		e, _, err := l.Show(s.Context(), a.ID)
		s.must(err)
		s.equal("once the owner says "+string(step.owner), []any{e.State, e.Resolved, e.Subject}, []any{step.want, step.resolved, c.Subject})
	}
}

func earlier(s *store) {
	l := s.at(0)
	for i := range 7 {
		s.attempt(l, ledger.Claim{Key: strconv.Itoa(i), Call: "c"}, ledger.Completed)
	}
	for _, state := range []ledger.State{ledger.Refused, ledger.Unknown, ledger.Reserved} {
		s.attempt(l, ledger.Claim{Key: string(state), Call: "c"}, state)
	}
	s.attempt(l, ledger.Claim{Key: "other", Call: "other"}, ledger.Unknown)
	for elapsed, want := range map[time.Duration]string{
		0:                            "[unknown in_progress completed completed completed completed completed]",
		ledger.Retention + time.Hour: "[unknown unknown]",
	} {
		found, err := s.at(elapsed).Earlier(s.Context(), ledger.Claim{Call: "c"})
		s.must(err)
		var states []ledger.State
		for _, a := range found {
			states = append(states, a.State)
		}
		s.equal("the states", states, want)
		s.equal("starts differ although the clock stands", found[0].Started != found[1].Started, true)
	}
}

func spending(key, currency, amount, perDay string) ledger.Claim {
	return ledger.Claim{Key: key, Call: key, Spend: &ledger.Spend{Budget: "b", Currency: currency, Amount: amount, PerDay: perDay}}
}

func caps(s *store) {
	l := s.at(0)
	s.attempt(l, spending("a", "usd", "0.3", "0.3"), ledger.Refused)
	s.attempt(l, spending("b", "usd", "0.1", "0.3"), ledger.Completed)
	s.attempt(l, spending("c", "usd", "0.1", "0.3"), ledger.Unknown)
	s.attempt(l, spending("d", "usd", "0.1", "0.3"), ledger.Reserved) // as floats, these pass 0.3
	crumb := spending("e", "usd", "0.000000000000000000000001", "0.3")
	s.claim(l, crumb, ledger.OverBudget)
	s.claim(l, spending("b", "usd", "0.1", "0.3"), ledger.Done)

	other := spending("f", "odd\x00", "0.3", "0.3")
	other.Spend.CallsPerDay = 3
	s.claim(l, other, ledger.OverBudget)
	other.Spend.CallsPerDay = 4
	s.claim(l, other, ledger.Granted)

	s.claim(s.at(ledger.Day-time.Second), crumb, ledger.OverBudget)
	s.claim(s.at(ledger.Day+time.Second), crumb, ledger.Granted)

	// A rule that names no currency shares its budget with those that do.
	l = s.at(3 * ledger.Day)
	s.attempt(l, spending("g", "eur", "60", "100"), ledger.Completed)
	s.claim(l, spending("h", "", "41", "100"), ledger.OverBudget)
	s.attempt(l, spending("i", "", "40", "100"), ledger.Completed)
	s.claim(l, spending("j", "eur", "1", "100"), ledger.OverBudget)

	// The caller words the currency, which may be longer than an index can hold.
	var long string
	for range 500 {
		long += rand.Text()
	}
	s.attempt(l, spending("k", long, "60", "100"), ledger.Completed)
	s.claim(l, spending("l", long, "1", "100"), ledger.OverBudget)
}

func replayedKeyIsSpentOnce(s *store) {
	l, replayed, plain := s.at(0), spending("a", "", "1", "3"), spending("b", "", "1", "3")
	replayed.ReplayWindow = time.Hour
	plain.Seen = s.attempt(l, plain, ledger.Unknown).Started
	s.attempt(l, plain, ledger.Unknown)
	for range 3 {
		s.attempt(l, replayed, ledger.Unknown)
	}
	replayed.Key, replayed.Spend.PerDay = "c", "3.9"
	s.claim(l, replayed, ledger.OverBudget)
	s.claim(l, spending("c", "", "1", "4"), ledger.Granted)
}

func replicasKeepToACap(s *store) {
	s.equal("the verdicts", s.race(func(key string) ledger.Claim { return spending(key, "usd", "0.07", "1.4") }),
		map[ledger.Verdict]int{ledger.Granted: 20, ledger.OverBudget: 44})
}
