package main

import (
	"crypto/sha256"
	"database/sql"
	"encoding/base64"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	_ "modernc.org/sqlite" // for ledgers that would take minutes to fill through a server
)

// seedLedger fills an empty ledger of version 2, whose tables never change. The program that opens it migrates it.
func (l *lab) seedLedger(dir string, fill func(*sql.Tx) error) error {
	const empty = `DELETE FROM mcp_attempts; DELETE FROM mcp_log; UPDATE mcp_log_head SET checkpoint = ''`
	script, err := os.ReadFile(filepath.Join(l.root, "runtime", "internal", "ledger", "testdata", "version2.sql"))
	if err := errors.Join(err, emptyDir(dir)); err != nil {
		return err
	}
	db, err := sql.Open("sqlite", filepath.Join(dir, "ledger.db"))
	if err != nil {
		return err
	}
	defer db.Close()
	tx, err := db.Begin()
	if err != nil {
		return err
	}
	_, err = tx.Exec(strings.ReplaceAll(string(script), "BYTES", "BLOB") + empty)
	return errors.Join(err, fill(tx), tx.Commit())
}

// addAttempts adds completed payouts of an hour ago, of 1.25, 2.25 and so on to 1000.25, and then the same again.
func (l *lab) addAttempts(count int) func(*sql.Tx) error {
	hash := func(parts string) string {
		sum := sha256.Sum256(fmt.Appendf(nil, `[%q,%s]`, l.mock.URL, parts))
		return base64.RawURLEncoding.EncodeToString(sum[:])
	}
	return func(tx *sql.Tx) error {
		_, err := tx.Exec(`WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < $1)
			INSERT INTO mcp_attempts (id, key_digest, call_hash, action_hash, upstream_key, owner, state, started, updated, replays, tool,
				budget, pool, pool_groups, currency, amount)
			SELECT n, hex(randomblob(21)), hex(randomblob(21)), hex(randomblob(21)), n, '', 'completed', $2 + n, $2 + n, FALSE, 'create_payout',
				$3, $4, '', CAST('eur' AS BLOB), (n % 1000 + 1) || '.25' FROM numbers`,
			count, time.Now().Add(-time.Hour).UnixMicro(), hash(`"","","payouts"`), hash(`"payouts"`))
		return err
	}
}

// addEntries adds calls and their outcomes to the record, unsigned.
func addEntries(count int) func(*sql.Tx) error {
	const (
		call = `{"number":%[1]d,"kind":"call","at":"%[2]s","attempt":"%024[1]d","approval":"%024[1]d","tool":"create_payout","requester":{"id":"ann"},` +
			`"client":"bench","summary":"Create payout: 20.00 EUR to acct_%[1]d","request":{"method":"POST","url":"https://payouts.example.com/payouts",` +
			`"body":{"recipient":"acct_%[1]d","amount":20,"currency":"eur"}},"amount":"20","currency":"eur","policy":"%064[1]d",` +
			`"decision":{"by":{"id":"bob"},"how":"link","at":"%[2]s"},"upstream_key":"%036[1]d"}`
		outcome = `{"number":%[1]d,"kind":"outcome","at":"%[2]s","call":%[3]d,"attempt":"%024[3]d","tool":"create_payout","outcome":"completed","result_id":"po_%[3]d"}`
	)
	return func(tx *sql.Tx) error {
		insert, err := tx.Prepare(`INSERT INTO mcp_log VALUES ($1, $2, NULLIF($3, 0), $4, $5)`)
		if err != nil {
			return err
		}
		defer insert.Close()
		var hash [sha256.Size]byte
		at := time.Now().UTC().Truncate(time.Microsecond)
		for number, when := 1, at.Format(time.RFC3339Nano); number <= count && err == nil; number++ {
			var event []byte
			ofCall := 0
			if number%2 == 1 {
				event = fmt.Appendf(nil, call, number, when)
			} else {
				ofCall = number - 1
				event = fmt.Appendf(nil, outcome, number, when, ofCall)
			}
			hash = sha256.Sum256(append(hash[:], event...))
			_, err = insert.Exec(number, at.UnixMicro(), ofCall, hash[:], event)
		}
		return err
	}
}
