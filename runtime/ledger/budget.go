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

// Overspends reports whether Claim would refuse c for its budget now.
func (l *Ledger) Overspends(ctx context.Context, c Claim) (bool, error) {
	t, err := l.reader(ctx)
	if err != nil {
		return false, err
	}
	return t.overspends(c)
}

// overspends counts every attempt as spent unless it is known to have been refused.
func (t *transaction) overspends(c Claim) (bool, error) {
	s := c.Spend
	if s == nil || s.PerDay == "" && s.CallsPerDay == 0 {
		return false, nil
	}
	total, calls, keys := decimal(s.Amount), 1, map[string]bool{c.Key: true}
	err := t.rows(`SELECT key_hash, currency, amount FROM attempts WHERE budget = $1 AND started > $2 AND state <> 'refused'`,
		[]any{s.Budget, now() - Day.Microseconds()}, func(rows *sql.Rows) error {
			var key, currency, amount string
			err := rows.Scan(&key, &currency, &amount)
			if c.Replays && keys[key] { // the API runs a key once, however often it is sent
				return err
			}
			if keys[key], calls = true, calls+1; currency == s.Currency {
				total.Add(total, decimal(amount))
			}
			return err
		})
	return s.CallsPerDay > 0 && calls > s.CallsPerDay || s.PerDay != "" && total.Cmp(decimal(s.PerDay)) > 0, err
}

func decimal(text string) *big.Rat {
	if n, ok := new(big.Rat).SetString(text); ok {
		return n
	}
	return new(big.Rat)
}
