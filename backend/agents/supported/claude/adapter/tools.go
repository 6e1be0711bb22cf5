package adapter

import (
	"sayso/backend/action"
	"sayso/backend/agents/kit/wire"
)

var tools = wire.Tools{
	{Names: []string{"Bash", "Monitor"}, Op: action.OpShell, Target: "command"},
	{Names: []string{"Read"}, Op: action.OpRead, Target: "file_path"},
	{Names: []string{"Edit", "MultiEdit"}, Op: action.OpEdit, Target: "file_path", Old: "old_string", New: "new_string", Edits: "edits"},
	{Names: []string{"Write"}, Op: action.OpWrite, Target: "file_path", New: "content"},
	{Names: []string{"Grep"}, Op: action.OpSearch, Target: "path", Pattern: "pattern", Include: "glob"},
	{Names: []string{"Glob", "LS"}, Op: action.OpList, Target: "path", Pattern: "pattern"},
	{Names: []string{"NotebookEdit"}, Op: action.OpEdit, Target: "notebook_path", New: "new_source"},
	{Names: []string{"NotebookRead"}, Op: action.OpRead, Target: "notebook_path"},
	{Names: []string{"LSP"}, Op: action.OpRead, Target: "filePath"},
	{Names: []string{"WebFetch"}, Op: action.OpFetch, Target: "url"},
	{Names: []string{"WebSearch"}, Op: action.OpFetch, Pattern: "query"},
	{Names: []string{"PowerShell"}, Op: action.OpOpaque, Target: "command"},
	{Op: action.OpBookkeeping, Names: []string{
		"Agent", "Task", "Workflow", "Skill", "SlashCommand", "ToolSearch", "AskUserQuestion", "EnterPlanMode", "ExitPlanMode",
		"TodoWrite", "TodoRead", "TaskCreate", "TaskGet", "TaskList", "TaskUpdate", "TaskOutput", "TaskStop", "BashOutput", "KillShell", "KillBash",
		"SendMessage", "ListAgents", "TeamCreate", "TeamDelete", "EnterWorktree", "ExitWorktree", "CronList", "CronDelete", "ScheduleWakeup",
		"StructuredOutput", "ListMcpResourcesTool", "WaitForMcpServers",
	}},
}

func (Adapter) Describe(call *action.Call, raw string) error {
	if wire.DescribeMCP(call, raw) {
		return nil
	}
	input := wire.Split(raw)
	if url := input.Get("ws").Get("url").Str; call.Tool == "Monitor" && url != "" && !input.Has("command") {
		call.Requests = []action.Request{{Op: action.OpFetch, Target: url}}
		return nil
	}
	call.LeavesSandbox = input.Get("dangerouslyDisableSandbox").Bool()
	return tools.Describe(call, input, raw)
}
