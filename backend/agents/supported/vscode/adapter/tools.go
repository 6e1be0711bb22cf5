package adapter

import (
	"strings"

	"sayso/backend/action"
	"sayso/backend/agents/kit/wire"
)

var tools = wire.Tools{
	// A terminal keeps a folder and a shell that the payload does not name, so its commands earn no allow.
	{Names: []string{"run_in_terminal", "send_to_terminal"}, Op: action.OpShell, Partial: true, Target: "command", PowerShellOnWindows: true},
	{Names: []string{"create_and_run_task"}, Op: action.OpShell, Partial: true, Each: "task", Target: "command", PowerShellOnWindows: true},
	{Names: []string{"read_file"}, Op: action.OpRead, Target: "filePath"},
	{Names: []string{"list_dir"}, Op: action.OpList, Target: "path"},
	{Names: []string{"file_search"}, Op: action.OpList, Pattern: "query"},
	// The query may be literal text, so every line counts as printed.
	{Names: []string{"grep_search"}, Op: action.OpSearch, Include: "includePattern"},
	{Names: []string{"create_file"}, Op: action.OpWrite, Target: "filePath", New: "content"},
	{Names: []string{"create_directory"}, Op: action.OpEdit, Target: "dirPath"},
	{
		Names: []string{"replace_string_in_file", "insert_edit_into_file", "edit_notebook_file"}, Op: action.OpEdit,
		Target: "filePath", Old: "oldString", New: "newString code newCode",
	},
	{
		Names: []string{"multi_replace_string_in_file"}, Op: action.OpEdit,
		Each: "replacements", Target: "filePath", Old: "oldString", New: "newString",
	},
	{Names: []string{"fetch_webpage"}, Op: action.OpFetch, Target: "urls"},
	{Names: []string{"manage_todo_list", "runSubagent", "get_terminal_output", "get_errors", "task_complete"}, Op: action.OpBookkeeping},
}

func (Adapter) Describe(call *action.Call, raw string) error {
	input := wire.Split(raw)
	joined, isMCP := strings.CutPrefix(call.Tool, "mcp_")
	switch {
	case isMCP && wire.DescribeJoinedMCP(call, joined, "_", nil, raw):
		return nil
	case call.Tool == "apply_patch":
		return wire.DescribePatch(call, input.Text("input"))
	default:
		return tools.Describe(call, input, raw)
	}
}
