package agent

import (
	"cmp"
	"path/filepath"
	"strings"
	"time"

	"sayso/backend/action"
	"sayso/backend/policy"
)

type cursor struct{}

// Cursor does not document the members of its file tools.
const cursorFile = "file_path path target_file"

var cursorTools = tools{
	{names: []string{"Shell"}, op: action.OpShell, target: "command", dir: "working_directory cwd", native: true},
	{names: []string{"Read"}, op: action.OpRead, target: cursorFile},
	{names: []string{"Write"}, op: action.OpWrite, target: cursorFile, new: "content contents"},
	{names: []string{"Edit", "StrReplace"}, op: action.OpEdit, target: cursorFile, old: "old_string", new: "new_string"},
	{names: []string{"Delete"}, op: action.OpDelete, target: cursorFile},
	{names: []string{"Grep"}, op: action.OpSearch, target: cursorFile, pattern: "pattern", include: "glob"},
	{names: []string{"Glob", "List"}, op: action.OpList, target: "target_directory " + cursorFile, pattern: "glob_pattern pattern"},
	{names: []string{"WebFetch", "Fetch"}, op: action.OpFetch, target: "url"},
	{names: []string{"WebSearch"}, op: action.OpFetch, pattern: "search_term query"},
	{names: []string{"Task", "TodoWrite", "AskQuestion", "CreatePlan", "SwitchMode", "ReadLints", "Await"}, op: action.OpBookkeeping},
}

// Traits has no prompt, since Cursor accepts an ask but does not enforce it.
func (cursor) Traits() Traits { return Traits{HoldLimit: time.Hour} }

func (c cursor) Parse(payload []byte, origin Origin) (*Event, error) {
	members, err := parsePayload(payload)
	if err != nil {
		return nil, err
	}
	event, folders := openEnvelope(Cursor, members, payload), texts(members.get("workspace_roots"))
	call := &event.Call
	call.Session, call.StartDir = members.text("conversation_id session_id"), cmp.Or(folders[0], origin.Home)
	call.Dir, call.AgentDirs = under(call.StartDir, call.Dir), []string{filepath.Join(origin.Home, ".cursor", "plans")}
	switch name := members.text("hook_event_name"); name {
	case "preToolUse", "PreToolUse":
		// An MCP call comes again as beforeMCPExecution, which names its server.
		if !strings.HasPrefix(call.Tool, "MCP:") {
			event.Type = ToolCall
		}
	case "beforeMCPExecution":
		event.Type, call.Tool = ToolCall, mcpPrefix+members.text("mcp_server_name")+"__"+call.Tool
	case "beforeSubmitPrompt":
		event.Type = Prompt
	case "stop":
		event.Type, event.Resumed = TurnEnd, members.get("loop_count").Int() > 0
		if members.text("status") == "aborted" {
			event.Type = Interrupt
		}
	case "sessionStart":
		event.Type = SessionStart
	case "sessionEnd":
		event.Type = SessionEnd
	case "postToolUse", "postToolUseFailure":
	default:
		return nil, unknownEvent(name)
	}
	event, err = complete(c, event, embedded(members.get("tool_input")))
	enterWorkspace(call, folders)
	return event, err
}

func (cursor) Describe(call *action.Call, raw string) error {
	if describeMCP(call, raw) {
		return nil
	}
	return cursorTools.describe(call, split(raw), raw)
}

// Reply always prints, since a hook that fails closed is denied for silence.
func (cursor) Reply(event *Event, answer Answer) Reply {
	switch {
	case decides(event) && answer.Decision >= policy.Ask:
		return printed(object("permission", `"deny"`, "user_message", refusal(answer), "agent_message", refusal(answer)))
	case decides(event) || event.Type == Ignored:
		// Cursor's own allowlist still applies, so this also stands for no opinion.
		return printed(object("permission", `"allow"`))
	case event.Type == Prompt:
		return printed(object("continue", "true"))
	case event.Type == TurnEnd && answer.Decision == policy.Deny:
		return printed(object("followup_message", quote(answer.Reason)))
	default:
		return printed(object("additional_context", quote(answer.Context)))
	}
}
