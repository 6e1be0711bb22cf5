package analysis

import (
	"cmp"
	"strings"

	"sayso/backend/action"
	"sayso/backend/analysis/destination"
	"sayso/backend/analysis/mcp"
	"sayso/backend/analysis/program"
	"sayso/backend/analysis/workspace"
)

// saysoTools starts the names of the tools that sayso mcp serves.
const saysoTools = "mcp__sayso__"

// addMCP adds the call of an MCP tool, and then all that its arguments say that it does.
func addMCP(analyzer *program.Analyzer, request action.Request, dir string, w *workspace.Workspace) {
	tool := &action.Action{Kind: action.MCP, Span: action.Span{End: len(request.Target)}, Target: request.Target}
	analyzer.Add(tool)
	if strings.HasPrefix(request.Target, saysoTools) {
		tool.Traits = action.AgentTool
		return
	}
	use := mcp.Read(request.Target, request.Detail, destination.Finder{Workspace: w, Dir: dir})
	tool.NotUnderstood = !use.Understood
	if below, inHome := action.Below("~", use.Dir); inHome {
		use.Dir = w.Home() + "/" + below
	}
	if use.Dir != "" {
		dir = workspace.Join(dir, use.Dir)
	}
	known := len(analyzer.Actions())
	for _, inner := range use.Requests {
		addRequest(analyzer, inner, dir, w)
	}
	for _, work := range use.Work {
		analyzer.Work(tool, dir, work)
	}
	// The answer about the tool is the answer about its arguments, unless a rule stops one of them.
	for _, a := range analyzer.Actions()[known:] {
		a.Span, a.Owner = tool.Span, cmp.Or(a.Owner, tool)
		if a.Kind != action.Unknown {
			a.Provenance |= action.Incidental
		}
	}
}
