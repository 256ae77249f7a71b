package main

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/mcpgen/mcpgen/runtime/fault"
)

var dotted = strings.NewReplacer("$.", "", "[", ".", "]", "")

// formatError words a failure as WhatsHot's clients expect it.
func formatError(tool string, failure *fault.Error) string {
	switch failure.Code {
	case fault.ToolNotFound:
		return "Unknown tool: " + clip(tool, 100)
	case fault.InvalidInput:
		first, _, _ := strings.Cut(failure.Message, "\n")
		if path, reason, placed := strings.Cut(first, ": "); placed {
			first = dotted.Replace(path) + ": " + reason
		}
		return "INVALID_ARGUMENT: " + first
	}
	return fmt.Sprintf("Error executing tool %s: %s", tool, backendError(failure))
}

// backendError is the code and message of the backend's error envelope, or else the server's own.
func backendError(failure *fault.Error) string {
	var envelope struct {
		Error struct {
			Code, Message string
			Retryable     bool
		}
	}
	said := &envelope.Error
	switch {
	case failure.Status != 0 && json.Unmarshal(failure.Reply, &envelope) == nil && said.Code != "" && said.Message != "":
	case failure.Status != 0:
		said.Code, said.Message, said.Retryable = "UPSTREAM_UNAVAILABLE", fmt.Sprintf("the backend answered %d without an error envelope", failure.Status), failure.Retryable
	case failure.Code == fault.Internal:
		said.Code, said.Message = "INTERNAL_ERROR", failure.Message
	case failure.Code == fault.Timeout:
		said.Code, said.Retryable = "UPSTREAM_UNAVAILABLE", failure.Retryable
		said.Message = failure.Message + "; ask for less, such as one site, one boardKey or a shorter period"
	case failure.Code == fault.RateLimited:
		said.Code, said.Message, said.Retryable = "RATE_LIMITED", failure.Message, true
	default:
		said.Code, said.Message, said.Retryable = "UPSTREAM_UNAVAILABLE", failure.Message, failure.Retryable
	}
	text := clip(said.Code+": "+said.Message, 2000)
	if said.Retryable {
		text += " (retryable)"
	}
	return text
}

// clip cuts text to at most limit bytes, and marks the cut.
func clip(text string, limit int) string {
	const mark = "…"
	if len(text) <= limit {
		return text
	}
	return strings.ToValidUTF8(text[:limit-len(mark)], "") + mark
}
