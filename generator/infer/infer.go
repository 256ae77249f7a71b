// Package infer proposes a safety policy for an operation from what its
// document says about it.
package infer

import (
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

// Operation is the evidence that a document offers.
type Operation struct {
	Method, Path             string
	ID, Summary, Description string
	Tags, Scopes             []string
	// Extensions holds the operation's x- members: strings as they are, the rest as JSON.
	Extensions map[string]string
	// Headers names the header parameters.
	Headers []string
	// Fields names the other parameters and the body's properties, to two levels ("amount", "amount.currency").
	Fields []string
	// ResultFields names the top-level properties of a successful reply.
	ResultFields []string
}

// Proposal is what the evidence suggests.
type Proposal struct {
	// Effect is never read for a method that writes.
	Effect catalog.Effect
	// Risks is in the order of catalog.Risks.
	Risks []catalog.Risk
	// Lookup suggests that a POST only reads. A person decides.
	Lookup bool
	// KeyHeader is the header parameter that carries an idempotency key.
	KeyHeader string
	// Evidence gives a short reason for each finding.
	Evidence []string
}

// Propose judges one operation.
func Propose(op Operation) Proposal {
	p := Proposal{Effect: catalog.EffectWrite, Evidence: []string{"method " + op.Method}}
	switch op.Method {
	case "GET", "HEAD", "OPTIONS", "TRACE", "QUERY":
		p.Effect = catalog.EffectRead
	case "DELETE":
		p.Effect = catalog.EffectDestructive
	}
	return p
}
