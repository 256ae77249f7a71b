// Package boardkey makes the key that names one board of a source. Every
// backend must make the same key; the server passes keys on untouched.
package boardkey

import (
	"errors"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"
)

// Version is the version of the algorithm.
const Version = 1

var dimensions = []string{"type", "game", "range", "sort", "province", "day", "month"}

// Make returns the key of the board with this path type and these parameters,
// in a source that declares these dimensions.
func Make(pathType string, params map[string]string, declared []string) (string, error) {
	for i, name := range declared {
		if !slices.Contains(dimensions, name) || slices.Contains(declared[:i], name) {
			return "", fmt.Errorf("the dimension %q is repeated, or is not one of %q", name, dimensions)
		}
	}
	var pairs []string
	if slices.Contains(declared, "type") {
		if pathType == "" {
			return "", errors.New("the source declares type, so the path type cannot be empty")
		}
		pairs = append(pairs, "type="+escape(pathType))
	}
	for _, name := range slices.Sorted(maps.Keys(params)) {
		if name == "type" || !slices.Contains(declared, name) || params[name] == "" {
			return "", fmt.Errorf("the parameter %q must be a declared dimension other than type, and have a value", name)
		}
		pairs = append(pairs, name+"="+escape(params[name]))
	}
	if pairs == nil {
		return "hot", nil
	}
	return strings.Join(pairs, "&"), nil
}

func escape(text string) string { return strings.ReplaceAll(url.QueryEscape(text), "+", "%20") }
