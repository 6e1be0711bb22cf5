//go:build agents

package agents

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"

	"github.com/tidwall/gjson"
)

// Object is a JSON object.
type Object = map[string]any

// Step is one move of the scripted model: a call of a tool, or with no Tool the end of its turn.
type Step struct {
	Tool string
	// Input is an Object, or a string for a tool that takes free text.
	Input any
	// Namespace is that of one of Codex's MCP tools.
	Namespace string
}

// Finish ends the model's turn. A script ends with one anyway.
var Finish = Step{}

// model plays a script in the API that a request's path asks for.
type model struct {
	mu     sync.Mutex
	script []Step
	calls  int
	// requests are those that offered tools. The one after a step has its result.
	requests []gjson.Result
	// subagent, if there is one, plays the conversation that starts with SubTask.
	subagent *model
}

func (m *model) play(script []Step) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.script, m.requests = script, nil
}

func (m *model) heard() []gjson.Result {
	m.mu.Lock()
	defer m.mu.Unlock()
	return slices.Clone(m.requests)
}

// next leaves the script alone for a request with no tools or with a fixed format, such as one for a title.
func (m *model) next(request gjson.Result) (Step, string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.subagent != nil && strings.Contains(request.Get("messages.0").Raw, SubTask) {
		step, id := m.subagent.next(request)
		return step, id + "_sub"
	}
	step := Finish
	hasTools := request.Get("tools.0").Exists() || request.Get("input.#.tools|@flatten|0").Exists()
	if hasTools && !request.Get("text.format").Exists() {
		if at := len(m.requests); at < len(m.script) {
			step = m.script[at]
		}
		m.requests = append(m.requests, request)
	}
	m.calls++
	return step, fmt.Sprintf("call_%04d", m.calls)
}

func (m *model) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	request := gjson.ParseBytes(body)
	var events []Object
	switch path := r.URL.Path; {
	case r.Method != http.MethodPost:
		http.NotFound(w, r)
		return
	case strings.HasSuffix(path, "/messages"):
		events = anthropicEvents(m.next(request))
	case strings.HasSuffix(path, "/responses"):
		events = responsesEvents(m.next(request))
	case strings.HasSuffix(path, "/chat/completions"):
		events = chatEvents(m.next(request))
	case strings.HasSuffix(path, ":streamGenerateContent"):
		events = geminiEvents(m.next(request))
	default:
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Content-Type", "text/event-stream")
	for _, event := range events {
		if kind, named := event["type"]; named {
			fmt.Fprintf(w, "event: %s\n", kind)
		}
		fmt.Fprintf(w, "data: %s\n\n", toJSON(event))
	}
	if strings.HasSuffix(r.URL.Path, "/chat/completions") {
		fmt.Fprint(w, "data: [DONE]\n\n")
	}
}

const lastWord = "Done."

func anthropicEvents(step Step, id string) []Object {
	block, delta, stop := Object{"type": "text", "text": ""}, Object{"type": "text_delta", "text": lastWord}, "end_turn"
	if step.Tool != "" {
		block = Object{"type": "tool_use", "id": id, "name": step.Tool, "input": Object{}}
		delta, stop = Object{"type": "input_json_delta", "partial_json": toJSON(step.Input)}, "tool_use"
	}
	usage := Object{"input_tokens": 1, "output_tokens": 1}
	return []Object{
		{"type": "message_start", "message": Object{"id": "msg_" + id, "type": "message", "role": "assistant", "model": "mock", "content": []any{}, "usage": usage}},
		{"type": "content_block_start", "index": 0, "content_block": block},
		{"type": "content_block_delta", "index": 0, "delta": delta},
		{"type": "content_block_stop", "index": 0},
		{"type": "message_delta", "delta": Object{"stop_reason": stop}, "usage": usage},
		{"type": "message_stop"},
	}
}

func responsesEvents(step Step, id string) []Object {
	item := Object{"type": "message", "id": "msg_" + id, "role": "assistant", "content": []Object{{"type": "output_text", "text": lastWord}}}
	if text, isText := step.Input.(string); isText {
		item = Object{"type": "custom_tool_call", "call_id": id, "name": step.Tool, "input": text}
	} else if step.Tool != "" {
		item = Object{"type": "function_call", "call_id": id, "name": step.Tool, "arguments": toJSON(step.Input)}
	}
	if step.Namespace != "" {
		item["namespace"] = step.Namespace
	}
	return []Object{
		{"type": "response.created", "response": Object{"id": "resp_" + id}},
		{"type": "response.output_item.done", "item": item},
		{"type": "response.completed", "response": Object{"id": "resp_" + id}},
	}
}

func chatEvents(step Step, id string) []Object {
	delta, stop := Object{"role": "assistant", "content": lastWord}, "stop"
	if step.Tool != "" {
		call := Object{"index": 0, "id": id, "type": "function", "function": Object{"name": step.Tool, "arguments": toJSON(step.Input)}}
		delta, stop = Object{"role": "assistant", "tool_calls": []Object{call}}, "tool_calls"
	}
	chunk := func(choice Object) Object {
		return Object{"id": "chat_" + id, "object": "chat.completion.chunk", "created": 1, "model": "mock", "choices": []Object{choice}}
	}
	return []Object{chunk(Object{"index": 0, "delta": delta}), chunk(Object{"index": 0, "delta": Object{}, "finish_reason": stop})}
}

func geminiEvents(step Step, _ string) []Object {
	part := Object{"text": lastWord}
	if step.Tool != "" {
		part = Object{"functionCall": Object{"name": step.Tool, "args": step.Input}}
	}
	return []Object{{"candidates": []Object{{"content": Object{"role": "model", "parts": []Object{part}}, "finishReason": "STOP"}}}}
}

// news is the text that a request has after the model's own last message.
func news(request gjson.Result) string {
	var text strings.Builder
	for _, message := range request.Get("[messages,input,contents]|@flatten").Array() {
		if role := message.Get("role").Str; role == "assistant" || role == "model" || strings.HasSuffix(message.Get("type").Str, "_call") {
			text.Reset()
		} else {
			writeStrings(&text, message)
		}
	}
	return text.String()
}

func writeStrings(text *strings.Builder, value gjson.Result) {
	if value.Str != "" {
		text.WriteString(value.Str + "\n")
	} else if value.Type == gjson.JSON {
		value.ForEach(func(_, member gjson.Result) bool {
			writeStrings(text, member)
			return true
		})
	}
}

func toJSON(value any) string {
	text, _ := json.Marshal(value) // scripts hold only strings, numbers and objects
	return string(text)
}
