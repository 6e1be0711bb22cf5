package program

import (
	"slices"
	"strings"

	"sayso/backend/action"
)

var fdFlags = program{
	flags: "e,extension= t,type= E,exclude= d,max-depth= min-depth= S,size= changed-within= changed-before= o,owner= j,threads= c,color= " +
		"base-directory= search-path= H,hidden I,no-ignore u,unrestricted g,glob",
}

func fd(c *call) {
	own, argv := c.operands, []string(nil)
	if at := slices.IndexFunc(own, func(word string) bool { return fitsWord(word, "-x|-X|--exec|--exec-batch|-Hx|-ux") }); at >= 0 {
		own, argv = own[:at+1], own[at+1:]
	}
	args := parse(&fdFlags, own)
	if args.has("x", "X", "exec", "exec-batch") && argv == nil {
		c.isNot(readOnly)
	}
	tree := &action.Tree{
		Exclude: args.values("exclude"), SkipsHidden: !args.has("hidden", "unrestricted"), SkipsIgnored: !args.has("no-ignore", "unrestricted"),
		Partial: !isAmong(args.operand(0), ". .*") && args.operand(0) != "",
	}
	for _, extension := range args.values("extension") {
		tree.Include = append(tree.Include, "*."+strings.TrimPrefix(extension, "."))
	}
	if pattern := args.operand(0); tree.Partial && tree.Include == nil && (args.has("glob") || !strings.ContainsAny(pattern, `\^$|([+?*.`)) {
		tree.Include = []string{"*" + findGlob("-iname", pattern) + "*"}
	}
	roots := orHere(slices.Concat(args.from(1), args.values("search-path", "base-directory")))
	c.list(roots...)
	listed := c.listing(roots, tree, isAmong(args.value("type"), "d directory"))
	if c.output.Text = listed + "\n"; len(argv) == 0 {
		return
	}
	if !slices.ContainsFunc(argv, func(word string) bool { return strings.Contains(word, "{") }) {
		argv = append(slices.Clip(argv), "{}")
	}
	c.start(c.inner(replaceIn(argv, "{}", listed)))
}
