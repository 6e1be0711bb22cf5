package agent

import (
	"path/filepath"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"sayso/backend/action"
	"sayso/backend/internal/fsys"
	"sayso/backend/policy"
)

// copilot also reads the payloads that Copilot CLI sends to Claude Code's hooks,
// which have Claude Code's names for the envelope and the tools.
type copilot struct{}

var copilotTools = tools{
	{names: []string{"bash", "Bash"}, op: action.OpShell, target: "command"},
	{names: []string{"powershell"}, op: action.OpOpaque, target: "command"},
	{names: []string{"write_powershell"}, op: action.OpOpaque, target: "input"},
	{names: []string{"view", "Read", "show_file"}, op: action.OpRead, target: "path"},
	{names: []string{"edit", "Edit"}, op: action.OpEdit, target: "path file_path", old: "old_str", new: "new_str"},
	{names: []string{"create", "Write"}, op: action.OpWrite, target: "path", new: "file_text"},
	{names: []string{"glob", "Glob"}, op: action.OpList, target: "paths path", pattern: "pattern"},
	{names: []string{"grep", "rg", "Grep"}, op: action.OpSearch, target: "paths path", pattern: "pattern", include: "glob"},
	{names: []string{"web_fetch", "WebFetch"}, op: action.OpFetch, target: "url"},
	{names: []string{"web_search", "WebSearch"}, op: action.OpFetch, pattern: "query"},
	{op: action.OpBookkeeping, names: []string{
		"task", "read_agent", "write_agent", "list_agents", "task_complete", "skill", "ask_user", "report_intent", "update_todo", "sql", "exit_plan_mode",
		"read_bash", "list_bash", "stop_bash", "read_powershell", "list_powershell", "stop_powershell", "fetch_copilot_cli_documentation",
	}},
}

func (copilot) Traits() Traits {
	return Traits{HasPrompt: true, HoldLimit: 24 * time.Hour, Rewrites: true, FollowUps: PartialFollowUps}
}

func (c copilot) Parse(payload []byte, origin Origin) (*Event, error) {
	members, err := parsePayload(payload)
	if err != nil {
		return nil, err
	}
	call := action.Call{Agent: Copilot, Session: members.text("sessionId session_id"), Tool: members.text("toolName tool_name"), Dir: members.text("cwd")}
	call.StartDir, call.AgentDirs = call.Dir, []string{filepath.Join(origin.Home, ".copilot", "session-state")}
	event := &Event{
		Type:       eventInArgs(origin.Args),
		Call:       call,
		FollowUp:   members.text("hookName") == "permissionRequest",
		Output:     members.get("toolResult").Get("textResultForLlm").Str + members.text("error"),
		Failed:     members.has("error"),
		Resumed:    members.get("stop_hook_active").Bool(),
		Prompt:     members.text("prompt"),
		Transcript: members.text("transcriptPath"),
		Payload:    payload,
	}
	input := embedded(members.get("toolArgs toolInput tool_input"))
	server, name, namesServer := strings.Cut(call.Tool, "/")
	switch asGuest := members.text("hook_event_name"); {
	case asGuest != "" && asGuest != "PreToolUse",
		members.has("agentId") && (event.Type == Prompt || event.Type == TurnEnd),
		event.FollowUp && !namesServer && copilotTools.find(call.Tool) == nil:
		event.Type = Ignored
	}
	event, err = complete(c, event, input)
	if namesServer {
		callMCP(&event.Call, server, name, input)
	} else if requests := event.Call.Requests; len(requests) > 0 && requests[0].Op == action.OpMCP {
		describeJoinedMCP(&event.Call, call.Tool, "-", copilotServers(origin.Home, call.Dir), input)
	}
	return event, err
}

// copilotServers lists the MCP servers, since a tool's name does not say where its server's ends.
func copilotServers(home, dir string) []string {
	servers := []string{"github-mcp-server"}
	for _, file := range []string{filepath.Join(home, ".copilot", "mcp-config.json"), filepath.Join(dir, ".mcp.json")} {
		content, _ := fsys.ReadFile(file, maxSettings)
		servers = append(servers, texts(gjson.GetBytes(content, "mcpServers.@keys"))...)
	}
	return servers
}

func (copilot) Describe(call *action.Call, raw string) error {
	input := split(raw)
	switch {
	case call.Tool == "apply_patch" || call.Tool == "Edit" && input == nil:
		return describePatch(call, gjson.Parse(raw).Str+input.text("input patch"))
	case call.Tool == "write_bash":
		describeTyping(call, input.text("input"))
	case describeJoinedMCP(call, call.Tool, "-", nil, raw):
	default:
		return copilotTools.describe(call, input, raw)
	}
	return nil
}

func (copilot) Reply(event *Event, answer Answer) Reply {
	var members fields
	if event != nil {
		members = event.members()
	}
	switch {
	case members.has("hook_event_name"):
		return claude{}.Reply(event, answer)
	case answer == Answer{}:
		return Reply{}
	case event != nil && event.Type == TurnEnd:
		return remark(event, answer)
	case !decides(event) || answer.Decision == policy.NoOpinion:
		return printed(object("additionalContext", quote(answer.Context)))
	case event != nil && event.FollowUp && answer.Decision == policy.Ask:
		return Reply{}
	case event != nil && event.FollowUp:
		return printed(object("behavior", quote(answer.Decision.String()), "message", quote(answer.Reason)))
	default:
		return printed(object(
			"permissionDecision", quote(answer.Decision.String()),
			"permissionDecisionReason", quote(answer.Reason),
			"modifiedArgs", rewritten(event, "toolArgs", answer),
			"additionalContext", quote(answer.Context)))
	}
}
