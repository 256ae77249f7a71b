package ledger

import (
	"context"
	"database/sql"
	"fmt"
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
		own := dailyCap{column: "budget", holder: s.Budget, amount: s.PerDay, calls: int64(s.CallsPerDay)}
		if over, err := t.passes(own, c, repeats); over || err != nil {
			return over, err
		}
	}
	for _, shared := range s.Shared {
		pooled := dailyCap{column: "pool", holder: s.Pool, group: shared.Group, amount: shared.PerDay}
		if over, err := t.passes(pooled, c, repeats); over || err != nil {
			return over, err
		}
	}
	return false, nil
}

// dailyCap bounds the charges that have a holder in a column: those of one group, unless that is empty.
type dailyCap struct {
	column, holder, group string
	// Empty or 0 is no bound.
	amount string
	calls  int64
}

// passes reports whether the claim would take a day's charges past the cap. The totals
// also hold expired charges until those are swept, so it takes off as many as the claim needs room for.
func (t *transaction) passes(limit dailyCap, c Claim, repeats bool) (bool, error) {
	for atMost := 8; ; atMost *= 8 {
		spent, expired, err := t.spent(limit, c, repeats, atMost)
		if err != nil {
			return false, err
		}
		over := limit.calls > 0 && spent.calls > limit.calls || limit.amount != "" && spent.amount.Cmp(decimal(limit.amount)) > 0
		if !over || expired < atMost {
			return over, nil
		}
	}
}

// spent adds the claim to a holder's totals. It takes off at most so many expired charges, and the charge that a repeat replaces.
func (t *transaction) spent(limit dailyCap, c Claim, repeats bool, atMost int) (spent *sum, expired int, err error) {
	// It is one statement, so that a charge that is swept meanwhile is taken off exactly once.
	// The second part's || and + leave the database no index but that of the key.
	query := fmt.Sprintf(`SELECT pool_groups, currency, amount, calls, FALSE FROM mcp_totals WHERE holder = $1
		UNION ALL SELECT pool_groups, currency, amount, -1, FALSE FROM mcp_charges
			WHERE $4 AND key_digest = $3 AND replays AND %[1]s || '' = $1 AND started + 0 > $2
		UNION ALL SELECT * FROM (SELECT pool_groups, currency, amount, -1, TRUE FROM mcp_charges
			WHERE %[1]s = $1 AND started <= $2 ORDER BY started LIMIT %[2]d) AS expired`, limit.column, atMost)
	spent = &sum{calls: int64(1 + c.Spend.MoreCalls)}
	spent.amount.Set(decimal(c.Spend.Amount))
	err = t.rows(query, []any{limit.holder, t.ago(Day), c.Key, repeats}, func(rows *sql.Rows) error {
		var groups, amount string
		var currency []byte
		var calls int64
		var isExpired bool
		err := rows.Scan(&groups, &currency, &amount, &calls, &isExpired)
		if isExpired {
			expired++
		}
		// An amount whose rule names no currency may be in any.
		sameCurrency := string(currency) == c.Spend.Currency || len(currency) == 0 || c.Spend.Currency == ""
		if !sameCurrency || limit.group != "" && !slices.Contains(strings.Split(groups, "\n"), limit.group) {
			amount = "0"
		}
		spent.add(amount, calls)
		return err
	})
	return spent, expired, err
}
