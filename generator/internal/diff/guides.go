package diff

// guides reports the guides whose text has changed. The server's fields say which come and go.
func (c *comparison) guides() {
	report := func(edit Edit) { c.add(edit) }
	for name, is := range c.after.guides {
		if was := text(c.before.guides[name]); was != text(is) {
			report(Edit{Class: Wording, Path: join("guides", name), What: either(was == "", "written", "reworded"), Old: was, New: text(is)})
		}
	}
	flagInvisible(c.before.guides, c.after.guides, report)
}
