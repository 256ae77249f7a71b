package instance

import (
	"errors"

	"github.com/mcpgen/mcpgen/runtime/internal/ledger"
	"github.com/mcpgen/mcpgen/runtime/internal/program"
)

// WithGrants is WithLedger, for work on the users' sign-ins.
func (i *Instance) WithGrants(work func(program.Grants, *ledger.Ledger) error) error {
	if i.links.Grants == nil {
		return errors.New("this server signs no users in; that needs oauth.Enable in its main")
	}
	return i.WithLedger(func(l *ledger.Ledger) error { return work(i.links.Grants, l) })
}
