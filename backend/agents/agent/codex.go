package agent

import (
	"path/filepath"
	"strings"
	"time"

	"sayso/backend/action"
	"sayso/backend/policy"
)

type codex struct{}

var codexTools = tools{
	{names: []string{"Bash"}, op: action.OpShell, target: "command", native: true},
	{names: []string{"view_image"}, op: action.OpRead, target: "path"},
	{names: []string{"web_search"}, op: action.OpFetch, pattern: "query"},
	{op: action.OpBookkeeping, names: []string{
		"update_plan", "request_user_input", "get_goal", "create_goal", "update_goal", "tool_search",
		"list_mcp_resources", "list_mcp_resource_templates",
		"spawn_agent", "wait_agent", "send_input", "send_message", "resume_agent", "close_agent", "list_agents",
	}},
}

func (codex) Traits() Traits {
	return Traits{HoldLimit: 24 * time.Hour, OwnSandbox: true, FollowUps: WholeFollowUps}
}

func (c codex) Parse(payload []byte, origin Origin) (*Event, error) {
	members, err := parsePayload(payload)
	if err != nil {
		return nil, err
	}
	event := openEnvelope(Codex, members, payload)
	switch name := members.text("hook_event_name"); name {
	case "PreToolUse":
		event.Type = ToolCall
	case "PermissionRequest":
		// The payload does not say why Codex asks, and an allow would lift its sandbox.
		event.Type, event.FollowUp = ToolCall, true
		event.Call.LeavesSandbox = !strings.HasPrefix(event.Call.Tool, mcpPrefix)
	case "PostToolUse":
		event.Type, event.Output = ToolRan, members.text("tool_response")
	case "UserPromptSubmit":
		if !members.has("agent_id") {
			event.Type = Prompt
		}
	case "Stop":
		event.Type = TurnEnd
	case "Interrupt":
		event.Type = Interrupt
	case "SessionStart":
		event.Type = SessionStart
	case "SessionEnd":
		event.Type = SessionEnd
	case "SubagentStart", "SubagentStop":
	default:
		return nil, unknownEvent(name)
	}
	// The model chooses the payload's cwd, but the hook itself starts in the session's folder.
	if event.Call.StartDir, err = origin.Getwd(); err != nil {
		return event, err
	}
	event.Call.AgentDirs = []string{filepath.Join(origin.Home, ".codex", "memories")}
	return complete(c, event, members.get("tool_input").Raw)
}

func (codex) Describe(call *action.Call, raw string) error {
	input := split(raw)
	switch {
	case describeMCP(call, raw):
	case call.Tool == "apply_patch":
		return describePatch(call, input.text("command"))
	case call.Tool == "write_stdin":
		describeTyping(call, input.text("chars"))
	case strings.HasPrefix(call.Tool, "collaboration"):
		call.Requests = []action.Request{{Op: action.OpBookkeeping, Target: call.Tool}}
	default:
		if call.Tool == "Bash" {
			call.Requests = shellPatchRequests(input.text("command"))
		}
		if call.Requests == nil {
			return codexTools.describe(call, input, raw)
		}
	}
	return nil
}

// Reply prints no member that Codex does not know, since it then runs the call.
func (codex) Reply(event *Event, answer Answer) Reply {
	switch {
	case !decides(event):
		return remark(event, answer)
	case event == nil || !event.FollowUp && answer.Decision >= policy.Ask:
		return specific("PreToolUse", "permissionDecision", `"deny"`, "permissionDecisionReason", refusal(answer))
	case event.FollowUp && answer.Decision == policy.Allow:
		return specific("PermissionRequest", "decision", object("behavior", `"allow"`))
	case event.FollowUp && answer.Decision == policy.Deny:
		return specific("PermissionRequest", "decision", object("behavior", `"deny"`, "message", refusal(answer)))
	case event.FollowUp:
		return Reply{}
	default:
		return remark(event, answer)
	}
}
