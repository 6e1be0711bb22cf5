package files

import (
	"cmp"

	"sayso/backend/action"
	"sayso/backend/analysis/command"
	"sayso/backend/analysis/program"
	"sayso/backend/analysis/word"
)

// Tool follows one of an agent's own file tools.
func Tool(c *program.Call, request action.Request) {
	name := word.Of(cmp.Or(request.Target, "."))
	if below, inHome := action.Below("~", request.Target); inHome {
		name = word.Of(c.Workspace().Home() + "/" + below)
	}
	var access program.Access
	switch request.Op {
	case action.OpList:
		access = program.Access{Kind: action.Read, NamesOnly: true}
	case action.OpSearch:
		access = program.Reading(toolSearch(request))
	case action.OpWrite:
		access = program.Writing(action.Overwrite, command.Text(request.New))
	case action.OpEdit:
		access = program.Writing(action.Edit, command.UnknownStream)
	case action.OpDelete:
		access = program.Removing(action.Delete, program.WholeTreeIf(c.Disk().IsDir(name)))
	default:
		access = program.Reading(nil)
	}
	c.TouchAny(name, access)
}

// toolSearch is the tree of an agent's own search tool. Those search hidden files, but not ignored ones.
func toolSearch(request action.Request) *action.Tree {
	tree := &action.Tree{SkipsIgnored: true, Prints: anyLine([]string{request.Pattern}), ExcludeFlag: "the glob '!%s'"}
	narrowByGlobs(tree, request.Include)
	return tree
}
