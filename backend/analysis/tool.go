package analysis

import (
	"cmp"
	"strings"

	"sayso/backend/action"
	"sayso/backend/analysis/destination"
	"sayso/backend/analysis/mcp"
	"sayso/backend/analysis/program"
	"sayso/backend/analysis/program/outward"
	"sayso/backend/analysis/web"
	"sayso/backend/analysis/workspace"
)

// saysoTools starts the names of the tools that sayso mcp serves.
const saysoTools = "mcp__sayso__"

// addFetch adds what an agent's own tool for fetching pages does.
func addFetch(analyzer *program.Analyzer, request action.Request, dir string, w *workspace.Workspace) {
	span := spanOf(request)
	file, isFile := strings.CutPrefix(request.Target, "file://")
	if isFile {
		analyzer.Follow(dir, span, fileTool(action.Request{Op: action.OpRead, Target: file}))
	}
	fetch := &action.Action{Kind: action.Fetch, Span: span, Target: request.Target}
	analyzer.Add(fetch)
	if isFile || request.Target == "" {
		return
	}
	result := web.Request{URL: request.Target}.Result(destination.Finder{Workspace: w, Dir: dir})
	for _, contact := range []*action.Contact{&result.Contact, result.Leak} {
		if contact != nil {
			analyzer.Add(&action.Action{Kind: action.Reach, Span: span, Owner: fetch, Contact: contact})
		}
	}
}

// addMCP adds the call of an MCP tool, and then all that its arguments say that it does.
func addMCP(analyzer *program.Analyzer, request action.Request, dir string, w *workspace.Workspace) {
	tool := &action.Action{Kind: action.MCP, Span: spanOf(request), Target: request.Target}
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
		dir = w.System.Join(dir, use.Dir)
	}
	known := len(analyzer.Actions())
	for _, inner := range use.Requests {
		addRequest(analyzer, inner, dir, w)
	}
	for _, work := range use.Work {
		if work.Branch == nil {
			analyzer.Add(&action.Action{Kind: action.Reach, Contact: &work.Contact})
		} else {
			// The rules about branches are rules about commands.
			analyzer.FollowAsCommand(dir, request.Target, func(c *program.Call) { outward.Work(c, work) })
		}
	}
	// The answer about the tool is the answer about its arguments, unless a rule stops one of them.
	for _, a := range analyzer.Actions()[known:] {
		a.Span, a.Owner = tool.Span, cmp.Or(a.Owner, tool)
		if a.Kind != action.Unknown {
			a.Provenance |= action.Incidental
		}
	}
}
