package desk

import (
	"errors"
	"slices"
)

// The reasons for which steps cannot be left out.
var (
	ErrNoSuchStep = errors.New("the request has no step of that number to leave out")
	ErrNoStepLeft = errors.New("every step is left out, so deny the request instead")
)

// LeaveOut checks the numbers of the steps that a person wants left out, and returns them in order, each once.
func (r Request) LeaveOut(numbers []int) ([]int, error) {
	numbers = slices.Compact(slices.Sorted(slices.Values(numbers)))
	switch steps := len(r.Sheet.Inner); {
	case len(numbers) == 0:
		return nil, nil
	case !r.Sheet.IsPlan || numbers[0] < 1 || numbers[len(numbers)-1] > steps:
		return nil, ErrNoSuchStep
	case len(numbers) == steps:
		return nil, ErrNoStepLeft
	}
	return numbers, nil
}
