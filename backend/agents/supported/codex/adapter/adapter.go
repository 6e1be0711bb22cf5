// Package adapter speaks Codex's hook protocol. The hook links it.
package adapter

import (
	"path/filepath"
	"strings"
	"time"

	"sayso/backend/agents/agent"
	"sayso/backend/agents/kit/wire"
	"sayso/backend/policy"
)

// ID names the agent in the hook's command and in a Call.
const ID = "codex"

// Adapter implements agent.Adapter.
type Adapter struct{}

func (Adapter) Traits() agent.Traits {
	return agent.Traits{HoldLimit: 24 * time.Hour, OwnSandbox: true, FollowUps: agent.WholeFollowUps}
}

func (a Adapter) Parse(payload []byte, origin agent.Origin) (*agent.Event, error) {
	members, err := wire.Parse(payload)
	if err != nil {
		return nil, err
	}
	event := wire.OpenEnvelope(ID, members, payload)
	switch name := members.Text("hook_event_name"); name {
	case "PreToolUse":
		event.Type = agent.ToolCall
	case "PermissionRequest":
		// The payload does not say why Codex asks, and an allow would lift its sandbox.
		event.Type, event.FollowUp = agent.ToolCall, true
		event.Call.LeavesSandbox = !strings.HasPrefix(event.Call.Tool, wire.MCPPrefix)
	case "PostToolUse":
		event.Type, event.Output = agent.ToolRan, members.Text("tool_response")
	case "UserPromptSubmit":
		if !members.Has("agent_id") {
			event.Type = agent.Prompt
		}
	case "Stop":
		event.Type = agent.TurnEnd
	case "Interrupt":
		event.Type = agent.Interrupt
	case "SessionStart":
		event.Type = agent.SessionStart
	case "SessionEnd":
		event.Type = agent.SessionEnd
	case "SubagentStart", "SubagentStop":
	default:
		return nil, wire.UnknownEvent(name)
	}
	// The model chooses the payload's cwd, but the hook itself starts in the session's folder.
	if event.Call.StartDir, err = origin.Getwd(); err != nil {
		return event, err
	}
	event.Call.AgentDirs = []string{filepath.Join(origin.Home, ".codex", "memories")}
	return wire.Complete(a, event, members.Get("tool_input").Raw)
}

// Reply prints no member that Codex does not know, since it then runs the call.
func (Adapter) Reply(event *agent.Event, answer agent.Answer) agent.Reply {
	switch {
	case !wire.Decides(event):
		return wire.Remark(event, answer)
	case event == nil || !event.FollowUp && answer.Decision >= policy.Ask:
		return wire.EventReply("PreToolUse", "permissionDecision", `"deny"`, "permissionDecisionReason", wire.Refusal(answer))
	case event.FollowUp && answer.Decision == policy.Allow:
		return wire.EventReply("PermissionRequest", "decision", wire.Object("behavior", `"allow"`))
	case event.FollowUp && answer.Decision == policy.Deny:
		return wire.EventReply("PermissionRequest", "decision", wire.Object("behavior", `"deny"`, "message", wire.Refusal(answer)))
	case event.FollowUp:
		return agent.Reply{}
	default:
		return wire.Remark(event, answer)
	}
}
