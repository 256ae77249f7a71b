//go:build interop && linux

package clients

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"
)

// blocks is content that may be written as one string, or as a list of blocks.
type blocks []block

type block struct {
	Type, Text string
	Content    blocks
}

func (b *blocks) UnmarshalJSON(data []byte) error {
	var text string
	if json.Unmarshal(data, &text) == nil {
		*b = blocks{{Text: text}}
		return nil
	}
	return json.Unmarshal(data, (*[]block)(b))
}

func (b blocks) text() string {
	var texts []string
	for _, one := range b {
		texts = append(texts, one.Text)
	}
	return strings.Join(texts, "\n")
}

// anthropic is the Messages API, as Claude Code uses it.
type anthropic struct{}

const anthropicPrefix = "mcp__" + serverName + "__"

func (anthropic) path() string { return "POST /v1/messages" }

func (anthropic) read(body []byte) (p prompt, err error) {
	var request struct {
		Tools    []struct{ Name string }
		Messages []struct{ Content blocks }
	}
	err = json.Unmarshal(body, &request)
	for _, tool := range request.Tools {
		p.offer(tool.Name, anthropicPrefix)
	}
	for _, message := range request.Messages {
		for _, b := range message.Content {
			if b.Type == "tool_result" {
				p.results = append(p.results, b.Content.text())
			}
		}
	}
	return p, err
}

func (anthropic) answer(turn int, call *toolCall) []object {
	start, delta, stop := object{"type": "text", "text": ""}, object{"type": "text_delta", "text": "done"}, "end_turn"
	if call != nil {
		start = object{"type": "tool_use", "id": fmt.Sprint("toolu_", turn), "name": anthropicPrefix + call.tool, "input": object{}}
		delta, stop = object{"type": "input_json_delta", "partial_json": encode(call.arguments)}, "tool_use"
	}
	usage := object{"input_tokens": 1, "output_tokens": 1}
	message := object{"id": fmt.Sprint("msg_", turn), "type": "message", "role": "assistant", "model": "scripted", "content": []object{}, "usage": usage}
	return []object{
		{"type": "message_start", "message": message},
		{"type": "content_block_start", "index": 0, "content_block": start},
		{"type": "content_block_delta", "index": 0, "delta": delta},
		{"type": "content_block_stop", "index": 0},
		{"type": "message_delta", "delta": object{"stop_reason": stop}, "usage": usage},
		{"type": "message_stop"},
	}
}

// openAI is the Responses API, as Codex uses it.
type openAI struct{}

const openAINamespace = "mcp__" + serverName

func (openAI) path() string { return "POST /v1/responses" }

func (openAI) read(body []byte) (p prompt, err error) {
	var request struct {
		Tools []struct {
			Name  string
			Tools []struct{ Name string }
		}
		Input []struct {
			Type   string
			Output blocks
		}
	}
	err = json.Unmarshal(body, &request)
	for _, namespace := range request.Tools {
		for _, tool := range namespace.Tools {
			p.offer(namespace.Name+"."+tool.Name, openAINamespace+".")
		}
	}
	for _, item := range request.Input {
		if item.Type == "function_call_output" {
			p.results = append(p.results, item.Output.text())
		}
	}
	return p, err
}

func (openAI) answer(turn int, call *toolCall) []object {
	item := object{"type": "message", "role": "assistant", "content": []object{{"type": "output_text", "text": "done"}}}
	if call != nil {
		item = object{
			"type": "function_call", "call_id": fmt.Sprint("call_", turn),
			"namespace": openAINamespace, "name": call.tool, "arguments": encode(call.arguments),
		}
	}
	response := object{"id": fmt.Sprint("resp_", turn)}
	return []object{
		{"type": "response.created", "response": response},
		{"type": "response.output_item.done", "item": item},
		{"type": "response.completed", "response": response},
	}
}

// google is the Gemini API, as Gemini CLI uses it.
type google struct{}

const googlePrefix = "mcp_" + serverName + "_"

func (google) path() string { return "POST /v1beta/models/{method}" }

func (google) read(body []byte) (p prompt, err error) {
	var request struct {
		Tools    []struct{ FunctionDeclarations []struct{ Name string } }
		Contents []struct {
			Parts []struct {
				FunctionResponse *struct {
					Response struct{ Output, Error string }
				}
			}
		}
	}
	err = json.Unmarshal(body, &request)
	for _, group := range request.Tools {
		for _, tool := range group.FunctionDeclarations {
			p.offer(tool.Name, googlePrefix)
		}
	}
	for _, content := range request.Contents {
		for _, part := range content.Parts {
			if result := part.FunctionResponse; result != nil {
				p.results = append(p.results, cmp.Or(result.Response.Output, result.Response.Error))
			}
		}
	}
	return p, err
}

func (google) answer(_ int, call *toolCall) []object {
	part := object{"text": "done"}
	if call != nil {
		part = object{"functionCall": object{"name": googlePrefix + call.tool, "args": call.arguments}}
	}
	return []object{{"candidates": []object{{"content": object{"role": "model", "parts": []object{part}}, "finishReason": "STOP"}}}}
}
