package catalog

import (
	"cmp"
	"slices"
	"time"
)

// Effect is what a call does to the system behind it.
type Effect string

// The effects.
const (
	EffectRead        Effect = "read"
	EffectWrite       Effect = "write"
	EffectDestructive Effect = "destructive"
)

// Effects lists the effects, mildest first.
var Effects = []Effect{EffectRead, EffectWrite, EffectDestructive}

// Exceeds reports whether e is graver than other.
func (e Effect) Exceeds(other Effect) bool {
	return slices.Index(Effects, e) > slices.Index(Effects, other)
}

// Risk is a kind of harm that a call can do.
type Risk string

// The risks.
const (
	RiskMoneyMovement Risk = "money-movement"
	RiskFinancial     Risk = "financial"
	RiskCredential    Risk = "credential"
	RiskPublication   Risk = "publication"
)

// Risks lists the risks in the order in which they are shown.
var Risks = []Risk{RiskMoneyMovement, RiskFinancial, RiskCredential, RiskPublication}

// Idempotency says whether a call takes an idempotency key.
type Idempotency string

// The idempotency policies.
const (
	IdempotencyNone      Idempotency = "none"
	IdempotencySupported Idempotency = "supported"
	IdempotencyRequired  Idempotency = "required"
)

// Idempotencies lists the idempotency policies, weakest first.
var Idempotencies = []Idempotency{IdempotencyNone, IdempotencySupported, IdempotencyRequired}

// DefaultReplayMinutes is short, because some APIs forget a key after an hour.
const DefaultReplayMinutes = 30

// Safety is the reviewed policy of one tool.
type Safety struct {
	Effect Effect `json:"effect"`
	Risks  []Risk `json:"risks,omitempty"`
	// Consequential calls are prepared first and run only when confirmed.
	Consequential bool        `json:"consequential"`
	Idempotency   Idempotency `json:"idempotency"`
	// KeyHeader carries the key to the API. It defaults to Idempotency-Key.
	KeyHeader string `json:"key_header,omitzero"`
	// Replays is set when the API itself runs one key at most once.
	Replays bool `json:"replays,omitzero"`
	// ReplayMinutes is how long the API remembers a key. Without it, that is DefaultReplayMinutes.
	ReplayMinutes int `json:"replay_minutes,omitzero"`
	// SameAction has the paths of the arguments that tell one action from another, so that a
	// preview can warn of a repeat. Without it, they are those that name a target or an amount.
	SameAction []string `json:"same_action,omitempty"`
	// Reveal names the secret fields that the tool exists to return.
	Reveal []string `json:"reveal,omitempty"`
	// PersonOnly needs a person's approval, whatever the operator's settings. A model cannot confirm the call.
	PersonOnly bool `json:"person_only,omitzero"`
	// ModelMayConfirm drops the need for a person that money and credentials imply. It needs a Waiver.
	ModelMayConfirm bool `json:"model_may_confirm,omitzero"`
	// Tiers say who approves which calls. The first that fits a call applies to it.
	Tiers []Tier `json:"tiers,omitempty"`
	// Summary is the sentence that a person is shown, with {paths} such as {amount} and {context.customer}.
	Summary string `json:"summary,omitzero"`
	// Money has the amounts that a person is shown, the main one first.
	Money []Money `json:"money,omitempty"`
	// LowestProfile is the narrowest profile that may use the tool, in place of the one that its risks imply.
	LowestProfile Profile `json:"profile,omitzero"`
	Lookup        *Lookup `json:"lookup,omitzero"`
	Limit         *Limit  `json:"limit,omitzero"`
	// Waiver is the reason for a gate weaker than the effect and risks imply.
	Waiver string `json:"waiver,omitzero"`
}

// Has reports whether the tool carries any of the risks.
func (s *Safety) Has(risks ...Risk) bool {
	return slices.ContainsFunc(risks, func(r Risk) bool { return slices.Contains(s.Risks, r) })
}

// Implied returns s with the gates that its effect and risks call for.
func (s Safety) Implied() Safety {
	if s.Effect == EffectDestructive || s.privileged() || s.PersonOnly || s.Tiers != nil {
		s.Consequential = true
	}
	s.ModelMayConfirm = false
	if s.Has(RiskMoneyMovement) {
		s.Idempotency = IdempotencyRequired
		if s.Effect == EffectRead { // whatever its method, it must not be retried as a read is
			s.Effect = EffectWrite
		}
	}
	if s.Limit != nil && !s.Keyed() { // the ledger counts it, and a retry must not count twice
		s.Idempotency = IdempotencySupported
	}
	return s
}

// ReplayWindow is how long the API itself runs one key at most once, or 0 if it does not.
func (s *Safety) ReplayWindow() time.Duration {
	if !s.Replays {
		return 0
	}
	return time.Duration(cmp.Or(s.ReplayMinutes, DefaultReplayMinutes)) * time.Minute
}

// Keyed reports whether calls take an idempotency key.
func (s *Safety) Keyed() bool {
	return s.Consequential || s.Idempotency == IdempotencySupported || s.Idempotency == IdempotencyRequired
}

// ReadOnly reports whether a call only reads, and needs no approval.
func (s *Safety) ReadOnly() bool { return s.Effect == EffectRead && !s.Consequential }

func (s *Safety) privileged() bool { return s.Has(RiskMoneyMovement, RiskFinancial, RiskCredential) }

// Profile is a level of access.
type Profile string

// The profiles.
const (
	ProfileReadOnly Profile = "read_only"
	ProfileStandard Profile = "standard"
	ProfileAdmin    Profile = "admin"
)

// Profiles lists the profiles, narrowest first.
var Profiles = []Profile{ProfileReadOnly, ProfileStandard, ProfileAdmin}

// Profile is the narrowest profile that may use the tool.
func (s *Safety) Profile() Profile {
	switch {
	case s.LowestProfile != "":
		return s.LowestProfile
	case s.privileged():
		return ProfileAdmin
	case s.Effect == EffectRead:
		return ProfileReadOnly
	}
	return ProfileStandard
}

// Includes reports whether p allows all that other allows.
func (p Profile) Includes(other Profile) bool {
	return slices.Index(Profiles, p) >= slices.Index(Profiles, other)
}
