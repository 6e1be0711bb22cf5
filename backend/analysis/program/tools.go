package program

import (
	"sayso/backend/action"
	"sayso/backend/analysis/shell"
)

// File adds the action of one of an agent's own file tools.
func (a *Analyzer) File(dir string, span action.Span, request action.Request) {
	state := shell.NewState(dir)
	c := &call{Command: &shell.Command{State: state, Scope: shell.Scope{Span: span}}, Analyzer: a, state: state}
	name := request.Target
	if below, inHome := action.Below("~", name); inHome {
		name = a.workspace.Home() + "/" + below
	}
	if name == "" {
		name = "."
	}
	var t touch
	switch request.Op {
	case action.OpList:
		t = touch{kind: action.Read, classes: namesOnly}
	case action.OpSearch:
		t = reading(toolSearch(request))
	case action.OpWrite:
		t = writing(action.Overwrite, shell.Stream{Text: request.New})
	case action.OpEdit:
		t = writing(action.Edit, shell.UnknownStream)
	case action.OpDelete:
		t = removing(action.Delete, wholeTreeIf(c.isDir(name)))
	default:
		t = reading(nil)
	}
	if isStream(name) {
		c.emitFile(name, name, t)
	}
	c.touch(name, t)
}

// toolSearch is the tree of an agent's own search tool. Those search hidden files, but not ignored ones.
func toolSearch(request action.Request) *action.Tree {
	tree := &action.Tree{SkipsIgnored: true, Prints: anyLine([]string{request.Pattern}), ExcludeFlag: "the glob '!%s'"}
	narrowByGlobs(tree, request.Include)
	return tree
}
