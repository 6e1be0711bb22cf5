package profile

import (
	"fmt"
	"slices"
	"strings"

	"sayso/backend/agents/agent"
	"sayso/backend/engine"
)

// otherNames lists what the agents call each common tool, in lower case.
var otherNames = []struct {
	tool  string
	names []string
}{
	{engine.ToolBash, []string{"bash", "shell", "run_shell_command", "run_command", "exec_command"}},
	{engine.ToolRead, []string{"read", "read_file", "read_many_files", "view", "view_file"}},
	{engine.ToolGlob, []string{"glob", "ls", "list", "list_directory", "list_dir", "find_by_name"}},
	{engine.ToolGrep, []string{"grep", "grep_search", "search_file_content"}},
	{engine.ToolEdit, []string{"edit", "multiedit", "replace", "replace_file_content", "apply_patch"}},
	{engine.ToolWrite, []string{"write", "write_file", "write_to_file", "create", "apply_patch"}},
	{engine.ToolWebFetch, []string{"webfetch", "web_fetch", "fetch", "read_url_content"}},
	{engine.ToolWebSearch, []string{"websearch", "web_search", "google_web_search", "search_web"}},
}

// kin are the bookkeeping tools that do one job. A call does not tell that job, so each name brings in the others.
var kin = [][]string{
	{"agent", "task", "invoke_agent", "collaborationspawn_agent", "collaborationwait_agent"},
	{"todowrite", "write_todos", "update_plan", "update_todo"},
	{"askuserquestion", "ask_user", "question", "request_user_input"},
}

// parseTool turns an entry of allowed_tools into the engine's terms.
func parseTool(entry string) ([]string, error) {
	name, argument, narrowed := strings.Cut(entry, "(")
	var tools []string
	for _, other := range otherNames {
		if slices.Contains(other.names, strings.ToLower(name)) {
			tools = append(tools, other.tool)
		}
	}
	for _, names := range kin {
		if slices.Contains(names, strings.ToLower(name)) {
			tools = names
		}
	}
	command, closed := strings.CutSuffix(argument, ")")
	switch {
	case narrowed && closed && slices.Contains(tools, engine.ToolBash):
		command = agent.ClaudeCommandPattern(command)
		if prefix, found := strings.CutSuffix(command, " *"); found {
			return []string{engine.BashTool(prefix), engine.BashTool(command)}, nil
		}
		return []string{engine.BashTool(command)}, nil
	case narrowed:
		return nil, fmt.Errorf("%q: only Bash can be narrowed, as in Bash(git diff *). Use permission_denies for paths and hosts", entry)
	case strings.ContainsAny(entry, " \t"):
		return nil, fmt.Errorf("%q is no tool: put commas between the names", entry)
	case tools != nil:
		return tools, nil
	case strings.HasPrefix(entry, "mcp__") && strings.Count(entry, "__") == 1 && !strings.HasSuffix(entry, "*"):
		return []string{entry + "__*"}, nil
	default:
		return []string{entry}, nil
	}
}
