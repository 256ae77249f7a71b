package ledger

import (
	"database/sql"
	"math/big"
)

// A charge is an attempt as it counts toward daily caps. The totals are the sums of all charges, for
// each budget and each pool. Only this file changes either table, and always both in one transaction.

const chargeColumns = `budget, pool, pool_groups, currency, amount`

// sum is an exact amount, and the number of calls that make it up.
type sum struct {
	amount big.Rat
	calls  int64
}

// add adds an amount that stands for some calls. If their number is negative, it takes the amount off.
func (s *sum) add(amount string, calls int64) {
	s.calls += calls
	if calls < 0 {
		s.amount.Sub(&s.amount, decimal(amount))
	} else {
		s.amount.Add(&s.amount, decimal(amount))
	}
}

func decimal(text string) *big.Rat {
	if n, ok := new(big.Rat).SetString(text); ok {
		return n
	}
	return new(big.Rat)
}

// totalName names one total. Its holder is a budget or a pool.
type totalName struct{ holder, groups, currency string }

// changes are what some totals have yet to gain.
type changes map[totalName]*sum

// recharge makes the charges under a key agree with its attempts. Every attempt counts unless it is known
// to have been refused. Where the API replays, a key runs once however often it is sent, so it counts once.
func (t *transaction) recharge(key string) error {
	pending := changes{}
	if _, err := t.tally(pending, -1, `DELETE FROM mcp_charges WHERE key_digest = $1 RETURNING `+chargeColumns, key); err != nil {
		return err
	}
	const insert = `INSERT INTO mcp_charges
		SELECT key_digest, replays, MAX(started), budget_hash, COALESCE(pool, ''), COALESCE(pool_groups, ''), currency, amount
		FROM mcp_attempts WHERE key_digest = $1 AND budget_hash IS NOT NULL AND state <> 'refused'
		GROUP BY key_digest, replays, budget_hash, pool, pool_groups, currency, amount, CASE WHEN replays THEN upstream_key ELSE id END
		RETURNING ` + chargeColumns
	if _, err := t.tally(pending, +1, insert, key); err != nil {
		return err
	}
	return t.changeTotals(pending)
}

// releaseExpired removes some of the charges that are a day old.
func (t *transaction) releaseExpired() (count int, err error) {
	const release = `DELETE FROM mcp_charges
		WHERE started <= (SELECT MAX(started) FROM (SELECT started FROM mcp_charges WHERE started <= $1 ORDER BY started LIMIT $2) AS oldest)
		RETURNING ` + chargeColumns
	pending := changes{}
	count, err = t.tally(pending, -1, release, t.ago(Day), sweepRows)
	if err != nil {
		return 0, err
	}
	return count, t.changeTotals(pending)
}

// rebuildTotals follows a migration, whose SQL cannot add decimals exactly.
func (t *transaction) rebuildTotals() error {
	if _, err := t.exec(`DELETE FROM mcp_totals`); err != nil {
		return err
	}
	pending := changes{}
	if _, err := t.tally(pending, +1, `SELECT `+chargeColumns+` FROM mcp_charges`); err != nil {
		return err
	}
	return t.changeTotals(pending)
}

// tally adds the charges that a statement returns to pending or, if sign is -1, takes them off.
func (t *transaction) tally(pending changes, sign int64, statement string, args ...any) (count int, err error) {
	err = t.rows(statement, args, func(rows *sql.Rows) error {
		var budget, pool, groups, amount string
		var currency []byte
		err := rows.Scan(&budget, &pool, &groups, &currency, &amount)
		for _, holder := range []string{budget, pool} {
			if holder == "" { // version 1 had no pools
				continue
			}
			name := totalName{holder, groups, string(currency)}
			if pending[name] == nil {
				pending[name] = new(sum)
			}
			pending[name].add(amount, sign)
		}
		count++
		return err
	})
	return count, err
}

// changeTotals keeps no row for a total without charges.
func (t *transaction) changeTotals(pending changes) error {
	for name, total := range pending {
		if total.calls == 0 && total.amount.Sign() == 0 {
			continue
		}
		args := []any{name.holder, name.groups, []byte(name.currency)}
		const take = `DELETE FROM mcp_totals WHERE holder = $1 AND pool_groups = $2 AND currency = $3 RETURNING amount, calls`
		err := t.rows(take, args, func(rows *sql.Rows) error {
			var amount string
			var calls int64
			err := rows.Scan(&amount, &calls)
			total.add(amount, calls)
			return err
		})
		if err == nil && total.calls > 0 {
			digits, _ := total.amount.FloatPrec()
			_, err = t.exec(`INSERT INTO mcp_totals VALUES ($1, $2, $3, $4, $5)`, append(args, total.amount.FloatString(digits), total.calls)...)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
