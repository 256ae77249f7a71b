package mcp

import (
	"encoding/json"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/mcpgen/mcpgen/runtime/internal/gate"
	"github.com/mcpgen/mcpgen/runtime/internal/gate/approval"
	"github.com/mcpgen/mcpgen/runtime/internal/record"
)

// questionName names the one question that the server asks.
const questionName = "approval"

// approvalForm has a field with no default, because some clients accept a form without fields by themselves.
const approvalForm = `{"type":"object","properties":{"approve":{"type":"boolean","title":"Approve",` +
	`"description":"Yes runs this call. No sends nothing."}},"required":["approve"]}`

// ask is the result that puts a question to a person. For older clients on stdio,
// the SDK turns it into elicitation/create, and calls again with the answer.
func ask(q *approval.Question) *sdk.CallToolResult {
	form := &sdk.ElicitParams{Message: q.Message, RequestedSchema: json.RawMessage(approvalForm)}
	if q.URL != "" {
		form = &sdk.ElicitParams{Mode: "url", Message: q.Message, URL: q.URL, ElicitationID: q.ID}
	}
	return &sdk.CallToolResult{InputRequests: sdk.InputRequestMap{questionName: form}, RequestState: q.State}
}

// replyOf reads what a call says of the question before it.
func replyOf(params *sdk.CallToolParamsRaw) approval.Reply {
	reply := approval.Reply{State: params.RequestState}
	answer, answered := params.InputResponses[questionName].(*sdk.ElicitResult)
	if !answered || answer == nil {
		return reply
	}
	switch yes, stated := answer.Content["approve"].(bool); {
	case answer.Action == "accept" && (yes || gate.Via(reply.State) == record.ByLink): // a link has no fields, and opening it approves nothing
		reply.Answer = approval.Yes
	case answer.Action == "accept" && stated, answer.Action == "decline":
		reply.Answer = approval.No
	default:
		reply.Answer = approval.Dismissed
	}
	return reply
}
