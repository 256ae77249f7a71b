package instance

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/internal/ledger"
	"github.com/mcpgen/mcpgen/runtime/internal/program"
	"github.com/mcpgen/mcpgen/runtime/settings"
)

// NeedsLedger reports whether the server keeps a ledger.
func (i *Instance) NeedsLedger() bool {
	writes := func(t *catalog.Tool) bool { return !t.Safety.ReadOnly() }
	plans := i.links.Code != nil && i.Settings.Server.Toolset == catalog.CodeToolset && slices.ContainsFunc(i.Catalog().Tools, writes)
	return plans || i.app.Server.NeedsLedger() || i.Settings.Server.Auth.Mode == settings.AuthOAuth || i.Settings.RefreshTokenKey() != ""
}

// newLedger returns nil if the server keeps none.
func (i *Instance) newLedger() (l *ledger.Ledger) {
	switch state := i.Settings.State; {
	case !i.NeedsLedger():
		return nil
	case state.URL != "" && i.links.SharedLedger != nil:
		l = ledger.New(*i.links.SharedLedger, state.URL)
	case i.app.Server.Ledger != nil:
		l = ledger.New(*i.app.Server.Ledger, state.Dir)
	default:
		return nil
	}
	l.Keeping = ledger.Keeping{Secret: i.Settings.Audit.SigningKey, For: time.Duration(i.Settings.Audit.RetentionDays) * ledger.Day}
	return l
}

// checkSharedLedger refuses a state.url for which the program has no driver.
func (i *Instance) checkSharedLedger() error {
	if i.Settings.State.URL != "" && i.links.SharedLedger == nil {
		return i.Settings.Refuse("state.url", "needs postgres.Enable in this program's main")
	}
	return nil
}

// checkRefreshToken refuses a refresh token whose successor the server would have nowhere to keep.
func (i *Instance) checkRefreshToken() error {
	s := i.Settings
	switch key := s.RefreshTokenKey(); {
	case key == "":
	case s.State.URL != "":
		return i.checkSharedLedger()
	case i.app.Server.Ledger == nil:
		return s.Refuse(key, "needs a ledger, to keep the token that replaces it: in this program's main, set the server's Ledger to &sqlite.Driver")
	}
	return nil
}

// WithLedger runs an operator's work on the ledger that the server has been keeping.
func (i *Instance) WithLedger(work func(*ledger.Ledger) error) error {
	s, l := i.Settings, i.newLedger()
	if l == nil {
		return errors.New("this server keeps no ledger")
	}
	if err := i.checkSharedLedger(); err != nil {
		return err
	}
	// A mistyped folder would become an empty ledger, with nothing to settle.
	if _, err := os.Stat(s.State.Dir); err != nil && s.State.URL == "" {
		return fmt.Errorf("there is no ledger in %q; use the server's --state-dir or --config", s.State.Dir)
	}
	l.Keeping.For = 0 // an operator who forgot the server's settings must not prune by the default
	if err := errors.Join(work(l), l.Close()); err != nil {
		return &program.ExitError{Code: program.ExitFailure, Err: err}
	}
	return nil
}
