// Command library-mcp serves one HTTP tool and one Go function, both defined by contracts.
package main

import (
	"context"
	"encoding/json"
	"math/big"
	"strings"
	"time"

	"example.com/library/generated/library"
	"github.com/mcpgen/mcpgen/runtime/cli"
)

//go:generate mcpgen generate -c ../../mcpgen.yaml

func main() { cli.Main(library.New(desk{}, library.Hooks{})) }

// desk implements library.Functions.
type desk struct{}

// QuoteFine charges 0.25 for each whole day late, or the cost of a lost book.
func (desk) QuoteFine(_ context.Context, args library.QuoteFineArgs) (library.QuoteFineResult, error) {
	fine := decimal(args.Reason.ReplacementCost)
	if late, ok := args.Reason.AsLate(); ok {
		days := late.ReturnedAt.Sub(late.DueAt) / (24 * time.Hour)
		fine = big.NewRat(int64(days), 4)
	}
	if fine.Sub(fine, decimal(args.Waived)).Sign() < 0 {
		fine.SetInt64(0)
	}
	return library.QuoteFineResult{Amount: fine.FloatString(2)}, nil
}

// decimal reads a Decimal, which is a number or text. Null and absence are zero.
func decimal(raw json.RawMessage) *big.Rat {
	if n, ok := new(big.Rat).SetString(strings.Trim(string(raw), `"`)); ok {
		return n
	}
	return new(big.Rat)
}
