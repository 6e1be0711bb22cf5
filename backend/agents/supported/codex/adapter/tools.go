package adapter

import (
	"strings"

	"sayso/backend/action"
	"sayso/backend/agents/kit/wire"
)

var tools = wire.Tools{
	{Names: []string{"Bash"}, Op: action.OpShell, Target: "command", PowerShellOnWindows: true},
	{Names: []string{"view_image"}, Op: action.OpRead, Target: "path"},
	{Names: []string{"web_search"}, Op: action.OpFetch, Pattern: "query"},
	{Op: action.OpBookkeeping, Names: []string{
		"update_plan", "request_user_input", "get_goal", "create_goal", "update_goal", "tool_search",
		"list_mcp_resources", "list_mcp_resource_templates",
		"spawn_agent", "wait_agent", "send_input", "send_message", "resume_agent", "close_agent", "list_agents",
	}},
}

func (Adapter) Describe(call *action.Call, raw string) error {
	input := wire.Split(raw)
	switch {
	case wire.DescribeMCP(call, raw):
	case call.Tool == "apply_patch":
		return wire.DescribePatch(call, input.Text("command"))
	case call.Tool == "read_mcp_resource":
		wire.DescribeResource(call, input.Text("uri"), raw)
	case call.Tool == "write_stdin":
		wire.DescribeTyping(call, input.Text("chars"))
	case strings.HasPrefix(call.Tool, "collaboration"):
		call.Requests = []action.Request{{Op: action.OpBookkeeping, Target: call.Tool}}
	default:
		if call.Tool == "Bash" {
			call.Requests = shellPatchRequests(input.Text("command"))
		}
		if call.Requests == nil {
			return tools.Describe(call, input, raw)
		}
	}
	return nil
}
