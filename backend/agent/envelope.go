package agent

import (
	"errors"
	"fmt"
	"path/filepath"

	"sayso/backend/action"
	"sayso/backend/policy"
)

// openEnvelope reads the members that Claude Code, Codex and Gemini CLI all send.
func openEnvelope(agent string, kind EventType, members fields, payload []byte) *Event {
	return &Event{
		Type: kind,
		Call: action.Call{
			Agent:   agent,
			Session: members.text("session_id"),
			ID:      members.text("tool_use_id"),
			Tool:    members.text("tool_name"),
			Dir:     members.text("cwd"),
		},
		Resumed:    members.get("stop_hook_active").Bool(),
		Prompt:     members.text("prompt"),
		Transcript: members.text("transcript_path"),
		Payload:    payload,
	}
}

// complete describes the event's call, if it has one.
func complete(adapter Adapter, event *Event, input string) (*Event, error) {
	switch {
	case event.Type != ToolCall && event.Type != ToolRan:
		return event, nil
	case event.Call.Tool == "":
		return event, errors.New("the payload names no tool")
	case !filepath.IsAbs(event.Call.Dir):
		return event, errors.New("the payload does not say in which folder the call runs")
	}
	return event, adapter.Describe(&event.Call, input)
}

func unknownEvent(name string) error {
	if name == "" {
		return errors.New("the payload names no event")
	}
	return fmt.Errorf("the payload is for the unknown event %.60q", name)
}

// decides reports whether the agent waits for a verdict. An event that did not parse might.
func decides(event *Event) bool { return event == nil || event.Type == ToolCall }

// specific is the reply that Claude Code, Codex and Gemini CLI address to one event.
func specific(event string, members ...string) Reply {
	return printed(object("hookSpecificOutput", object(append([]string{"hookEventName", quote(event)}, members...)...)))
}

// remark answers an event that is no tool call: it sends the agent back to work, or gives it context.
func remark(event *Event, answer Answer) Reply {
	switch {
	case event.Type == TurnEnd && answer.Decision == policy.Deny:
		return printed(object("decision", `"block"`, "reason", quote(answer.Reason)))
	case event.Type != TurnEnd && answer.Context != "":
		return specific(event.members().text("hook_event_name"), "additionalContext", quote(answer.Context))
	default:
		return Reply{}
	}
}

// members splits the payload again, for the few replies that repeat a part of it.
func (e *Event) members() fields {
	members, _ := parsePayload(e.Payload)
	return members
}

// rewritten is the tool's input with another command, or "" where the answer has none.
func rewritten(event *Event, inputName string, answer Answer) string {
	if answer.Command == "" {
		return ""
	}
	return split(event.members().get(inputName).Raw).with("command", answer.Command)
}
