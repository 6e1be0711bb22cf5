// Package adapter speaks Cursor's hook protocol. The hook links it.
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
const ID = "cursor"

// SystemDirs hold the administrator's settings.
var SystemDirs = agent.SystemDirs{
	Linux: "/etc/cursor", Darwin: "/Library/Application Support/Cursor", Windows: `C:\ProgramData\Cursor`,
}

// Adapter implements agent.Adapter.
type Adapter struct{}

// Traits has no prompt, since Cursor accepts an ask but does not enforce it.
func (Adapter) Traits() agent.Traits { return agent.Traits{HoldLimit: time.Hour} }

func (a Adapter) Parse(payload []byte, origin agent.Origin) (*agent.Event, error) {
	members, err := wire.Parse(payload)
	if err != nil {
		return nil, err
	}
	event, folders := wire.OpenEnvelope(ID, members, payload), wire.Texts(members.Get("workspace_roots"))
	for i, folder := range folders {
		folders[i] = withoutURLSlash(folder)
	}
	call := &event.Call
	call.Session, call.StartDir = members.Text("conversation_id session_id"), cmp.Or(folders[0], origin.Home)
	call.Dir, call.AgentDirs = wire.Under(call.StartDir, withoutURLSlash(call.Dir)), []string{filepath.Join(origin.Home, ".cursor", "plans")}
	switch name := members.Text("hook_event_name"); name {
	case "preToolUse", "PreToolUse":
		// An MCP call comes again as beforeMCPExecution, which names its server.
		if !strings.HasPrefix(call.Tool, "MCP:") {
			event.Type = agent.ToolCall
		}
	case "beforeMCPExecution":
		event.Type, call.Tool = agent.ToolCall, wire.MCPPrefix+members.Text("mcp_server_name")+"__"+call.Tool
	case "beforeSubmitPrompt":
		event.Type = agent.Prompt
	case "stop":
		event.Type, event.Resumed = agent.TurnEnd, members.Get("loop_count").Int() > 0
		if members.Text("status") == "aborted" {
			event.Type = agent.Interrupt
		}
	case "sessionStart":
		event.Type = agent.SessionStart
	case "sessionEnd":
		event.Type = agent.SessionEnd
	case "postToolUse", "postToolUseFailure":
	default:
		return nil, wire.UnknownEvent(name)
	}
	event, err = wire.Complete(a, event, wire.Embedded(members.Get("tool_input")))
	wire.EnterWorkspace(call, folders)
	return event, err
}

// withoutURLSlash turns /c:/Users, which is how Cursor sends a folder on Windows, into c:/Users.
func withoutURLSlash(folder string) string {
	if strings.HasPrefix(folder, "/") && strings.Index(folder+"/", ":/") == len("/c") {
		return folder[1:]
	}
	return folder
}

// Silence implements wire.StrictHost: Cursor blocks a call when a hook of Claude Code's prints nothing.
func (Adapter) Silence() agent.Reply { return wire.Printed(wire.Object()) }

// Reply always prints, since a hook that fails closed is denied for silence.
func (Adapter) Reply(event *agent.Event, answer agent.Answer) agent.Reply {
	switch {
	case wire.Decides(event) && answer.Decision >= policy.Ask:
		return wire.Printed(wire.Object("permission", `"deny"`, "user_message", wire.Refusal(answer), "agent_message", wire.Refusal(answer)))
	case wire.Decides(event) || event.Type == agent.Ignored:
		// Cursor's own allowlist still applies, so this also stands for no opinion.
		return wire.Printed(wire.Object("permission", `"allow"`))
	case event.Type == agent.Prompt:
		return wire.Printed(wire.Object("continue", "true"))
	case event.Type == agent.TurnEnd && answer.Decision == policy.Deny:
		return wire.Printed(wire.Object("followup_message", wire.Quote(answer.Reason)))
	default:
		return wire.Printed(wire.Object("additional_context", wire.Quote(answer.Context)))
	}
}

// Recognize implements wire.Host.
func (Adapter) Recognize(members wire.Fields, home string) (id string, hookFiles []string) {
	if !members.Has("cursor_version") {
		return "", nil
	}
	return ID, []string{filepath.Join(home, ".cursor", "hooks.json"), filepath.Join(SystemDirs.Here(), "hooks.json")}
}
