package adapter

import (
	"strings"

	"sayso/backend/action"
	"sayso/backend/agents/kit/wire"
)

var tools = wire.Tools{
	{Names: []string{"run_shell_command"}, Op: action.OpShell, Target: "command", Dir: "dir_path directory", PowerShellOnWindows: true},
	{Names: []string{"read_file"}, Op: action.OpRead, Target: "file_path absolute_path"},
	{Names: []string{"replace"}, Op: action.OpEdit, Target: "file_path", Old: "old_string", New: "new_string"},
	{Names: []string{"write_file"}, Op: action.OpWrite, Target: "file_path", New: "content"},
	{Names: []string{"glob", "list_directory"}, Op: action.OpList, Target: "dir_path path", Pattern: "pattern"},
	{
		Names: []string{"grep_search", "search_file_content"}, Op: action.OpSearch,
		Target: "dir_path path", Pattern: "pattern", Include: "include_pattern include",
	},
	{Names: []string{"google_web_search"}, Op: action.OpFetch, Pattern: "query"},
	{Op: action.OpBookkeeping, Names: []string{
		"invoke_agent", "complete_task", "activate_skill", "ask_user", "enter_plan_mode", "exit_plan_mode", "write_todos", "update_topic",
		"get_internal_docs", "list_mcp_resources", "list_background_processes", "read_background_output",
		"tracker_add_dependency", "tracker_create_task", "tracker_get_task", "tracker_list_tasks", "tracker_update_task", "tracker_visualize",
	}},
}

func (Adapter) Describe(call *action.Call, raw string) error {
	input := wire.Split(raw)
	joined, isMCP := strings.CutPrefix(call.Tool, "mcp_")
	switch {
	case isMCP && wire.DescribeJoinedMCP(call, joined, "_", nil, raw):
	case call.Tool == "web_fetch":
		call.Requests = fetchesIn(input.Text("url") + " " + input.Text("prompt"))
	case call.Tool == "read_many_files":
		call.Requests = readsOf(call.Dir, wire.Texts(input.Get("include paths")))
	case call.Tool == "read_mcp_resource":
		wire.DescribeResource(call, input.Text("uri"), raw)
	default:
		err := tools.Describe(call, input, raw)
		resolvePaths(call, raw)
		return err
	}
	return nil
}

// fetchesIn finds the URLs in a prompt as Gemini CLI does. With none, the prompt is a search.
func fetchesIn(prompt string) []action.Request {
	var requests []action.Request
	for word := range strings.FieldsSeq(prompt) {
		if strings.Contains(word, "://") {
			requests = append(requests, action.Request{Op: action.OpFetch, Target: word})
		}
	}
	if requests == nil {
		return []action.Request{{Op: action.OpFetch, Detail: strings.TrimSpace(prompt)}}
	}
	return requests
}
