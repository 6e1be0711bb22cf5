package files

import (
	"slices"

	"sayso/backend/action"
	"sayso/backend/analysis/cmdline"
	"sayso/backend/analysis/program"
	"sayso/backend/analysis/word"
)

var fdSyntax = cmdline.Syntax{
	Flags: "e,extension= t,type= E,exclude= d,max-depth= min-depth= S,size= changed-within= changed-before= o,owner= " +
		"j,threads= c,color= base-directory= search-path= H,hidden I,no-ignore u,unrestricted g,glob",
}

func fd(c *program.Call) {
	own, argv := c.Operands, []word.Word(nil)
	if at := word.Index(own, "-x|-X|--exec|--exec-batch|-Hx|-ux"); at >= 0 {
		own, argv = own[:at+1], own[at+1:]
	}
	c.Line = cmdline.Parse(fdSyntax, own)
	if c.Has("x", "X", "exec", "exec-batch") && argv == nil {
		c.Unmark(action.ReadOnly)
	}
	roots := program.OrHere(slices.Concat(c.OperandsFrom(1), c.Values("search-path", "base-directory")))
	c.List(roots...)
	listed := c.Listing(roots, fdTree(c), c.Value("type").Fits("d|directory"))
	if len(argv) == 0 {
		c.Stdout().PrintLine(listed)
		return
	}
	if !word.AnyFits(argv, "*{*") {
		argv = append(slices.Clip(argv), word.Of("{}"))
	}
	c.Start(c.Child(word.ReplaceInEach(argv, "{}", listed)))
}

func fdTree(c *program.Call) *action.Tree {
	pattern := c.Operand(0)
	tree := &action.Tree{
		Exclude:      word.Texts(c.Values("exclude")),
		SkipsHidden:  !c.Has("hidden", "unrestricted"),
		SkipsIgnored: !c.Has("no-ignore", "unrestricted"),
		Partial:      !pattern.IsEmpty() && !pattern.Is(".") && !pattern.Is(".*"),
	}
	for _, extension := range c.Values("extension") {
		tree.Include = append(tree.Include, "*."+extension.TrimPrefix(".").Text())
	}
	if tree.Partial && tree.Include == nil && (c.Has("glob") || !pattern.ContainsAny(`\^$|([+?*.`)) {
		tree.Include = []string{"*" + findGlob("-iname", pattern.Text()) + "*"}
	}
	return tree
}
