package program

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"sayso/backend/action"
	"sayso/backend/analysis/shell"
)

var searchers = []program{
	{
		names: "grep egrep fgrep ggrep zgrep rgrep", style: abbreviates, is: readOnly, do: grep,
		flags: "e,regexp= f,file< r,recursive R,dereference-recursive d,directories= include= exclude= exclude-dir= exclude-from< " +
			"A,after-context= B,before-context= C,context= m,max-count= D,devices= color,colour? label= binary-files= group-separator= " +
			"l,files-with-matches L,files-without-match c,count q,quiet,silent v,invert-match i,ignore-case F,fixed-strings E,extended-regexp P,perl-regexp z,null-data",
	},
	{
		names: "rg", is: readOnly, do: ripgrep,
		flags: "e,regexp= f,file< g,glob= iglob= t,type= T,type-not= type-add= r,replace= A,after-context= B,before-context= C,context= m,max-count= " +
			"d,max-depth= M,max-columns= max-filesize= j,threads= E,encoding= sort= sortr= color= colors= engine= ignore-file< pre= pre-glob= hostname-bin= " +
			"context-separator= path-separator= .,hidden u,unrestricted no-ignore no-ignore-vcs L,follow files passthru,passthrough U,multiline " +
			"l,files-with-matches files-without-match c,count count-matches q,quiet v,invert-match i,ignore-case F,fixed-strings",
	},
	{
		names: "ag ack", is: readOnly, do: ripgrep,
		flags: "G,file-search-regex= ignore= ignore-dir= A,after-context= B,before-context= C,context= m,max-count= depth= pager,pre= " +
			"u,unrestricted U,no-ignore hidden f,follow l,files-with-matches c,count v,invert-match i,ignore-case Q,fixed-strings,literal",
	},
	{names: "find gfind", style: raw, is: readOnly, do: findFiles},
	{names: "fd fdfind", style: raw, is: readOnly, do: fd},
}

// patternsAndFiles splits a search's operands. An unknown pattern is a Hole.
func (c *call) patternsAndFiles() (patterns, files []string) {
	switch {
	case c.has("file"):
		return []string{action.Hole}, c.operands
	case len(c.values("regexp")) > 0:
		return c.values("regexp"), c.operands
	default:
		return []string{c.operand(0)}, c.from(1)
	}
}

// printedLines returns the test of the lines that a search shows, or nil for any.
func (c *call) printedLines(patterns []string, basic bool) func(string) bool {
	if c.has("files-with-matches", "files-without-match", "count", "count-matches", "quiet") {
		return func(string) bool { return false }
	}
	if c.has("invert-match", "passthru", "multiline", "null-data") {
		return nil
	}
	expressions := strings.Split(strings.Join(patterns, "\n"), "\n")
	for i, expression := range expressions {
		switch {
		case c.has("fixed-strings") || c.Argv[0] == "fgrep":
			expressions[i] = regexp.QuoteMeta(expression)
		case basic:
			expressions[i] = fromBasic(expression)
		}
	}
	return anyLine(expressions)
}

// anyLine compiles its expressions only once a denied file is reached. It ignores
// case, and what it cannot compile matches every line: both err towards a deny.
func anyLine(expressions []string) func(string) bool {
	if !action.Known(strings.Join(expressions, "")) {
		return nil
	}
	compile := sync.OnceValues(func() (*regexp.Regexp, error) {
		return regexp.Compile("(?i)" + strings.NewReplacer(`\<`, `\b`, `\>`, `\b`).Replace(strings.Join(expressions, "|")))
	})
	return func(line string) bool {
		compiled, err := compile()
		return err != nil || compiled.MatchString(line)
	}
}

// fromBasic turns a basic regular expression, in which operators need a backslash, into an extended one.
func fromBasic(expression string) string {
	const operators = "|(){}+?"
	var extended strings.Builder
	for i := 0; i < len(expression); i++ {
		switch char := expression[i]; {
		case char == '\\' && i+1 < len(expression):
			if i++; strings.IndexByte(operators, expression[i]) < 0 {
				extended.WriteByte('\\')
			}
		case strings.IndexByte(operators, char) >= 0, char == '*' && i == 0:
			extended.WriteByte('\\')
		}
		extended.WriteByte(expression[i])
	}
	return extended.String()
}

// search adds the reads of a search, and its output where that is a list of files.
func (c *call) search(patterns, files []string, tree *action.Tree, recursive bool) {
	if len(files) == 0 && !c.has("invert-match") {
		c.searchesEnvironment(patterns, tree.Prints)
	}
	t := touch{kind: action.Read, prints: tree.Prints}
	if recursive {
		t.tree = tree
	}
	for _, name := range files {
		if name != "-" {
			c.touch(name, t)
		}
	}
	switch {
	case len(files) == 0 && !c.has("only-matching", "o", "count", "n"):
		c.passSomeLines()
	case c.has("files-with-matches", "files-without-match") && recursive:
		listed := *tree
		listed.Partial = true
		c.printsListing(files, &listed)
	case c.has("files-with-matches", "files-without-match"):
		c.printsListing(files, nil)
	}
}

func grep(c *call) {
	patterns, files := c.patternsAndFiles()
	recursive := c.has("recursive", "dereference-recursive") || c.value("directories") == "recurse" || c.Argv[0] == "rgrep"
	if recursive {
		files = orHere(files)
	}
	if len(c.sh.Processes(c.Stdin.Text)) > 0 && !c.has("invert-match") {
		c.output.Text = c.sh.Identify(shell.Process{Pattern: fromBasic(strings.Join(patterns, `\|`))}) + "\n"
	}
	tree := &action.Tree{
		Include: c.values("include"), Exclude: c.values("exclude", "exclude-dir"), ExcludeFlag: "--exclude=%s", FollowsLinks: c.has("dereference-recursive"),
		Prints: c.printedLines(patterns, !c.has("extended-regexp", "perl-regexp") && c.Argv[0] != "egrep"),
	}
	c.search(patterns, files, tree, recursive)
}

func ripgrep(c *call) {
	if c.has("pre", "hostname-bin") {
		c.isNot(readOnly)
	}
	unrestricted := len(c.values("unrestricted"))
	if c.leaf().name() == "ag" {
		unrestricted *= 2
	}
	tree := &action.Tree{
		SkipsHidden:  !c.has("hidden") && unrestricted < 2 && c.Argv[0] != "ack",
		SkipsIgnored: !c.has("no-ignore", "no-ignore-vcs") && unrestricted == 0 && c.Argv[0] != "ack",
		FollowsLinks: c.has("follow"), Exclude: c.values("ignore", "ignore-dir"), ExcludeFlag: "--glob '!%s'",
	}
	narrowByGlobs(tree, c.values("glob", "iglob"))
	if c.has("files") {
		c.list(orHere(c.operands)...)
		c.printsListing(orHere(c.operands), tree)
		return
	}
	patterns, files := c.patternsAndFiles()
	// With input it searches that, but nobody asks for hidden files in a pipe.
	if c.Stdin.Closed || c.has("hidden", "unrestricted") {
		files = orHere(files)
	}
	if types := c.values("type"); len(types) > 0 && len(tree.Include) == 0 && !slices.ContainsFunc(types, func(name string) bool { return isAmong(name, "all sh config env") }) {
		tree.Exclude = append(tree.Exclude, ".env*")
	}
	tree.Prints = c.printedLines(patterns, false)
	c.search(patterns, files, tree, true)
}

// narrowByGlobs applies ripgrep's globs. A file that one names is searched even if it is hidden or ignored.
func narrowByGlobs(tree *action.Tree, globs []string) {
	for _, glob := range globs {
		if excluded, negated := strings.CutPrefix(glob, "!"); negated {
			tree.Exclude = append(tree.Exclude, excluded)
		} else {
			tree.Include = append(tree.Include, strings.ReplaceAll(glob, action.Hole, "*"))
			tree.SkipsHidden, tree.SkipsIgnored = false, false
		}
	}
}
