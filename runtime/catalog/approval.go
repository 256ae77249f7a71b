package catalog

import "slices"

// Approver says who must approve a call.
type Approver string

// The approvers that a tier can name.
const (
	// ApproverUnattended lets the call run unattended.
	ApproverUnattended Approver = "unattended"
	// ApproverRequester is the person for whom the call is made.
	ApproverRequester Approver = "requester"
	// ApproverSecond is a member of a group, and never the requester.
	ApproverSecond Approver = "second"
	// ApproverRefused refuses the call.
	ApproverRefused Approver = "refused"
)

// Tier says who approves the calls that fit all of its conditions. An empty condition fits every call.
type Tier struct {
	// UpTo fits a call whose amount, as the tool's Limit measures it, is at most this exact decimal.
	UpTo     string `json:"up_to,omitzero"`
	Currency string `json:"currency,omitzero"`
	// With fits a call that gives any of these paths.
	With []string `json:"with,omitempty"`
	// Only fits a call that gives no arguments but these, those in its path, and its account.
	Only []string `json:"only,omitempty"`

	Approver Approver `json:"approver"`
	// Group is the one that a second person must belong to.
	Group string `json:"group,omitzero"`
}

// Units says how an API counts money.
type Units string

// The units. The zero Units means that it is not known.
const (
	UnitsMajor Units = "major" // 150.00 is 150 dollars
	UnitsMinor Units = "minor" // 15000 is 150 dollars
)

// Money is an amount that a person is shown.
type Money struct {
	// Path is in the arguments or, if it starts with "context.", among the fields of the preview's Lookup.
	Path string `json:"path"`
	// Currency is such a path too. It is empty if the call does not say.
	Currency string `json:"currency,omitzero"`
	Units    Units  `json:"units,omitzero"`
}

// ImpliesPerson reports whether the tool's risks call for a person, although its rule does not say so.
func (s *Safety) ImpliesPerson() bool { return s.Consequential && s.privileged() && !s.ModelMayConfirm }

// MayRunUnattended reports whether some calls of a consequential tool need no approval.
func (s *Safety) MayRunUnattended() bool {
	return slices.ContainsFunc(s.Tiers, func(t Tier) bool { return t.Approver == ApproverUnattended })
}
