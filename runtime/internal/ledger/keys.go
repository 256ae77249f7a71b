package ledger

import "context"

// StepMark stands in a Claim's Token between the id of an approval and the step of its plan.
const StepMark = "/"

// Under returns the latest attempt under a claim's key that was not refused. Its State is empty if there is none.
func (l *Ledger) Under(ctx context.Context, c Claim) (Attempt, error) {
	t, err := l.reader(ctx)
	if err != nil {
		return Attempt{}, err
	}
	rivals, err := t.rivals(Claim{Key: c.Key, Scope: c.Scope})
	for _, a := range rivals {
		if a.State != Refused {
			return t.attempt(a.ID)
		}
	}
	return Attempt{}, err
}
