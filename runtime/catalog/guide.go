package catalog

// Guide is advice on a task, for a model to read.
type Guide struct {
	Name        string `json:"name"`
	Title       string `json:"title"`
	Description string `json:"description"`
	// Tools are those that the text names. A caller is offered the guide only if they may use them all.
	Tools []string `json:"tools,omitempty"`
	// Text is the whole guide, as Markdown.
	Text string `json:"-"`
}

// Supplier is the read that lists the ids which one of a tool's arguments takes.
type Supplier struct {
	Argument string
	Tool     string
}
