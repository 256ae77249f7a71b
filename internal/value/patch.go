package value

import (
	"errors"
	"maps"
	"slices"
)

// ErrUntraceable means that a list was changed so much that its items cannot be told apart.
var ErrUntraceable = errors.New("a changed item of a list cannot be traced to its original; leave a field such as its id as it was")

// Patch returns original with the changes that turn before into after. It lets
// code edit a value through a Go type that cannot hold all of it.
func Patch(original, before, after any) (any, error) {
	if Equal(before, after) {
		return original, nil
	}
	switch now := after.(type) {
	case Object:
		was, ok := before.(Object)
		if whole, isObject := original.(Object); ok && isObject {
			return patchObject(whole, was, now)
		}
	case []any:
		was, _ := before.([]any)
		if whole, _ := original.([]any); len(whole) == len(was) {
			return patchList(whole, was, now)
		}
	}
	return after, nil
}

func patchObject(original, before, after Object) (patched Object, err error) {
	patched = maps.Clone(original)
	for name := range before {
		if _, kept := after[name]; !kept {
			delete(patched, name)
		}
	}
	for name, now := range after {
		if was, had := before[name]; !had || !Equal(was, now) {
			if patched[name], err = Patch(original[name], was, now); err != nil {
				return nil, err
			}
		}
	}
	return patched, nil
}

func patchList(original, before, after []any) (patched []any, err error) {
	patched = slices.Clone(after)
	traced, allTraced := make([]bool, len(before)), true
	for i, from := range origins(before, after) {
		if from < 0 {
			allTraced = false
		} else if patched[i], err = Patch(original[from], before[from], after[i]); err != nil {
			return nil, err
		} else {
			traced[from] = true
		}
	}
	// An unknown item is new, or is one that went missing. A guess could give it another record's fields.
	for i := range before {
		if !allTraced && !traced[i] && !Equal(original[i], before[i]) {
			return nil, ErrUntraceable
		}
	}
	return patched, nil
}

// origins says where each item of after stood in before, or -1. An item is known
// by being equal, or else by the members that only one old item has.
func origins(before, after []any) []int {
	if len(before) == 1 && len(after) == 1 {
		return []int{0}
	}
	mark := func(name string, v any) string { return string(AppendCanonical(AppendString(nil, name), v)) }
	equal, owners := map[string][]int{}, map[string][]int{}
	for i, item := range before {
		whole := mark("", item)
		equal[whole] = append(equal[whole], i)
		members, _ := item.(Object)
		for name, v := range members {
			owners[mark(name, v)] = append(owners[mark(name, v)], i)
		}
	}
	found := make([]int, len(after))
	for i, item := range after {
		if whole := mark("", item); len(equal[whole]) > 0 {
			found[i], equal[whole] = equal[whole][0], equal[whole][1:]
			continue
		}
		var candidates []int
		members, _ := item.(Object)
		for name, v := range members {
			if owner := owners[mark(name, v)]; len(owner) == 1 && name == "id" {
				candidates = owner
				break
			} else if len(owner) == 1 && !slices.Contains(candidates, owner[0]) {
				candidates = append(candidates, owner[0])
			}
		}
		found[i] = -1
		if len(candidates) == 1 {
			found[i] = candidates[0]
		}
	}
	return found
}
