package value

import (
	"encoding/json"
	"slices"
)

// IsCanonical reports whether Canonical would change nothing.
func IsCanonical(v any) bool {
	switch v := v.(type) {
	case json.Number:
		return string(v) == Plain(v)
	case []any:
		return !slices.ContainsFunc(v, func(item any) bool { return !IsCanonical(item) })
	case Object:
		for _, member := range v {
			if !IsCanonical(member) {
				return false
			}
		}
	}
	return true
}
