package wire

import (
	"net/url"
	"strings"

	"sayso/backend/action"
)

// MCPPrefix starts the name of an MCP tool in a request.
const MCPPrefix = "mcp__"

// CallMCP describes a call of a server's tool.
func CallMCP(call *action.Call, server, name, input string) {
	call.Requests = []action.Request{{Op: action.OpMCP, Target: MCPPrefix + server + "__" + name, Detail: input}}
}

// DescribeMCP describes a tool that is named mcp__SERVER__TOOL, and reports whether it is one.
func DescribeMCP(call *action.Call, input string) bool {
	if !strings.HasPrefix(call.Tool, MCPPrefix) {
		return false
	}
	call.Requests = []action.Request{{Op: action.OpMCP, Target: call.Tool, Detail: input}}
	return true
}

// DescribeJoinedMCP describes a tool whose name joins its server's and its own,
// and reports whether it is one. The longest known server that fits is meant.
// With none, the server's name ends at the first separator.
func DescribeJoinedMCP(call *action.Call, joined, separator string, servers []string, input string) bool {
	server, _, found := strings.Cut(joined, separator)
	for _, known := range servers {
		if len(known) > len(server) && strings.HasPrefix(joined, known+separator) {
			server = known
		}
	}
	if found {
		CallMCP(call, server, joined[len(server)+len(separator):], input)
	}
	return found
}

// DescribeResource describes the reading of an MCP server's resource, which may be a local file.
func DescribeResource(call *action.Call, uri, raw string) {
	if address, err := url.Parse(uri); err == nil && address.Scheme == "file" {
		call.Requests = []action.Request{{Op: action.OpRead, Target: address.Path}}
	}
	MarkNotUnderstood(call, raw)
}
