package inbox

import (
	"net/url"
	"slices"
	"strconv"

	"github.com/mcpgen/mcpgen/runtime/internal/gate/sheet"
)

// stepView is one step of a plan.
type stepView struct {
	sheet.Sheet
	Number    int
	IsLeftOut bool
}

// Steps marks those that the decision left out or, while there is none, those that the person has ticked.
func (r requestView) Steps() []stepView {
	leftOut := r.Decision.LeftOut
	if r.CannotApprove == nil {
		leftOut = r.Ticked
	}
	steps := make([]stepView, len(r.Sheet.Inner))
	for i, inner := range r.Sheet.Inner {
		steps[i] = stepView{inner, i + 1, slices.Contains(leftOut, i+1)}
	}
	return steps
}

// WarnedSteps are the numbers of the steps that have a warning.
func (r requestView) WarnedSteps() (numbers []int) {
	for i, inner := range r.Sheet.Inner {
		if len(inner.Warnings) > 0 {
			numbers = append(numbers, i+1)
		}
	}
	return numbers
}

// tickedIn reads the steps to leave out. What is no number becomes one that the desk refuses.
func tickedIn(form url.Values) (numbers []int) {
	for _, text := range form["out"] {
		number, _ := strconv.Atoi(text)
		numbers = append(numbers, number)
	}
	return numbers
}
