// Package python exports a FastAPI app or Pydantic models with the user's interpreter.
// It is the one place where mcpgen runs a user's code.
package python

import (
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/mcpgen/mcpgen/generator/internal/source"
)

// Target is what to export.
type Target struct {
	// Module is a .py file, or a dotted name.
	Module string
	// App is the module's FastAPI app, or a call of its factory. Without one, the target is the module's models.
	App string
}

var targetForm = regexp.MustCompile(`^(?:(.+\.py)|(.+\.py|[\pL\d_.-]+):([\pL\d_]+(?:\(\))?))$`)

// ParseTarget reads models.py, package.module:app, main.py:app or main:create_app().
func ParseTarget(text string) (target Target, ok bool) {
	match := targetForm.FindStringSubmatch(text)
	if match == nil || source.IsURL(text) {
		return Target{}, false
	}
	return Target{Module: match[1] + match[2], App: match[3]}, true
}

func (t Target) String() string {
	if t.App == "" {
		return t.Module
	}
	return t.Module + ":" + t.App
}

// IsFile tells a file from a dotted name.
func (t Target) IsFile() bool { return strings.HasSuffix(t.Module, ".py") }

var usualName = regexp.MustCompile(`^(\.+|__init__|api|app|application|asgi|backend|contracts|main|models?|schemas?|server|src|v\d+)$`)

// Subject is the first part of the module's name that says what it is about: shop, for shop.main. It may be empty.
func (t Target) Subject() string {
	parts := strings.Split(t.Module, ".")
	if t.IsFile() {
		file := strings.TrimSuffix(filepath.ToSlash(t.Module), ".py")
		parts = []string{path.Base(file), path.Base(path.Dir(file))}
	}
	for _, part := range parts {
		if !usualName.MatchString(part) {
			return part
		}
	}
	return ""
}
