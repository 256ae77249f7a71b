package postgres

import (
	"errors"
	"testing"
)

// Opening connects to nothing.
func TestOpenRefusesAPasswordThatCouldSpill(t *testing.T) {
	for address, want := range map[string]error{
		"postgres://u:p%40ss%2F@127.0.0.1/db": nil,
		"postgres://127.0.0.1/db?user=a%40b":  nil,
		"postgres://u:p@ss@127.0.0.1/db":      errURL,
		"postgres://u:12/ss@127.0.0.1/db":     errURL,
		"postgres://u:12?s=s@127.0.0.1/db":    errURL,
		"postgres://u:p%zz@127.0.0.1/db":      errURL,
	} {
		db, err := open(address)
		if !errors.Is(err, want) {
			t.Errorf("%s: got %v, want %v", address, err, want)
		}
		if err == nil {
			db.Close()
		}
	}
}
