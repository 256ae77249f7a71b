package ledger

import (
	"context"
	"database/sql"
	"math/big"
	"slices"
	"strings"
	"time"
)

// Day is the window of a daily cap. It rolls, so midnight does not double a cap.
const Day = 24 * time.Hour

// Spend is what a call takes out of a budget. Amounts are exact decimals.
type Spend struct {
	// Budget is a hash of the limit's name and of whose it is.
	Budget           string
	Currency, Amount string
	// PerDay caps the sum in this currency, and CallsPerDay the calls in any. Empty or 0 is no cap.
	PerDay      string
	CallsPerDay int
	// MoreCalls counts the further calls that Amount stands for, when a whole plan is checked.
	MoreCalls int
	// Pool is a hash of the limit's name alone, and Groups those of the caller's that the limit names.
	Pool   string
	Groups []string
	Shared []SharedCap
}

// SharedCap caps what a group spends in a day or, if Group is empty, what all callers do.
type SharedCap struct{ Group, PerDay string }

func (s *Spend) capped() bool {
	return s != nil && (s.PerDay != "" || s.CallsPerDay > 0 || s.Shared != nil)
}

// Overspends reports whether Claim would refuse c for its budget now.
func (l *Ledger) Overspends(ctx context.Context, c Claim) (bool, error) {
	if !c.Spend.capped() {
		return false, nil
	}
	t, err := l.reader(ctx)
	if err != nil {
		return false, err
	}
	return t.overspends(c, false)
}

func (t *transaction) overspends(c Claim, repeats bool) (bool, error) {
	s := c.Spend
	if !s.capped() {
		return false, nil
	}
	if s.PerDay != "" || s.CallsPerDay > 0 {
		total, calls, err := t.spent(c, repeats, "budget", s.Budget, "")
		if err != nil || s.CallsPerDay > 0 && calls > int64(s.CallsPerDay) || s.PerDay != "" && total.Cmp(decimal(s.PerDay)) > 0 {
			return err == nil, err
		}
	}
	for _, shared := range s.Shared {
		if total, _, err := t.spent(c, repeats, "pool", s.Pool, shared.Group); err != nil || total.Cmp(decimal(shared.PerDay)) > 0 {
			return err == nil, err
		}
	}
	return false, nil
}

// spent adds up a day's attempts of one budget or pool, and of one group if that is not empty, with the claim itself.
// Every attempt counts unless it is known to have been refused. Where the API replays, a key runs
// once however often it is sent, so it counts once.
func (t *transaction) spent(c Claim, repeats bool, column, whose, group string) (total *big.Rat, calls int64, err error) {
	query := `SELECT currency, amount, COALESCE(pool_groups, ''), COUNT(DISTINCT CASE WHEN replays THEN upstream_key ELSE id END) FROM mcp_attempts
		WHERE ` + column + ` = $1 AND started > $2 AND state <> 'refused' AND NOT ($4 AND replays AND key_digest = $3) GROUP BY currency, amount, pool_groups`
	total, calls = decimal(c.Spend.Amount), int64(1+c.Spend.MoreCalls)
	err = t.rows(query, []any{whose, t.ago(Day), c.Key, repeats}, func(rows *sql.Rows) error {
		var currency []byte
		var amount, groups string
		var times int64
		err := rows.Scan(&currency, &amount, &groups, &times)
		calls += times
		// An amount whose rule names no currency may be in any.
		sameCurrency := string(currency) == c.Spend.Currency || len(currency) == 0 || c.Spend.Currency == ""
		if sameCurrency && (group == "" || slices.Contains(strings.Split(groups, "\n"), group)) {
			total.Add(total, new(big.Rat).Mul(decimal(amount), big.NewRat(times, 1)))
		}
		return err
	})
	return total, calls, err
}

func decimal(text string) *big.Rat {
	if n, ok := new(big.Rat).SetString(text); ok {
		return n
	}
	return new(big.Rat)
}
