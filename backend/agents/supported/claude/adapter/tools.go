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
	{Names: []string{"PowerShell"}, Op: action.OpPowerShell, Target: "command"},
	// These send local files to claude.ai, to the person's devices or to another session.
	{Names: []string{"Artifact"}, Op: action.OpRead, Partial: true, Target: "file_path"},
	{Names: []string{"Artifact"}, Op: action.OpRead, Partial: true, Target: "file_paths"},
	{Names: []string{"Artifact"}, Op: action.OpEdit, Partial: true, Target: "out_dir"},
	{Names: []string{"Projects"}, Op: action.OpRead, Partial: true, Target: "local_path"},
	{Names: []string{"DesignSync"}, Op: action.OpRead, Partial: true, Each: "files", Target: "localPath"},
	{Names: []string{"SendFile", "SendUserFile"}, Op: action.OpRead, Partial: true, Target: "files"},
	{Names: []string{"SendUserMessage", "Brief"}, Op: action.OpRead, Partial: true, Target: "attachments"},
	{Op: action.OpBookkeeping, Names: []string{
		"Agent", "Task", "Workflow", "Skill", "SlashCommand", "ToolSearch", "AskUserQuestion", "EnterPlanMode", "ExitPlanMode",
		"TodoWrite", "TodoRead", "TaskCreate", "TaskGet", "TaskList", "TaskUpdate", "TaskOutput", "TaskStop", "BashOutput", "KillShell", "KillBash",
		"SendMessage", "ListAgents", "TeamCreate", "TeamDelete", "EnterWorktree", "ExitWorktree", "CronList", "CronDelete", "ScheduleWakeup",
		"StructuredOutput", "ListMcpResourcesTool", "WaitForMcpServers", "RefreshMcpTools", "GetTask", "ReadNotifications", "ReportFindings", "ProposeGoal",
	}},
}

// discardWorktree is what ExitWorktree does when it is told to discard changes.
const discardWorktree = `worktree=$(git rev-parse --show-toplevel) branch=$(git branch --show-current)
git worktree remove --force "$worktree" || rm -rf "$worktree"
git branch -D "$branch"`

func (Adapter) Describe(call *action.Call, raw string) error {
	if wire.DescribeMCP(call, raw) {
		return nil
	}
	input := wire.Split(raw)
	switch url := input.Get("ws").Get("url").Str; {
	case call.Tool == "Monitor" && url != "" && !input.Has("command"):
		call.Requests = []action.Request{{Op: action.OpFetch, Target: url}}
	case call.Tool == "ReadMcpResourceTool":
		wire.DescribeResource(call, input.Text("uri"), raw)
	case call.Tool == "ExitWorktree" && input.Text("action") != "keep" && input.Get("discard_changes").Bool():
		call.Requests = []action.Request{{Op: action.OpBookkeeping, Target: call.Tool}, {Op: action.OpShell, Target: discardWorktree}}
	default:
		call.LeavesSandbox = input.Get("dangerouslyDisableSandbox").Bool()
		return tools.Describe(call, input, raw)
	}
	return nil
}
