package program

import (
	"context"
	"time"

	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/internal/ledger"
)

// Grants are the sign-ins that the oauth mode keeps in a ledger.
type Grants interface {
	List(context.Context, *ledger.Ledger) ([]Grant, error)
	End(ctx context.Context, l *ledger.Ledger, id string) error
}

// Grant is one user's sign-in through one client.
type Grant struct {
	ID, User, UserName, Client string
	Profile                    catalog.Profile
	// Began is zero for a grant that the first release stored.
	Began, Ends time.Time
}
