package adapter

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"sayso/backend/action"
	"sayso/backend/agents/kit/wire"
)

var tools = wire.Tools{
	{Names: []string{"bash"}, Op: action.OpShell, Target: "command", Dir: "workdir", PowerShellOnWindows: true},
	{Names: []string{"read", "lsp"}, Op: action.OpRead, Target: "filePath"},
	{Names: []string{"edit", "multiedit"}, Op: action.OpEdit, Target: "filePath", Old: "oldString", New: "newString", Edits: "edits"},
	{Names: []string{"write"}, Op: action.OpWrite, Target: "filePath", New: "content"},
	{Names: []string{"glob", "list"}, Op: action.OpList, Target: "path", Pattern: "pattern"},
	{Names: []string{"grep"}, Op: action.OpSearch, Target: "path", Pattern: "pattern", Include: "include"},
	{Names: []string{"webfetch"}, Op: action.OpFetch, Target: "url"},
	{Names: []string{"websearch", "codesearch"}, Op: action.OpFetch, Pattern: "query"},
	{Names: []string{"list_mcp_resources", "list_mcp_resource_templates"}, Op: action.OpBookkeeping},
	{Names: []string{"task", "skill", "question", "todowrite", "todoread", "plan_enter", "plan_exit", "invalid"}, Op: action.OpBookkeeping},
}

func (Adapter) Describe(call *action.Call, raw string) error {
	input := wire.Split(raw)
	switch {
	case call.Tool == "apply_patch" || call.Tool == "patch":
		return wire.DescribePatch(call, input.Text("patchText"))
	case call.Tool == "read_mcp_resource":
		wire.DescribeResource(call, input.Text("uri"), raw)
		return nil
	case tools.Find(call.Tool) == nil && wire.DescribeJoinedMCP(call, call.Tool, "_", nil, raw):
		return nil
	default:
		return tools.Describe(call, input, raw)
	}
}

// nameServer finds the tool's server among those of the session. A tool of a
// plugin has an underscore in its name too, but belongs to none of them.
func nameServer(call *action.Call, list gjson.Result, args string) {
	servers := wire.Texts(list)
	wire.DescribeJoinedMCP(call, call.Tool, "_", servers, args)
	if list.Exists() && !slices.ContainsFunc(servers, func(server string) bool { return strings.HasPrefix(call.Tool, server+"_") }) {
		wire.MarkNotUnderstood(call, args)
	}
}
