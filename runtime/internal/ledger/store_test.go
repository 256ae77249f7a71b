package ledger_test

import (
	"database/sql"
	"fmt"
	"testing"
	"time"

	"github.com/mcpgen/mcpgen/runtime/internal/ledger"
	"github.com/mcpgen/mcpgen/runtime/ledger/sqlite"
)

func TestSQLite(t *testing.T) { suite(t, sqlite.Driver, testing.TB.TempDir) }

func suite(t *testing.T, driver ledger.Driver, empty func(testing.TB) string) {
	for name, test := range map[string]func(*store){
		"replicas start together":        replicasStartTogether,
		"a newer version is refused":     newerVersionIsRefused,
		"version 1 opens":                versionOneOpens,
		"version 2 opens":                versionTwoOpens,
		"totals follow the attempts":     totalsFollowTheAttempts,
		"a day's backlog expires":        aBacklogExpires,
		"records":                        records,
		"a failed write fails alone":     failedWriteFailsAlone,
		"a ping takes no lock":           pingTakesNoLock,
		"a ping tells of failing writes": pingTellsOfFailingWrites,
		"a ping tells of other tables":   pingTellsOfOtherTables,
		"closed":                         closed,
		"expiry":                         expiry,
		"verdicts":                       verdicts,
		"one claim wins":                 oneClaimWins,
		"a lapsed lease":                 lapsedLease,
		"late ends of a replayed key":    lateEndsOfAReplayedKey,
		"resolve":                        resolve,
		"earlier":                        earlier,
		"caps":                           caps,
		"a replayed key is spent once":   replayedKeyIsSpentOnce,
		"replicas keep to a cap":         replicasKeepToACap,
		"shared caps":                    sharedCaps,
		"approvals":                      approvals,
		"pauses":                         pauses,
		"outcomes are told once":         outcomesAreToldOnce,
		"lapses are told once":           lapsesAreToldOnce,
		"a replayed key completes once":  aReplayedKeyCompletesOnce,
		"replicas keep one record":       replicasKeepOneRecord,
		"edits are named":                editsAreNamed,
		"a rollback shows":               aRollbackShowsAgainstACheckpoint,
		"another key signs nothing":      anotherKeySignsNothingUnasked,
		"pruning":                        pruning,
	} {
		t.Run(name, func(t *testing.T) { test(&store{t, driver, empty(t)}) })
	}
}

// store is a test with an empty database.
type store struct {
	*testing.T
	driver   ledger.Driver
	location string
}

var epoch = time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)

// open returns a new replica.
func (s *store) open(driver ledger.Driver) *ledger.Ledger {
	l := ledger.New(driver, s.location)
	s.Cleanup(func() { s.must(l.Close()) })
	return l
}

// at returns a new replica for which the database's clock stands at this long after the epoch.
func (s *store) at(elapsed time.Duration) *ledger.Ledger {
	driver := s.driver
	driver.Clock = fmt.Sprintf(`SELECT CAST(%d AS BIGINT)`, epoch.Add(elapsed).UnixMicro())
	return s.open(driver)
}

func (s *store) sql() *sql.DB {
	db, err := s.driver.Open(s.location)
	s.must(err)
	s.Cleanup(func() { s.must(db.Close()) })
	return db
}

func (s *store) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s *store) equal(what string, got, want any) {
	s.Helper()
	if fmt.Sprint(got) != fmt.Sprint(want) {
		s.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func (s *store) claim(l *ledger.Ledger, c ledger.Claim, want ledger.Verdict) ledger.Attempt {
	s.Helper()
	verdict, about, err := l.Claim(s.Context(), c)
	if err != nil || verdict != want {
		s.Fatalf("%+v got the verdict %d (%v), want %d", c, verdict, err, want)
	}
	return about
}

// attempt is granted c and takes it to a state, with the state's name as its result.
func (s *store) attempt(l *ledger.Ledger, c ledger.Claim, state ledger.State) ledger.Attempt {
	s.Helper()
	a := s.claim(l, c, ledger.Granted)
	if state != ledger.Reserved {
		s.must(l.Settle(s.Context(), a, state, []byte(state)))
	}
	return a
}

func (s *store) states(l *ledger.Ledger, only ledger.State) (states []ledger.State) {
	s.Helper()
	entries, err := l.List(s.Context(), only, 100)
	s.must(err)
	for _, e := range entries {
		states = append(states, e.State)
	}
	return states
}
