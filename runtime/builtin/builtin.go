// Package builtin lets a program take what models send to the built-in tools
// report_feedback and ask_question.
//
// By default a submission goes to the file or the URL that the server's feedback
// settings name. To send it elsewhere, implement [Sink] and set cli.App's Feedback.
package builtin

import (
	"context"
	"time"
)

// Submission is one piece of feedback, or one question. Its fields have been scrubbed.
type Submission struct {
	ID        string    `json:"id"`
	CreatedAt time.Time `json:"createdAt"`
	// Kind is the name of the tool.
	Kind       string `json:"kind"`
	UserID     string `json:"userId,omitzero"`
	AccountID  string `json:"accountId,omitzero"`
	ClientName string `json:"clientName,omitzero"`
	// Attribution has the call headers that an operation would have sent.
	Attribution map[string]string `json:"attribution,omitempty"`
	Fields      map[string]string `json:"fields"`
}

// Sink takes submissions. It can use call.CallerOf on its context.
type Sink interface {
	// Submit stores a submission and returns the id for its receipt.
	Submit(ctx context.Context, s Submission) (id string, err error)
}
