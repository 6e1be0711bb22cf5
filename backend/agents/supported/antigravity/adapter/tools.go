package adapter

import (
	"strings"

	"sayso/backend/action"
	"sayso/backend/agents/kit/wire"
)

// Some models have other names for the file tools and their members.
const fileMember = "TargetFile AbsolutePath FilePath file_path path"

var tools = wire.Tools{
	{Names: []string{"run_command"}, Op: action.OpShell, Target: "CommandLine", Dir: "Cwd", PowerShellOnWindows: true},
	{Names: []string{"view_file", "view_file_outline", "read_file"}, Op: action.OpRead, Target: fileMember},
	{Names: []string{"write_to_file", "write_file"}, Op: action.OpWrite, Target: fileMember, New: "CodeContent"},
	{
		Names: []string{"replace_file_content", "multi_replace_file_content", "edit_file"}, Op: action.OpEdit,
		Target: fileMember, Old: "TargetContent", New: "ReplacementContent", Edits: "ReplacementChunks",
	},
	{Names: []string{"list_dir", "find_by_name"}, Op: action.OpList, Target: "DirectoryPath SearchDirectory", Pattern: "Pattern"},
	// Its Query may be literal text, so every line counts as printed.
	{Names: []string{"grep_search"}, Op: action.OpSearch, Target: "SearchPath", Include: "Includes"},
	{Names: []string{"read_url_content"}, Op: action.OpFetch, Target: "Url"},
	{Names: []string{"search_web"}, Op: action.OpFetch, Pattern: "query"},
	{Op: action.OpBookkeeping, Names: []string{
		"manage_task", "command_status", "ask_question", "notify_user", "task_boundary", "list_permissions", "list_resources",
		"invoke_subagent", "define_subagent", "manage_subagents", "send_message",
	}},
}

func (Adapter) Describe(call *action.Call, raw string) error {
	input := wire.Split(raw)
	joined, isMCP := strings.CutPrefix(call.Tool, "mcp_")
	switch {
	case isMCP && wire.DescribeJoinedMCP(call, joined, "_", nil, raw):
	case call.Tool == "call_mcp_tool":
		wire.CallMCP(call, input.Text("ServerName"), input.Text("ToolName"), wire.Embedded(input.Get("Arguments")))
	case call.Tool == "send_command_input" || call.Tool == "manage_task" && input.Has("Input"):
		wire.DescribeTyping(call, input.Text("Input"))
	default:
		return tools.Describe(call, input, raw)
	}
	return nil
}
