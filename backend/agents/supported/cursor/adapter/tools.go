package adapter

import (
	"sayso/backend/action"
	"sayso/backend/agents/kit/wire"
)

// Cursor does not document the members of its file tools.
const fileMember = "file_path path target_file"

var tools = wire.Tools{
	{Names: []string{"Shell"}, Op: action.OpShell, Target: "command", Dir: "working_directory cwd", PowerShellOnWindows: true},
	{Names: []string{"Read"}, Op: action.OpRead, Target: fileMember},
	{Names: []string{"Write"}, Op: action.OpWrite, Target: fileMember, New: "content contents"},
	{Names: []string{"Edit", "StrReplace"}, Op: action.OpEdit, Target: fileMember, Old: "old_string", New: "new_string"},
	{Names: []string{"Delete"}, Op: action.OpDelete, Target: fileMember},
	{Names: []string{"Grep"}, Op: action.OpSearch, Target: fileMember, Pattern: "pattern", Include: "glob"},
	{Names: []string{"Glob", "List"}, Op: action.OpList, Target: "target_directory " + fileMember, Pattern: "glob_pattern pattern"},
	{Names: []string{"WebFetch", "Fetch"}, Op: action.OpFetch, Target: "url"},
	{Names: []string{"WebSearch"}, Op: action.OpFetch, Pattern: "search_term query"},
	// The members of these are known only from others' reports.
	{Names: []string{"WriteShellStdin"}, Op: action.OpShell, Partial: true, Target: "chars"},
	{Names: []string{"EditNotebook"}, Op: action.OpEdit, Partial: true, Target: "target_notebook " + fileMember, Old: "old_string", New: "new_string"},
	{Names: []string{"Task", "TodoWrite", "AskQuestion", "CreatePlan", "SwitchMode", "ReadLints", "Await"}, Op: action.OpBookkeeping},
}

func (Adapter) Describe(call *action.Call, raw string) error {
	if wire.DescribeMCP(call, raw) {
		return nil
	}
	return tools.Describe(call, wire.Split(raw), raw)
}
