package instance

import (
	"errors"
	"fmt"
	"os"

	"github.com/mcpgen/mcpgen/runtime/internal/ledger"
	"github.com/mcpgen/mcpgen/runtime/internal/program"
	"github.com/mcpgen/mcpgen/runtime/settings"
)

func (i *Instance) needsLedger() bool {
	return i.app.Server.NeedsLedger() || i.Settings.Server.Auth.Mode == settings.AuthOAuth
}

// newLedger returns nil if the server keeps none.
func (i *Instance) newLedger() *ledger.Ledger {
	switch state := i.Settings.State; {
	case !i.needsLedger():
	case state.URL != "" && i.links.SharedLedger != nil:
		return ledger.New(*i.links.SharedLedger, state.URL)
	case i.app.Server.Ledger != nil:
		return ledger.New(*i.app.Server.Ledger, state.Dir)
	}
	return nil
}

// WithLedger runs an operator's work on the ledger that the server has been keeping.
func (i *Instance) WithLedger(work func(*ledger.Ledger) error) error {
	s, l := i.Settings, i.newLedger()
	if l == nil {
		return errors.New("this server keeps no ledger")
	}
	if s.State.URL != "" && i.links.SharedLedger == nil {
		return s.Refuse("state.url", "needs postgres.Enable in this program's main")
	}
	// A mistyped folder would become an empty ledger, with nothing to settle.
	if _, err := os.Stat(s.State.Dir); err != nil && s.State.URL == "" {
		return fmt.Errorf("there is no ledger in %q; use the server's --state-dir or --config", s.State.Dir)
	}
	if err := errors.Join(work(l), l.Close()); err != nil {
		return &program.ExitError{Code: program.ExitFailure, Err: err}
	}
	return nil
}
