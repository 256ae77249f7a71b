package ledger_test

import (
	"database/sql"
	"math/big"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/mcpgen/mcpgen/runtime/internal/ledger"
)

func (s *store) overspends(l *ledger.Ledger, spend ledger.Spend) bool {
	s.Helper()
	over, err := l.Overspends(s.Context(), ledger.Claim{Spend: &spend})
	s.must(err)
	return over
}

// isFull checks that the caps of a spend leave room for nothing, and not for a crumb.
func (s *store) isFull(l *ledger.Ledger, spend ledger.Spend) {
	s.Helper()
	more := spend
	spend.Amount, more.Amount = "0", "0.000000001"
	if s.overspends(l, spend) || !s.overspends(l, more) {
		s.Fatalf("the cap of %+v is not just what has been spent", spend)
	}
}

func (s *store) hasSpent(l *ledger.Ledger, of ledger.Spend, amount string, calls int) {
	s.Helper()
	of.CallsPerDay = calls + 1
	if s.overspends(l, of) || !s.overspends(l, ledger.Spend{Budget: of.Budget, CallsPerDay: calls + 1, MoreCalls: 1}) {
		s.Fatalf("the budget %s has not made %d calls", of.Budget, calls)
	}
	of.PerDay = amount
	s.isFull(l, of)
}

func (s *store) poolHasSpent(l *ledger.Ledger, of ledger.Spend, group, amount string) {
	s.Helper()
	of.Shared = []ledger.SharedCap{{Group: group, PerDay: amount}}
	s.isFull(l, of)
}

// addUp is what a cap means: the sum of a day's attempts that were not refused, with a key that the API replays counted once.
func (s *store) addUp(db *sql.DB, elapsed time.Duration, column, holder, currency, group string) (amount string, calls int) {
	rows, err := db.Query(`SELECT DISTINCT CASE WHEN replays THEN upstream_key ELSE id END, currency, amount, pool_groups FROM mcp_attempts
		WHERE `+column+` = $1 AND started > $2 AND state <> 'refused'`, holder, epoch.Add(elapsed-ledger.Day).UnixMicro())
	s.must(err)
	defer rows.Close()
	total := new(big.Rat)
	for ; rows.Next(); calls++ {
		var id, groups string
		var its []byte
		s.must(rows.Scan(&id, &its, &amount, &groups))
		if (string(its) == currency || len(its) == 0) && (group == "" || slices.Contains(strings.Split(groups, "\n"), group)) {
			n, _ := new(big.Rat).SetString(amount)
			total.Add(total, n)
		}
	}
	s.must(rows.Err())
	return total.FloatString(2), calls
}

func pick[T any](random *rand.Rand, from ...T) T { return from[random.IntN(len(from))] }

// totalsFollowTheAttempts reserves, repeats, settles and resolves at random over several days.
func totalsFollowTheAttempts(s *store) {
	random, db := rand.New(rand.NewPCG(1, 2)), s.sql()
	var claims []ledger.Claim
	var granted []ledger.Attempt
	var elapsed time.Duration
	for range 16 {
		elapsed += time.Duration(random.IntN(12*60)) * time.Minute
		l := s.at(elapsed)
		check := func() {
			user, currency, group := pick(random, "ann", "bob"), pick(random, "usd", "eur"), pick(random, "", "support", "night")
			amount, calls := s.addUp(db, elapsed, "budget_hash", user, currency, "")
			s.hasSpent(l, ledger.Spend{Budget: user, Currency: currency}, amount, calls)
			amount, _ = s.addUp(db, elapsed, "pool", "p", currency, group)
			s.poolHasSpent(l, ledger.Spend{Pool: "p", Currency: currency}, group, amount)
		}
		s.must(l.Ping(s.Context()))
		check() // before this replica's first write has swept
		for range 24 {
			switch step := random.IntN(10); {
			case step < 5 || granted == nil:
				if step < 3 || claims == nil {
					c := spending(strconv.Itoa(len(claims)), pick(random, "usd", "eur", ""), pick(random, "0.1", "0.07", "3", "250.5"), "")
					c.Spend.Budget, c.Spend.Pool = pick(random, "ann", "bob"), "p"
					c.Spend.Groups = pick(random, nil, []string{"support"}, []string{"support", "night"})
					c.ReplayWindow, c.Seen = pick(random, 0, time.Hour, 2*ledger.Day), epoch.Add(elapsed).UnixMicro()
					claims = append(claims, c)
				}
				verdict, a, err := l.Claim(s.Context(), pick(random, claims[max(0, len(claims)-4):]...))
				s.must(err)
				if verdict == ledger.Granted {
					granted = append(granted, a)
				}
			case step < 9:
				state := pick(random, ledger.Completed, ledger.Refused, ledger.Unknown, ledger.Unknown)
				s.must(l.Settle(s.Context(), pick(random, granted[max(0, len(granted)-5):]...), state, nil))
			default:
				unknown, err := l.List(s.Context(), ledger.Unknown, 1)
				s.must(err)
				for _, e := range unknown {
					s.must(l.Resolve(s.Context(), e.ID, ledger.Resolution{State: pick(random, ledger.Completed, ledger.Refused)}))
				}
			}
			check()
		}
		s.must(l.Close())
	}

	var left int
	s.must(s.at(elapsed+2*ledger.Day).Update(s.Context(), func(ledger.Records) error { return nil }))
	s.must(db.QueryRow(`SELECT (SELECT COUNT(*) FROM mcp_charges) + (SELECT COUNT(*) FROM mcp_totals)`).Scan(&left))
	s.equal("the rows that are left after a quiet day", left, 0)
}

// aBacklogExpires has more charges expire at once than a check first reads.
func aBacklogExpires(s *store) {
	l := s.at(0)
	for i := range 70 {
		s.attempt(l, spending(strconv.Itoa(i), "usd", "1", "70"), ledger.Reserved)
	}
	s.attempt(s.at(time.Hour), spending("later", "usd", "0.5", "71"), ledger.Completed)
	of := ledger.Spend{Budget: "b", Currency: "usd"}
	s.hasSpent(s.at(ledger.Day-time.Microsecond), of, "70.5", 71)
	l = s.at(ledger.Day)
	s.hasSpent(l, of, "0.5", 1)
	s.attempt(l, spending("swept", "usd", "69.5", "70"), ledger.Completed)
	s.hasSpent(l, of, "70", 2)
}
