//go:build unix && interop

package ledger_test

import (
	"context"
	"strings"
	"testing"
	"time"

	"github.com/mcpgen/mcpgen/internal/test/postgres"
	"github.com/mcpgen/mcpgen/runtime/internal/ledger"
	driver "github.com/mcpgen/mcpgen/runtime/internal/ledger/postgres"
)

func TestPostgreSQL(t *testing.T) {
	server := postgres.Start(t)
	// The ledger must not depend on a database's defaults.
	empty := func(t testing.TB) string {
		return server.NewDatabase(t) + "&default_transaction_isolation=repeatable%20read"
	}
	suite(t, driver.Driver, empty)

	t.Run("a stalled replica loses the lock", func(t *testing.T) {
		s := &store{t, driver.Driver, empty(t)}
		stalled, other := s.open(s.driver), s.open(s.driver)
		err := stalled.Update(t.Context(), func(r ledger.Records) error {
			s.equal("the stalled write", put("id", "stalled", time.Hour)(r), nil)
			s.equal("the other's write", other.Update(t.Context(), put("id", "other", time.Hour)), nil)
			return nil
		})
		s.equal("the stalled commit fails", err != nil, true)
		s.equal("the record", s.get(stalled, "id"), "other")
	})

	t.Run("a migration outlasts its caller's patience", func(t *testing.T) {
		s := &store{t, driver.Driver, empty(t)}
		s.restore("testdata/version2.sql")
		reading, err := s.sql().Begin()
		s.must(err)
		_, err = reading.Exec(`LOCK TABLE mcp_attempts IN ACCESS SHARE MODE`)
		s.must(err)
		impatient, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		context.AfterFunc(impatient, func() { _ = reading.Rollback() })
		_ = s.open(s.driver).Ping(impatient) // it has given up
		s.edit(`SELECT 1 FROM mcp_totals`)
	})

	t.Run("the first write after a restart succeeds", func(t *testing.T) {
		s := &store{t, driver.Driver, empty(t)}
		l, c := s.open(s.driver), ledger.Claim{Key: "k", Call: "c"}
		s.attempt(l, c, ledger.Completed)
		s.must(server.Crash())
		s.must(server.Resume())
		s.claim(l, c, ledger.Done)
	})

	t.Run("a user who may not write is not ready", func(t *testing.T) {
		s := &store{t, driver.Driver, empty(t)}
		s.must(s.open(s.driver).Ping(t.Context()))
		_, err := s.sql().Exec(`CREATE ROLE reader; GRANT SELECT ON ALL TABLES IN SCHEMA public TO reader`)
		s.must(err)
		s.location += "&role=reader"
		if err := s.open(s.driver).Ping(t.Context()); err == nil || !strings.Contains(err.Error(), "may not write") {
			t.Errorf("got %v", err)
		}
	})

	t.Run("behind PgBouncer", func(t *testing.T) {
		pooler := server.StartPooler(t)
		suite(t, driver.Driver, pooler.NewDatabase)
	})

	t.Run("a direct connection keeps its statements prepared", func(t *testing.T) {
		s, prepared := &store{t, driver.Driver, empty(t)}, 0
		s.must(s.sql().QueryRow(`SELECT COUNT(*) FROM pg_prepared_statements`).Scan(&prepared))
		s.equal("prepared statements", prepared, 1)
	})

	t.Run("no error shows the password", func(t *testing.T) {
		good := empty(t)
		with := func(password string) string { return strings.Replace(good, server.Password, password, 1) }
		for _, url := range []string{
			with("hunter2"), with("hunter2%zz"), with("hunter2") + "&sslmode=nonsense", with("") + "&password=hunter2&connect_timeout=soon",
		} {
			if err := ledger.New(driver.Driver, url).Ping(t.Context()); err == nil || strings.Contains(err.Error(), "hunter2") {
				t.Errorf("got %v", err)
			}
		}
	})
}
