package value

import "maps"

// Patch returns original with the changes that turn before into after. It lets
// code edit a value through a Go type that cannot hold all of it.
func Patch(original, before, after any) any {
	if Equal(before, after) {
		return original
	}
	switch now := after.(type) {
	case Object:
		was, ok := before.(Object)
		if whole, isObject := original.(Object); ok && isObject {
			return patchObject(whole, was, now)
		}
	case []any:
		was, _ := before.([]any)
		if whole, _ := original.([]any); len(whole) == len(was) && len(was) == len(now) {
			return patchList(whole, was, now)
		}
	}
	return after
}

func patchObject(original, before, after Object) Object {
	patched := maps.Clone(original)
	for name := range before {
		if _, kept := after[name]; !kept {
			delete(patched, name)
		}
	}
	for name, now := range after {
		if was, had := before[name]; !had || !Equal(was, now) {
			patched[name] = Patch(original[name], was, now)
		}
	}
	return patched
}

// patchList takes an item that equals another old one as moved, and any other
// as edited in place.
func patchList(original, before, after []any) []any {
	moved := make(map[string]int, len(before))
	for i, item := range before {
		moved[string(AppendCanonical(nil, item))] = i
	}
	patched := make([]any, len(after))
	for i, item := range after {
		from, found := moved[string(AppendCanonical(nil, item))]
		if !found || Equal(before[i], item) {
			from = i
		}
		patched[i] = Patch(original[from], before[from], item)
	}
	return patched
}
