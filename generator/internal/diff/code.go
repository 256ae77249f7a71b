package diff

import "github.com/mcpgen/mcpgen/generator/internal/handwritten"

// handWritten reports each change to the user's own tools and hooks. All need a person, as code can do anything.
func (c *comparison) handWritten() {
	changed, gone, added := match(c.before.code, c.after.code,
		func(a, b handwritten.Use) bool { return a == b },
		func(a, b handwritten.Use) bool { return a.Kind == b.Kind && a.Tool == b.Tool && a.Package == b.Package })
	report := func(use handwritten.Use, what string, lostGate bool) {
		edit := Edit{Class: Safety, What: use.Kind.Noun() + " in " + use.Package + " " + what, LostGate: lostGate}
		if use.Tool == "" {
			c.add(edit)
		} else {
			c.add(edit, use.Tool)
		}
	}
	detail := func(use handwritten.Use) string { return either(use.Written == "", "", ": "+use.Written) }
	for _, p := range changed {
		if was, is := p[0], p[1]; was != is {
			report(is, "changed: "+describe(was.Written, is.Written), false)
		}
	}
	for _, use := range gone {
		// These two are how code refuses calls.
		report(use, "removed"+detail(use), use.Kind == handwritten.Before || use.Kind == handwritten.Keep)
	}
	for _, use := range added {
		report(use, "added"+detail(use), false)
	}
}
