package wire

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"sayso/backend/action"
	"sayso/backend/agents/agent"
	"sayso/backend/policy"
)

// OpenEnvelope reads the members that Claude Code, Codex, Gemini CLI and Cursor all send.
func OpenEnvelope(id string, members Fields, payload []byte) *agent.Event {
	return &agent.Event{
		Call: action.Call{
			Agent:   id,
			Session: members.Text("session_id"),
			ID:      members.Text("tool_use_id"),
			Tool:    members.Text("tool_name"),
			Dir:     members.Text("cwd"),
		},
		Resumed:    members.Get("stop_hook_active").Bool(),
		Prompt:     members.Text("prompt"),
		Transcript: members.Text("transcript_path"),
		Payload:    payload,

		SubagentName: subagentName(members.Text("agent_type"), members.Text("agent_id")),
	}
}

// subagentName adds the end of a subagent's id to its type, since several of one type run at once.
func subagentName(kind, id string) string {
	const shown = 4
	if id == "" {
		return ""
	}
	return strings.TrimSpace(kind + " " + id[max(len(id)-shown, 0):])
}

// Complete describes the event's call, if it has one.
func Complete(adapter agent.Adapter, event *agent.Event, input string) (*agent.Event, error) {
	switch {
	case event.Type != agent.ToolCall && event.Type != agent.ToolRan && event.Type != agent.Notice:
		return event, nil
	case event.Call.Tool == "":
		return event, errors.New("the payload names no tool")
	case !filepath.IsAbs(event.Call.Dir):
		return event, errors.New("the payload does not say in which folder the call runs")
	}
	return event, adapter.Describe(&event.Call, input)
}

func UnknownEvent(name string) error {
	if name == "" {
		return errors.New("the payload names no event")
	}
	return fmt.Errorf("the payload is for the unknown event %.60q", name)
}

// EventInArgs takes every other word for a call, which is the one event that fails closed.
func EventInArgs(args []string) agent.EventType {
	switch strings.Join(args, " ") {
	case agent.ArgRan:
		return agent.ToolRan
	case agent.ArgPrompt:
		return agent.Prompt
	case agent.ArgStop:
		return agent.TurnEnd
	case agent.ArgStart:
		return agent.SessionStart
	case agent.ArgEnd:
		return agent.SessionEnd
	default:
		return agent.ToolCall
	}
}

// EnterWorkspace starts a call in the one of an editor's open folders that it is about.
func EnterWorkspace(call *action.Call, folders []string) {
	for _, folder := range folders {
		about := func(path string) bool { return action.Within(filepath.ToSlash(folder), filepath.ToSlash(path)) }
		if about(call.Dir) && call.StartDir == folders[0] || len(call.Requests) > 0 && about(call.Requests[0].Target) {
			call.StartDir = folder
		}
	}
}

// Refusal is the reason for a call that does not run. Some agents ignore a deny that has none.
func Refusal(answer agent.Answer) string {
	return Quote(cmp.Or(answer.Reason, "Sayso refused this call."))
}

// Decides reports whether the agent waits for a verdict. An event that did not parse might.
func Decides(event *agent.Event) bool { return event == nil || event.Type == agent.ToolCall }

// EventReply is the reply that Claude Code, Codex and Gemini CLI address to one event.
func EventReply(event string, members ...string) agent.Reply {
	return Printed(Object("hookSpecificOutput", Object(append([]string{"hookEventName", Quote(event)}, members...)...)))
}

// Remark answers an event that is no tool call: it sends the agent back to work, stops a prompt, or gives context.
func Remark(event *agent.Event, answer agent.Answer) agent.Reply {
	switch {
	case (event.Type == agent.TurnEnd || event.Type == agent.Prompt) && answer.Decision == policy.Deny:
		return Printed(Object("decision", `"block"`, "reason", Quote(answer.Reason)))
	case event.Type != agent.TurnEnd && answer.Context != "":
		return EventReply(Members(event).Text("hook_event_name"), "additionalContext", Quote(answer.Context))
	default:
		return agent.Reply{}
	}
}

// Members splits the payload again, for the few replies that repeat a part of it.
func Members(event *agent.Event) Fields {
	members, _ := Parse(event.Payload)
	return members
}

// Rewritten is the tool's input with another command, or "" where the answer has none.
func Rewritten(event *agent.Event, inputName string, answer agent.Answer) string {
	if answer.Command == "" {
		return ""
	}
	return Split(Embedded(Members(event).Get(inputName))).with("command", answer.Command)
}
