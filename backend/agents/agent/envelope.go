package agent

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"sayso/backend/action"
	"sayso/backend/policy"
)

// openEnvelope reads the members that Claude Code, Codex, Gemini CLI and Cursor all send.
func openEnvelope(agent string, members fields, payload []byte) *Event {
	return &Event{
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

// The events of an agent whose payloads do not name theirs, as setup puts them in the hook's command.
const (
	ArgCall   = "pre"
	ArgRan    = "post"
	ArgPrompt = "prompt"
	ArgStop   = "stop"
	ArgStart  = "start"
	ArgEnd    = "end"
)

// eventInArgs takes every other word for a call, which is the one event that fails closed.
func eventInArgs(args []string) EventType {
	switch strings.Join(args, " ") {
	case ArgRan:
		return ToolRan
	case ArgPrompt:
		return Prompt
	case ArgStop:
		return TurnEnd
	case ArgStart:
		return SessionStart
	case ArgEnd:
		return SessionEnd
	default:
		return ToolCall
	}
}

// enterWorkspace starts a call in the one of an editor's open folders that it is about.
func enterWorkspace(call *action.Call, folders []string) {
	for _, folder := range folders {
		about := func(path string) bool { return action.Within(filepath.ToSlash(folder), filepath.ToSlash(path)) }
		if about(call.Dir) && call.StartDir == folders[0] || len(call.Requests) > 0 && about(call.Requests[0].Target) {
			call.StartDir = folder
		}
	}
}

// refusal is the reason for a call that does not run. Some agents ignore a deny that has none.
func refusal(answer Answer) string { return quote(cmp.Or(answer.Reason, "Sayso refused this call.")) }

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
	return split(embedded(event.members().get(inputName))).with("command", answer.Command)
}
