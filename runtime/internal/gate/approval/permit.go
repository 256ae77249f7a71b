package approval

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"

	"github.com/go-json-experiment/json"

	"github.com/mcpgen/mcpgen/internal/spell"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/internal/gate"
	"github.com/mcpgen/mcpgen/runtime/internal/gate/sheet"
	"github.com/mcpgen/mcpgen/runtime/internal/record"
)

// permit lets an approved call run, with what the record will say of it. The decision is the zero one if no person made it.
func (a *Approver) permit(c *Call, gated *gate.Call, grant gate.Grant, decision record.Decision) Decision {
	decision.How = cmp.Or(decision.How, grant.Via)
	permit := &gate.Permit{
		Call: gated, Grant: grant, Key: cmp.Or(c.Key, grant.ID),
		Event: &record.Event{Approval: grant.ID, Subject: a.subjectOf(c), Decision: decision},
	}
	c.Inner.approve(permit)
	return Decision{Permit: permit}
}

func (a *Approver) subjectOf(c *Call) record.Subject {
	subject := record.Subject{
		Tool: c.Name, Requester: a.requesterOf(c), Client: spell.Clip(c.Caller.ClientName, 200), Account: cmp.Or(c.Account, c.Caller.Account),
		Environment: a.Environment, Summary: sheet.SummaryOf(c.forSheet(c.Lookup.Known())).String(), Policy: a.policyOf(c.Tool.Tool),
	}
	if c.Request != nil {
		subject.Request = record.Request{Method: c.Request.Tool.Request.Method, URL: c.shownURL(), Body: c.shownBody()}
	} else {
		subject.Request.Body = c.shownArguments()
	}
	if c.Spend != nil {
		subject.Amount, subject.Currency = c.Spend.Amount, c.Spend.Currency
	}
	return subject
}

func (a *Approver) requesterOf(c *Call) record.Person {
	return record.Person{ID: cmp.Or(c.Caller.User, a.LocalUser), Name: c.Caller.UserName}
}

func (a *Approver) policyOf(tool *catalog.Tool) string {
	if known, ok := a.policies.Load(tool); ok {
		return known.(string)
	}
	text, _ := json.Marshal(&tool.Safety) // plain data
	sum := sha256.Sum256(text)
	a.policies.Store(tool, hex.EncodeToString(sum[:]))
	return hex.EncodeToString(sum[:])
}
