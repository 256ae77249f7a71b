package ledger

import (
	"context"
	"database/sql"
	"math/big"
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
}

func (s *Spend) capped() bool { return s != nil && (s.PerDay != "" || s.CallsPerDay > 0) }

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

// overspends counts every attempt as spent unless it is known to have been refused.
// Where the API replays, a key runs once however often it is sent, so it counts once.
func (t *transaction) overspends(c Claim, repeats bool) (bool, error) {
	s := c.Spend
	if !s.capped() {
		return false, nil
	}
	const query = `SELECT currency, amount, COUNT(DISTINCT CASE WHEN replays THEN upstream_key ELSE id END) FROM mcp_attempts
		WHERE budget = $1 AND started > $2 AND state <> 'refused' AND NOT ($4 AND replays AND key_digest = $3) GROUP BY currency, amount`
	total, calls := decimal(s.Amount), int64(1)
	err := t.rows(query, []any{s.Budget, t.ago(Day), c.Key, repeats}, func(rows *sql.Rows) error {
		var currency []byte
		var amount string
		var times int64
		err := rows.Scan(&currency, &amount, &times)
		calls += times
		// An amount whose rule names no currency may be in any.
		if string(currency) == s.Currency || len(currency) == 0 || s.Currency == "" {
			total.Add(total, new(big.Rat).Mul(decimal(amount), big.NewRat(times, 1)))
		}
		return err
	})
	return s.CallsPerDay > 0 && calls > int64(s.CallsPerDay) || s.PerDay != "" && total.Cmp(decimal(s.PerDay)) > 0, err
}

func decimal(text string) *big.Rat {
	if n, ok := new(big.Rat).SetString(text); ok {
		return n
	}
	return new(big.Rat)
}
