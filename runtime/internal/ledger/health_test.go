package ledger_test

import (
	"strings"
	"time"

	"github.com/mcpgen/mcpgen/runtime/internal/ledger"
)

// A ping that waited for the lock would get it only once this write had lost it or timed out.
func pingTakesNoLock(s *store) {
	driver := s.driver
	driver.Begin = strings.Replace(driver.Begin, "'2s'", "'1min'", 1)
	holder := s.open(driver)
	s.must(holder.Update(s.Context(), func(ledger.Records) error {
		s.equal("the holder's ping", holder.Ping(s.Context()), nil)
		s.equal("a new replica's ping", s.open(s.driver).Ping(s.Context()), nil)
		return nil
	}))
}

func pingTellsOfFailingWrites(s *store) {
	l, db := s.open(s.driver), s.sql()
	await := func(ready bool) {
		s.Helper()
		for deadline := time.Now().Add(time.Minute); (l.Ping(s.Context()) == nil) != ready; time.Sleep(20 * time.Millisecond) {
			if time.Now().After(deadline) {
				s.Fatalf("readiness never became %v", ready)
			}
		}
	}
	await(true)
	_, err := db.Exec(`ALTER TABLE mcp_records RENAME TO elsewhere`)
	s.must(err)
	s.equal("whether the write fails", l.Update(s.Context(), put("id", "x", time.Hour)) != nil, true)
	await(false)
	_, err = db.Exec(`ALTER TABLE elsewhere RENAME TO mcp_records`)
	s.must(err)
	await(true) // with no write by a caller
}

func pingTellsOfOtherTables(s *store) {
	l, db := s.open(s.driver), s.sql()
	s.must(l.Ping(s.Context()))
	for _, change := range []string{`INSERT INTO mcp_versions VALUES (1000)`, `DROP TABLE mcp_versions`} {
		_, err := db.Exec(change)
		s.must(err)
		s.equal("whether a ping fails after "+change, l.Ping(s.Context()) != nil, true)
	}
}
