package files

import (
	"slices"
	"strings"

	"sayso/backend/action"
	"sayso/backend/analysis/cmdline"
	"sayso/backend/analysis/program"
	"sayso/backend/analysis/word"
	"sayso/backend/text/mask"
)

const grepFlags = "e,regexp= f,file< r,recursive R,dereference-recursive d,directories= include= exclude= exclude-dir= exclude-from< " +
	"A,after-context= B,before-context= C,context= m,max-count= D,devices= color,colour? label= binary-files= group-separator= " +
	"l,files-with-matches L,files-without-match c,count q,quiet,silent v,invert-match i,ignore-case z,null-data " +
	"F,fixed-strings E,extended-regexp P,perl-regexp"

const silverSearcherFlags = "G,file-search-regex= ignore= ignore-dir= A,after-context= B,before-context= C,context= m,max-count= depth= " +
	"pager! u,unrestricted U,no-ignore hidden f,follow l,files-with-matches c,count v,invert-match i,ignore-case Q,fixed-strings,literal"

// Searchers look for lines and for files.
var Searchers = []program.Entry{
	{Names: "grep ggrep zgrep", Flags: grepFlags, Style: cmdline.Abbreviates, Traits: action.ReadOnly, Handler: grep},
	{
		Names: "rg",
		Flags: "e,regexp= f,file< g,glob= iglob= t,type= T,type-not= type-add= r,replace= A,after-context= B,before-context= " +
			"C,context= m,max-count= d,max-depth= M,max-columns= max-filesize= j,threads= E,encoding= sort= sortr= color= " +
			"colors= engine= ignore-file< pre! pre-glob= hostname-bin! context-separator= path-separator= .,hidden " +
			"u,unrestricted no-ignore no-ignore-vcs L,follow files passthru,passthrough U,multiline l,files-with-matches " +
			"files-without-match c,count count-matches q,quiet v,invert-match i,ignore-case F,fixed-strings",
		Traits: action.ReadOnly, Handler: ripgrep,
	},
	{Names: "ag", Flags: silverSearcherFlags, Traits: action.ReadOnly, Handler: silverSearcher},
	{Names: "find gfind", Style: cmdline.Raw, Traits: action.ReadOnly, Handler: findFiles},
	{Names: "fd fdfind", Style: cmdline.Raw, Traits: action.ReadOnly, Handler: fd},
	{Names: "ack", Flags: silverSearcherFlags, Traits: action.ReadOnly, Handler: func(c *program.Call) { searchProject(c, seesAll) }},
	{Names: "egrep", Flags: grepFlags, Style: cmdline.Abbreviates, Traits: action.ReadOnly, Handler: func(c *program.Call) { grepWith(c, "E") }},
	{Names: "fgrep", Flags: grepFlags, Style: cmdline.Abbreviates, Traits: action.ReadOnly, Handler: func(c *program.Call) { grepWith(c, "F") }},
	{Names: "rgrep", Flags: grepFlags, Style: cmdline.Abbreviates, Traits: action.ReadOnly, Handler: func(c *program.Call) { grepWith(c, "r") }},
}

// grepWith follows a program that is grep with one flag given.
func grepWith(c *program.Call, flag string) {
	c.Line = program.Parse(c.Entry(), word.Prepend("-"+flag, c.Argv[1:]))
	grep(c)
}

func grep(c *program.Call) {
	patterns, names := SearchTerms(c)
	recursive := c.Has("recursive", "dereference-recursive") || c.Value("directories").Is("recurse")
	if recursive {
		names = program.OrHere(names)
	}
	if word.Has[word.Processes](c.Stdin.Text) && !c.Has("invert-match") {
		c.Stdout().PrintLine(word.From(word.Processes{Pattern: FromBasic(strings.Join(patterns, `\|`))}))
	}
	tree := &action.Tree{
		Include: word.Texts(c.Values("include")), Exclude: word.Texts(c.Values("exclude", "exclude-dir")), ExcludeFlag: "--exclude=%s",
		FollowsLinks: c.Has("dereference-recursive"), Prints: PrintedLines(c, patterns, !c.Has("extended-regexp", "perl-regexp")),
	}
	search(c, patterns, names, tree, recursive)
}

// How much a search of a project sees, as in ripgrep's -u and -uu.
const (
	seesIgnored = 1
	seesAll     = 2
)

func ripgrep(c *program.Call) { searchProject(c, len(c.Values("unrestricted"))) }

func silverSearcher(c *program.Call) { searchProject(c, seesAll*len(c.Values("unrestricted"))) }

// searchProject follows a search that goes into folders by itself, and skips what a project does not want searched.
func searchProject(c *program.Call, sees int) {
	// Ack runs its --output as Perl, and takes further flags from an --ackrc.
	if c.Has("output", "ackrc") {
		c.Unmark(action.ReadOnly)
	}
	tree := &action.Tree{
		SkipsHidden:  !c.Has("hidden") && sees < seesAll,
		SkipsIgnored: !c.Has("no-ignore", "no-ignore-vcs") && sees < seesIgnored,
		FollowsLinks: c.Has("follow"), Exclude: word.Texts(c.Values("ignore", "ignore-dir")), ExcludeFlag: "--glob '!%s'",
	}
	narrowByGlobs(tree, word.Texts(c.Values("glob", "iglob")))
	if c.Has("files") {
		c.List(program.OrHere(c.Operands)...)
		c.Stdout().PrintListing(program.OrHere(c.Operands), tree)
		return
	}
	patterns, names := SearchTerms(c)
	// With input it searches that, but nobody asks for hidden files in a pipe.
	if c.Stdin.Closed || c.Has("hidden", "unrestricted") {
		names = program.OrHere(names)
	}
	if types := c.Values("type"); len(types) > 0 && len(tree.Include) == 0 && !word.AnyFits(types, "all|sh|config|env") {
		tree.Exclude = append(tree.Exclude, ".env*")
	}
	tree.Prints = PrintedLines(c, patterns, false)
	search(c, patterns, names, tree, true)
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

// search adds the reads of a search, and its output where that is a list of files.
func search(c *program.Call, patterns []string, names []word.Word, tree *action.Tree, recursive bool) {
	onlyCounts := c.Has("quiet", "count", "count-matches", "files-with-matches", "files-without-match")
	for _, name := range names {
		access := program.Access{Kind: action.Read, Prints: tree.Prints}
		if recursive {
			access.Tree = tree
		}
		if access.NamesOnly = onlyCounts && c.Disk().Exists(name) && !c.Disk().IsDir(name); !name.Is("-") {
			c.Touch(name, access)
		}
	}
	switch {
	case onlyCounts:
		c.Stdout().Produce(program.Summary)
	case c.Secrets().IsEmpty():
	case c.Has("o", "only-matching") && !c.Has("replace"):
		filterMatches(c, patterns)
	case c.Has("replace"):
		c.Stdout().Produce(program.Input)
	case c.Has("after-context", "before-context", "context", "1", "2", "3", "4", "5", "6", "7", "8", "9"):
		c.Stdout().Select(nil)
	default:
		c.Stdout().Select(tree.Prints)
	}
	if len(names) == 0 && !onlyCounts && !c.Has("invert-match", "o", "only-matching") {
		searchSettings(c, patterns, tree.Prints)
	}
	switch printsNames := c.Has("files-with-matches", "files-without-match"); {
	case len(names) == 0 && !c.Has("only-matching", "o", "count", "n"):
		c.Stdout().PassSomeLines()
	case printsNames && recursive:
		listed := *tree
		listed.Partial = true
		c.Stdout().PrintListing(names, &listed)
	case printsNames:
		c.Stdout().PrintListing(names, nil)
	}
}

// searchSettings knows "env | grep TOKEN" for a way to print credentials.
func searchSettings(c *program.Call, patterns []string, prints func(line string) bool) {
	if !word.Has[word.Settings](c.Stdin.Text) {
		return
	}
	pattern := strings.Join(patterns, " ")
	terms := strings.FieldsFunc(pattern, func(r rune) bool { return strings.ContainsRune(` |\()^$=.*:"`, r) })
	// A pattern may also be a part of a name, or the name of a service.
	commonCredentials := []string{"TOKEN=", "PASSWORD=", "ANTHROPIC_API_KEY=", "OPENAI_API_KEY=", "AWS_SECRET_ACCESS_KEY=", "STRIPE_SECRET_KEY="}
	if slices.ContainsFunc(terms, mask.IsSecretName) || prints != nil && slices.ContainsFunc(commonCredentials, prints) {
		found := word.Secret{About: "the variables that match " + pattern}.WithLines(word.SampleSetting)
		c.Stdout().Add(word.From(found))
	}
}
