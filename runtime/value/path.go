package value

import "strings"

// At returns the values at a dotted path, looking through lists.
func At(v any, path string) (found []any) {
	if list, ok := v.([]any); ok {
		for _, item := range list {
			found = append(found, At(item, path)...)
		}
		return found
	}
	if path == "" {
		return []any{v}
	}
	name, rest, _ := strings.Cut(path, ".")
	if object, ok := v.(Object); ok {
		if member, present := object[name]; present {
			return At(member, rest)
		}
	}
	return nil
}
