package program

import (
	"cmp"
	"slices"
	"strings"

	"sayso/backend/action"
)

var archivers = []program{
	{names: "tar gtar bsdtar", style: raw, do: tar},
	{names: "zip", flags: "r,R,recurse-paths m,move P,password= x,exclude i,include", is: plain, do: zip, rows: []row{{when: "-T|unzip-command", do: zip}}},
	{names: "unzip", flags: "d= P= l Z t p c o", do: unzip},
	{names: "7z 7za 7zz 7zr rar", do: sevenZip},
	{names: "zipinfo", is: readOnly},
}

var tarFlags = program{
	style: abbreviates,
	flags: "c,create r,append u,update x,extract,get t,list f,file= C,directory= T,files-from< X,exclude-from< exclude= exclude-vcs exclude-vcs-ignores " +
		"h,dereference O,to-stdout F,info-script,new-volume-script= rsh-command= index-file> g,listed-incremental> I,use-compress-program= to-command= checkpoint-action= remove-files strip-components= transform,xform= owner= group= b=",
}

func tar(c *call) {
	words := c.operands
	// In the old style the first word holds the letters, and their values follow in order.
	if len(words) > 0 && !strings.HasPrefix(words[0], "-") {
		letters, rest := words[0], words[1:]
		words = nil
		for _, letter := range letters {
			if words = append(words, "-"+string(letter)); strings.ContainsRune("fCTXIbFg", letter) && len(rest) > 0 {
				words, rest = append(words, rest[0]), rest[1:]
			}
		}
		words = append(words, rest...)
	}
	c.arguments = parse(&tarFlags, words)
	if commands := c.values("use-compress-program", "to-command", "checkpoint-action", "info-script", "rsh-command"); len(commands) == 0 {
		c.is(plain)
	} else {
		c.script("tar's helper", strings.TrimPrefix(commands[len(commands)-1], "exec="))
	}
	archive := c.value("file")
	if !c.has("create", "append", "update") {
		if c.read(archive); c.has("extract") && !c.has("to-stdout") {
			c.unpack(cmp.Or(c.value("directory"), "."))
		}
		return
	}
	if archive != "-" {
		c.write(action.Overwrite, archive)
	}
	for _, folder := range orHere(c.values("directory")) {
		for _, name := range c.operands {
			tree := &action.Tree{Exclude: c.values("exclude"), FollowsLinks: c.has("dereference"), SkipsIgnored: c.has("exclude-vcs-ignores"), ExcludeFlag: "--exclude=%s"}
			c.pack(inFolder(folder, name), tree, c.has("remove-files"))
		}
	}
}

func (c *call) unpack(folder string) {
	switch c.write(action.Edit, folder); {
	case c.has("recursive-unlink"):
		c.touch(folder, removing(action.Delete, &action.Tree{Partial: true}))
	case c.previousCommand().leaf().name() == "archive" && !c.Stdin.Closed && c.isDir(folder):
		if dir, _ := c.resolve(folder); dir == c.workspace.WorktreeOf(dir) {
			c.touch(folder, removing(action.Discard, &action.Tree{})) // git's archive puts back the committed files
		}
	}
}

func (c *call) pack(name string, tree *action.Tree, removes bool) {
	if c.touch(name, reading(tree)); removes {
		c.touch(name, removing(action.Move, tree))
	}
}

func zip(c *call) {
	names, excluded := c.from(1), []string(nil)
	if at := slices.IndexFunc(c.Argv, func(word string) bool { return word == "-x" || word == "--exclude" }); at > 0 {
		excluded = c.Argv[at+1:]
		names = slices.DeleteFunc(slices.Clone(names), func(name string) bool { return slices.Contains(excluded, name) })
	}
	c.write(action.Edit, c.operand(0))
	for _, name := range names {
		var tree *action.Tree
		if c.has("recurse-paths") {
			tree = &action.Tree{Exclude: excluded, FollowsLinks: !c.has("y"), ExcludeFlag: "-x %s"}
		}
		c.pack(name, tree, c.has("move"))
	}
}

func unzip(c *call) {
	if c.read(c.operand(0)); c.has("l", "Z", "t", "p", "c") {
		c.is(readOnly)
		return
	}
	c.is(plain)
	c.write(action.Edit, cmp.Or(c.value("d"), "."))
}

func sevenZip(c *call) {
	if isAmong(c.operand(0), "a u") {
		for _, name := range orHere(c.from(2)) {
			c.pack(name, &action.Tree{}, slices.Contains(c.Argv, "-sdel"))
		}
	}
}
