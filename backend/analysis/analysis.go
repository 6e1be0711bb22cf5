// Package analysis turns a call into the actions that it will perform. Nothing in the call is run.
package analysis

import (
	"sayso/backend/action"
	"sayso/backend/workspace"
)

// Actions returns what a call will do.
func Actions(call *action.Call, w *workspace.Workspace, _ string) []*action.Action {
	var actions []*action.Action
	for _, request := range call.Requests {
		file := w.Resolve(workspace.Join(call.Dir, request.Target))
		a := &action.Action{Span: action.Span{End: len(request.Target)}, Target: request.Target, Path: file, Named: file, Content: action.Hole}
		switch request.Op {
		case action.OpRead, action.OpList, action.OpSearch:
			a.Kind = action.Read
		case action.OpWrite, action.OpEdit, action.OpDelete:
			a.Kind, a.Change = action.Write, map[action.Op]action.Change{action.OpWrite: action.Overwrite, action.OpEdit: action.Edit, action.OpDelete: action.Delete}[request.Op]
		case action.OpFetch:
			a.Kind = action.Fetch
		case action.OpMCP:
			a.Kind = action.MCP
		case action.OpBookkeeping:
			a.Kind, a.Classes = action.Other, action.Bookkeeping
		case action.OpOther:
			a.Kind = action.Other
		default:
			a.Kind, a.Classes, a.Target = action.Unknown, action.Unreadable, "runs code that Sayso cannot read"
		}
		actions = append(actions, a)
	}
	return actions
}

// Consequence is what is at stake in a call.
type Consequence struct {
	// Text is for the person, as in "pushes 3 commits to main on origin".
	Text string
	// Stakes changes when the commits, scripts or files at risk do.
	Stakes string
}

// Consequences says what the actions would cost.
func Consequences(actions []*action.Action, _ *workspace.Workspace) []Consequence {
	var consequences []Consequence
	for _, a := range actions {
		consequences = append(consequences, Consequence{a.String(), a.String()})
	}
	return consequences
}
