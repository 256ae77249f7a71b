package value

import "strings"

// At returns the values at a dotted path, looking through lists.
func At(v any, path string) []any { return at(v, path, nil) }

// Every is At with a nil for each item that lacks the path, and for each empty list on the way.
func Every(v any, path string) []any { return at(v, path, []any{nil}) }

func at(v any, path string, missing []any) (found []any) {
	if list, ok := v.([]any); ok {
		if len(list) == 0 {
			return missing
		}
		for _, item := range list {
			found = append(found, at(item, path, missing)...)
		}
		return found
	}
	if path == "" {
		return []any{v}
	}
	name, rest, _ := strings.Cut(path, ".")
	if object, ok := v.(Object); ok {
		if member, present := object[name]; present {
			return at(member, rest, missing)
		}
	}
	return missing
}
