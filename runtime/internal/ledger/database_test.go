package ledger_test

import (
	"errors"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/mcpgen/mcpgen/runtime/internal/ledger"
)

func replicasStartTogether(s *store) {
	secrets := make([]string, 8)
	var wg sync.WaitGroup
	for i := range secrets {
		l := s.open(s.driver)
		wg.Go(func() {
			secret, err := l.Secret(s.Context(), "signing")
			if secrets[i] = string(secret); len(secret) != 32 {
				s.Errorf("a replica got %d bytes: %v", len(secret), err)
			}
		})
	}
	wg.Wait()
	s.equal("different secrets", len(slices.Compact(secrets)), 1)
}

func newerVersionIsRefused(s *store) {
	s.must(s.at(0).Ping(s.Context()))
	_, err := s.sql().Exec(`INSERT INTO mcp_versions VALUES (1000)`)
	s.must(err)
	if err := s.at(0).Ping(s.Context()); err == nil || !strings.Contains(err.Error(), "upgrade the server") {
		s.Errorf("got %v", err)
	}
}

func (s *store) restore(file string) {
	text, err := os.ReadFile(file)
	s.must(err)
	script := strings.ReplaceAll(string(text), "BYTES", s.driver.Bytes)
	if s.driver.Bytes == "BYTEA" {
		script = strings.ReplaceAll(script, ", X'", `, '\x`)
	}
	s.edit(script)
}

func versionOneOpens(s *store) {
	s.restore("testdata/version1.sql")
	l := s.at(time.Hour)
	secret, err := l.Secret(s.Context(), "confirmation")
	s.must(err)
	s.equal("the secret", string(secret), "0123456789abcdef0123456789abcdef")
	// Version 1 sent the API the hash that a key is now known by.
	s.equal("the result", string(s.claim(l, ledger.Claim{Key: "u1", Scope: "s", Call: "c1"}, ledger.Done).Result), "stored")
	s.claim(l, ledger.Claim{Key: "u2", Scope: "s", Call: "c2"}, ledger.Doubtful)
	s.claim(l, ledger.Claim{Key: "new", Call: "c2", Action: "a", Token: "t2"}, ledger.Doubtful)
	again := s.attempt(l, ledger.Claim{Key: "u2", Scope: "s", Call: "c2", ReplayWindow: 2 * time.Hour}, ledger.Refused)
	s.equal("the key that the API sees again", again.UpstreamKey, "u2")
	s.claim(l, ledger.Claim{Key: "k3", Call: "c1", Token: "t1"}, ledger.TokenSpent)
	s.claim(l, spending("k3", "usd", "0.51", "10"), ledger.OverBudget)
	s.attempt(l, spending("k3", "usd", "0.5", "10"), ledger.Completed)
	s.equal("the record", s.get(l, "g1"), "kept")
	// The new attempts started at the same time, so their order is open.
	s.equal("the states", slices.Sorted(slices.Values(s.states(l, ""))), "[completed completed refused unknown]")

	// The record starts empty, and takes an operator's word on an attempt from before it.
	unknown, err := l.List(s.Context(), ledger.Unknown, 1)
	s.must(err)
	s.must(l.Resolve(s.Context(), unknown[0].ID, ledger.Resolution{State: ledger.Refused, Decision: ann}))
	s.attempt(l, recorded("k4"), ledger.Completed)
	s.equal("the record", s.story(l, ledger.Span{}), "resolved refused, call completed, outcome completed")
	s.verdict(l, s.trust(l), "")
}

func versionTwoOpens(s *store) {
	s.restore("testdata/version2.sql")
	l := s.at(time.Hour)
	s.equal("the record", s.story(l, ledger.Span{}), "call completed, outcome completed, call refused, outcome refused, "+
		"call unknown, outcome unknown, call unknown, outcome unknown, call open, approved, paused")
	s.verdict(l, s.trust(l), "")
	s.equal("the grant", s.get(l, "g1"), "kept")
	pauses, err := l.Pauses(s.Context())
	s.must(err)
	s.equal("the pause", pauses[0].Tool, "refund")
	earlier, err := l.Earlier(s.Context(), ledger.Claim{Call: "reworded", Action: "ak1"})
	s.must(err)
	s.equal("the earlier attempt", earlier[0].State, ledger.Completed)
	s.equal("the result", string(s.claim(l, ledger.Claim{Key: "k1", Scope: "s", Call: "k1"}, ledger.Done).Result), "completed")
	s.claim(l, ledger.Claim{Key: "new", Call: "reworded", Action: "ak4", Token: "t"}, ledger.Doubtful)
	s.claim(l, ledger.Claim{Key: "new", Call: "k1", Token: "tk1"}, ledger.TokenSpent)

	// Ann's refused 50 does not count, and her 0.2 under a key that the API replays counts once.
	s.hasSpent(l, ledger.Spend{Budget: "ann", Currency: "usd"}, "0.3", 2)
	s.poolHasSpent(l, ledger.Spend{Pool: "p", Currency: "usd"}, "", "4.3")
	s.poolHasSpent(l, ledger.Spend{Pool: "p", Currency: "usd"}, "support", "4.1")

	requests, err := l.Approvals(s.Context(), ledger.Inbox{Requester: "bob", Closed: true, Limit: 10})
	s.must(err)
	approved := recorded("k5")
	approved.Token, approved.Stored = requests[0].ID, true
	approved.Spend = &ledger.Spend{Budget: "ann", Pool: "p", Currency: "usd", Amount: "1"}
	s.attempt(l, approved, ledger.Completed)
	s.poolHasSpent(l, ledger.Spend{Pool: "p", Currency: "usd"}, "", "5.3")
	s.hasSpent(s.at(ledger.Day+time.Minute), ledger.Spend{Budget: "ann", Currency: "usd"}, "1", 1)
	s.verdict(l, s.trust(l), "")

	_, err = s.sql().Exec(`UPDATE mcp_attempts SET budget = NULL`)
	s.equal("a server of version 2 can no longer reserve", err != nil, true)
}

func (s *store) get(l *ledger.Ledger, id string) string {
	s.Helper()
	view, err := l.View(s.Context())
	s.must(err)
	content, err := view.Get("grant", id)
	s.must(err)
	return string(content)
}

func put(id, content string, life time.Duration) func(ledger.Records) error {
	return func(r ledger.Records) error { return r.Put("grant", id, []byte(content), time.Now().Add(life)) }
}

// The database's clock is years from this machine's, and a record's life is the same.
func records(s *store) {
	const odd = "nul\x00 and \xff"
	l := s.at(0)
	s.must(l.Update(s.Context(), put(odd, "first", time.Hour)))
	s.must(l.Update(s.Context(), put(odd, "second", time.Hour)))
	s.must(l.Update(s.Context(), put("gone", "soon", time.Hour)))
	s.must(l.Update(s.Context(), func(r ledger.Records) error { return r.Delete("grant", "gone") }))
	s.equal("replaced", s.get(s.at(50*time.Minute), odd), "second")
	s.equal("deleted", s.get(l, "gone"), "")
	s.equal("expired", s.get(s.at(61*time.Minute), odd), "")
	for elapsed, want := range map[time.Duration]int{0: 1, 2 * time.Hour: 0} {
		view, err := s.at(elapsed).View(s.Context())
		s.must(err)
		count, err := view.Count("grant")
		s.must(err)
		s.equal("the count", count, want)
	}
}

func failedWriteFailsAlone(s *store) {
	l := s.open(s.driver)
	endings := []func(ledger.Records) error{
		func(ledger.Records) error { return nil },
		func(ledger.Records) error { return errors.New("refused") },
		func(ledger.Records) error { panic("broken") },
		func(r ledger.Records) error { return r.Put("grant", "no content", nil, time.Now()) },
	}
	write := func(i int) {
		id := strconv.Itoa(i)
		err := l.Update(s.Context(), func(r ledger.Records) error {
			time.Sleep(time.Millisecond) // the others queue up meanwhile, and share the next commit
			return errors.Join(put(id, "written", time.Hour)(r), endings[i%4](r))
		})
		s.equal("whether write "+id+" succeeded", err == nil, i%4 == 0)
	}
	var wg sync.WaitGroup
	for i := range 32 {
		wg.Go(func() { write(i) })
	}
	wg.Wait()
	for i := 32; i < 36; i++ {
		write(i)
	}
	for i := range 36 {
		s.equal("whether write "+strconv.Itoa(i)+" is kept", s.get(l, strconv.Itoa(i)) == "written", i%4 == 0)
	}
}

func closed(s *store) {
	l := s.at(0)
	s.must(l.Ping(s.Context()))
	s.must(l.Close())
	s.equal("the error", l.Ping(s.Context()), ledger.ErrClosed)
}

func expiry(s *store) {
	l, db := s.at(0), s.sql()
	for _, state := range []ledger.State{ledger.Completed, ledger.Refused, ledger.Unknown, ledger.Reserved} {
		s.attempt(l, ledger.Claim{Key: string(state), Call: string(state), Token: string(state)}, state)
	}
	s.must(l.Update(s.Context(), func(r ledger.Records) (err error) {
		for i := 0; i < 1200 && err == nil; i++ { // more than one sweep takes
			err = put(strconv.Itoa(i), "x", ledger.Retention)(r)
		}
		return err
	}))
	for _, step := range []struct {
		elapsed time.Duration
		want    [3]int
	}{
		{ledger.Retention - time.Hour, [3]int{4, 4, 1200}},
		{ledger.Retention + time.Hour, [3]int{2, 0, 0}},
		{ledger.UnknownRetention - time.Hour, [3]int{2, 0, 0}},
		{ledger.UnknownRetention + time.Hour, [3]int{}},
	} {
		later := s.at(step.elapsed)
		for range 3 {
			s.must(later.Update(s.Context(), func(ledger.Records) error { return nil }))
		}
		var got [3]int
		s.must(db.QueryRow(`SELECT (SELECT COUNT(*) FROM mcp_attempts), (SELECT COUNT(*) FROM mcp_tokens), (SELECT COUNT(*) FROM mcp_records)`).
			Scan(&got[0], &got[1], &got[2]))
		s.equal("attempts, tokens and records after "+step.elapsed.String(), got, step.want)
	}
}
