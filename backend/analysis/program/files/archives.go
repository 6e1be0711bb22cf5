package files

import (
	"slices"
	"strings"

	"sayso/backend/action"
	"sayso/backend/analysis/cmdline"
	"sayso/backend/analysis/command"
	"sayso/backend/analysis/program"
	"sayso/backend/analysis/word"
)

// Archivers pack and unpack many files.
var Archivers = []program.Entry{
	{Names: "tar gtar bsdtar", Style: cmdline.Raw, Handler: tar},
	{
		Names: "zip", Flags: "r,R,recurse-paths m,move P,password= x,exclude i,include",
		Traits: action.Plain, Handler: zip,
		Rows: []program.Row{{When: "-T|unzip-command", Handler: zip}},
	},
	{Names: "unzip", Flags: "d= P= l Z t p c o", Handler: unzip},
	{Names: "7z 7za 7zz 7zr rar", Handler: sevenZip},
	{Names: "zipinfo", Traits: action.ReadOnly},
}

var tarSyntax = cmdline.Syntax{
	Style: cmdline.Abbreviates,
	Flags: "c,create r,append u,update x,extract,get t,list f,file= C,directory= T,files-from< X,exclude-from< exclude= " +
		"exclude-vcs exclude-vcs-ignores h,dereference O,to-stdout F,info-script,new-volume-script= rsh-command= index-file> " +
		"g,listed-incremental> I,use-compress-program= to-command= checkpoint-action= remove-files strip-components= " +
		"transform,xform= owner= group= b=",
}

func tar(c *program.Call) {
	c.Line = cmdline.Parse(tarSyntax, withDashes(c.Operands))
	if helpers := c.Values("use-compress-program", "to-command", "checkpoint-action", "info-script", "rsh-command"); len(helpers) == 0 {
		c.MarkAs(action.Plain)
	} else {
		c.Scripts().Run("tar's helper", helpers[len(helpers)-1].TrimPrefix("exec="))
	}
	archive := c.Value("file")
	if !c.Has("create", "append", "update") {
		c.Read(archive)
		if c.Has("extract") && !c.Has("to-stdout") {
			unpack(c, c.Value("directory").Or(word.Of(".")))
		}
		return
	}
	if !archive.Is("-") {
		c.Write(action.Overwrite, archive)
	}
	tree := &action.Tree{
		Exclude: word.Texts(c.Values("exclude")), ExcludeFlag: "--exclude=%s",
		FollowsLinks: c.Has("dereference"), SkipsIgnored: c.Has("exclude-vcs-ignores"),
	}
	for _, folder := range program.OrHere(c.Values("directory")) {
		for _, name := range c.Operands {
			pack(c, program.InFolder(folder, name), tree, c.Has("remove-files"))
		}
	}
}

// withDashes respells tar's old style, in which the first word holds the letters and their values follow in order.
func withDashes(args []word.Word) []word.Word {
	if len(args) == 0 || args[0].HasPrefix("-") {
		return args
	}
	var flags []word.Word
	letters, rest := args[0].Text(), args[1:]
	for _, letter := range letters {
		flags = append(flags, word.Of("-"+string(letter)))
		if strings.ContainsRune("fCTXIbFg", letter) && len(rest) > 0 {
			flags, rest = append(flags, rest[0]), rest[1:]
		}
	}
	return append(flags, rest...)
}

func unpack(c *program.Call, folder word.Word) {
	c.Write(action.Edit, folder)
	switch dir, _ := c.Disk().Resolve(folder); {
	case c.Has("recursive-unlink"):
		c.Touch(folder, program.Removing(action.Delete, &action.Tree{Partial: true}))
	case c.Stdin.Holds(command.CommittedFiles) && c.Disk().IsDir(folder) && dir == c.Workspace().WorktreeOf(dir):
		c.Touch(folder, program.Removing(action.Discard, &action.Tree{}))
	}
}

func pack(c *program.Call, name word.Word, tree *action.Tree, removes bool) {
	c.Touch(name, program.Reading(tree))
	if removes {
		c.Touch(name, program.Removing(action.Move, tree))
	}
}

func zip(c *program.Call) {
	var excluded []string
	if at := word.Index(c.Argv, "-x|--exclude"); at > 0 {
		excluded = word.Texts(c.Argv[at+1:])
	}
	var tree *action.Tree
	if c.Has("recurse-paths") {
		tree = &action.Tree{Exclude: excluded, FollowsLinks: !c.Has("y"), ExcludeFlag: "-x %s"}
	}
	c.Write(action.Edit, c.Operand(0))
	for _, name := range c.OperandsFrom(1) {
		if !slices.Contains(excluded, name.Text()) {
			pack(c, name, tree, c.Has("move"))
		}
	}
}

func unzip(c *program.Call) {
	c.Read(c.Operand(0))
	if c.Has("l", "Z", "t", "p", "c") {
		c.MarkAs(action.ReadOnly)
		return
	}
	c.MarkAs(action.Plain)
	c.Write(action.Edit, c.Value("d").Or(word.Of(".")))
}

func sevenZip(c *program.Call) {
	if c.Operand(0).Fits("a|u") {
		for _, name := range program.OrHere(c.OperandsFrom(2)) {
			pack(c, name, &action.Tree{}, word.AnyFits(c.Argv, "-sdel"))
		}
	}
}
