package adapter

import (
	"github.com/tidwall/gjson"

	"sayso/backend/action"
	"sayso/backend/agents/kit/wire"
)

var tools = wire.Tools{
	{Names: []string{"bash", "Bash"}, Op: action.OpShell, Target: "command"},
	{Names: []string{"powershell"}, Op: action.OpPowerShell, Target: "command"},
	{Names: []string{"write_powershell"}, Op: action.OpPowerShell, Target: "input"},
	{Names: []string{"view", "Read", "show_file"}, Op: action.OpRead, Target: "path"},
	{Names: []string{"edit", "Edit"}, Op: action.OpEdit, Target: "path file_path", Old: "old_str", New: "new_str"},
	{Names: []string{"create", "Write"}, Op: action.OpWrite, Target: "path", New: "file_text"},
	{Names: []string{"glob", "Glob"}, Op: action.OpList, Target: "paths path", Pattern: "pattern"},
	{Names: []string{"grep", "rg", "Grep"}, Op: action.OpSearch, Target: "paths path", Pattern: "pattern", Include: "glob"},
	{Names: []string{"web_fetch", "WebFetch"}, Op: action.OpFetch, Target: "url"},
	{Names: []string{"web_search", "WebSearch"}, Op: action.OpFetch, Pattern: "query"},
	{Names: []string{"str_replace_editor"}, If: "command", Is: []string{"view"}, Op: action.OpRead, Target: "path"},
	{Names: []string{"str_replace_editor"}, If: "command", Is: []string{"create"}, Op: action.OpWrite, Target: "path", New: "file_text"},
	{Names: []string{"str_replace_editor"}, If: "command", Is: []string{"str_replace", "insert"}, Op: action.OpEdit, Target: "path", Old: "old_str", New: "new_str"},

	// Copilot CLI shares these with VS Code's agent. The query of a search may be literal text, so every line counts as printed.
	{Names: []string{"read_file"}, Op: action.OpRead, Target: "filePath"},
	{Names: []string{"grep_search"}, Op: action.OpSearch, Include: "includePattern"},
	{Names: []string{"file_search"}, Op: action.OpList, Pattern: "query"},

	{Op: action.OpBookkeeping, Names: []string{
		"task", "read_agent", "write_agent", "list_agents", "task_complete", "skill", "ask_user", "report_intent", "update_todo", "sql", "exit_plan_mode",
		"read_bash", "list_bash", "stop_bash", "read_powershell", "list_powershell", "stop_powershell", "fetch_copilot_cli_documentation",
		"get_context_remaining", "search_code_subagent", "execution_subagent", "manage_todo_list", "runSubagent",
	}},
}

func (Adapter) Describe(call *action.Call, raw string) error {
	input := wire.Split(raw)
	switch {
	case call.Tool == "apply_patch" || call.Tool == "Edit" && input == nil:
		return wire.DescribePatch(call, gjson.Parse(raw).Str+input.Text("input patch"))
	case call.Tool == "write_bash":
		wire.DescribeTyping(call, input.Text("input"))
	case wire.DescribeJoinedMCP(call, call.Tool, "-", nil, raw):
	default:
		return tools.Describe(call, input, raw)
	}
	return nil
}
