// Package adapter speaks the hook protocol of VS Code's agent. The hook links it.
package adapter

import (
	"cmp"
	"path/filepath"
	"strings"
	"time"

	"sayso/backend/agents/agent"
	"sayso/backend/agents/kit/wire"
	"sayso/backend/policy"
)

// ID names the agent in the hook's command and in a Call.
const ID = "vscode"

// HookFile lies in ~/.copilot/hooks, all of which both VS Code and Copilot CLI load.
const HookFile = "sayso-vscode.json"

// Adapter implements agent.Adapter.
type Adapter struct{}

func (Adapter) Traits() agent.Traits {
	return agent.Traits{HasPrompt: true, HoldLimit: time.Hour}
}

func (a Adapter) Parse(payload []byte, origin agent.Origin) (*agent.Event, error) {
	members, err := wire.Parse(payload)
	if err != nil {
		return nil, err
	}
	if err := wire.CheckGuest(ID, members, origin); err != nil {
		return nil, err
	}
	event := wire.OpenEnvelope(ID, members, payload)
	// With no open folder there is no worktree, which is what starting in home means.
	event.Call.Dir = cmp.Or(event.Call.Dir, origin.Home)
	event.Call.Session, event.Call.StartDir = members.Text("session_id sessionId"), event.Call.Dir
	switch name := members.Text(eventMember); name {
	case "PreToolUse":
		event.Type = agent.ToolCall
	case "PostToolUse":
		event.Type, event.Output = agent.ToolRan, members.Text("tool_response")
	case "UserPromptSubmit":
		event.Type = agent.Prompt
	case "Stop":
		// Copilot CLI's own Stop names a transcript too.
		if event.Transcript == "" || isOwnTranscript(event.Transcript) {
			event.Type = agent.TurnEnd
		}
	case "SessionStart":
		event.Type = agent.SessionStart
	case "SessionEnd", "SubagentStart", "SubagentStop", "PreCompact":
	default:
		return nil, wire.UnknownEvent(name)
	}
	return wire.Complete(a, event, wire.Embedded(members.Get("tool_input")))
}

// eventMember has the name in VS Code's source, and then the one in its manual.
const eventMember = "hook_event_name hookEventName"

func isOwnTranscript(file string) bool { return strings.Contains(file, "copilot-chat") }

func (Adapter) Reply(event *agent.Event, answer agent.Answer) agent.Reply {
	switch {
	case wire.Decides(event) && answer.Decision != policy.NoOpinion:
		return wire.EventReply("PreToolUse",
			"permissionDecision", wire.Quote(answer.Decision.String()), "permissionDecisionReason", wire.Quote(answer.Reason),
			"additionalContext", wire.Quote(answer.Context))
	case event == nil:
		return agent.Reply{}
	case event.Type == agent.TurnEnd && answer.Decision == policy.Deny:
		return wire.EventReply("Stop", "decision", `"block"`, "reason", wire.Quote(answer.Reason))
	case event.Type != agent.TurnEnd && answer.Context != "":
		return wire.EventReply(wire.Members(event).Text(eventMember), "additionalContext", wire.Quote(answer.Context))
	default:
		return agent.Reply{}
	}
}

// Recognize implements wire.Host. VS Code also runs the hooks of Claude Code, whose payloads have
// no time, and those of Copilot CLI, whose calls have no ID.
func (Adapter) Recognize(members wire.Fields, home string) (id string, hookFiles []string) {
	if !members.Has("timestamp") || !members.Has("tool_use_id") && !isOwnTranscript(members.Text("transcript_path")) {
		return "", nil
	}
	return ID, []string{filepath.Join(home, ".copilot", "hooks", HookFile)}
}
