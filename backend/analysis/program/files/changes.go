package files

import (
	"path"
	"slices"

	"sayso/backend/action"
	"sayso/backend/analysis/cmdline"
	"sayso/backend/analysis/command"
	"sayso/backend/analysis/program"
	"sayso/backend/analysis/word"
)

const copyFlags = "r,R,recursive a,archive t,target-directory= T,no-target-directory n,no-clobber S,suffix= f,force "

// Changers change files. Those that do nothing else are plain.
var Changers = []program.Entry{
	{
		Names: "rm grm srm", Flags: "r,R,recursive f,force d,dir v,verbose", Style: cmdline.Abbreviates,
		Traits: action.Plain, Operands: program.Deleted, Output: program.NoOutput,
	},
	{Names: "rimraf del-cli premove", Traits: action.Plain, Operands: program.DeletedTrees},
	{Names: "unlink", Traits: action.Plain, Operands: program.Deleted, Output: program.NoOutput},
	{Names: "trash trash-put trash-cli rip", Traits: action.Plain, Operands: program.Trashed},
	{
		Names: "shred gshred wipe", Flags: "n,iterations= s,size= random-source= r,recursive",
		Style: cmdline.Abbreviates, Traits: action.Plain, Operands: program.Deleted, Output: program.NoOutput,
	},
	{Names: "mkdir mkdirp", Flags: "m,mode= p,parents", Style: cmdline.Abbreviates, Traits: action.Plain, Handler: makeFolders},
	{Names: "rmdir", Traits: action.Plain, Handler: touchNames},
	{Names: "touch mkfifo", Flags: "d,date= r,reference= t= m", Traits: action.Plain, Handler: touchFiles},
	{Names: "mktemp", Flags: "d,directory p,tmpdir? t u,dry-run suffix=", Traits: action.ReadOnly, Handler: makeTemp},
	{
		Names: "cp gcp", Flags: copyFlags + "L,dereference s,symbolic-link parents",
		Style: cmdline.Abbreviates, Traits: action.Plain, Handler: copyFiles,
	},
	{
		Names: "install", Flags: copyFlags + "m,mode= o,owner= g,group= d,directory strip-program=",
		Style: cmdline.Abbreviates, Traits: action.Plain, Handler: install,
	},
	{Names: "mv gmv", Flags: copyFlags, Style: cmdline.Abbreviates, Traits: action.Plain, Handler: Move},
	{
		Names: "ln gln link",
		Flags: "s,symbolic f,force n,no-dereference r,relative t,target-directory= T,no-target-directory S,suffix=",
		Style: cmdline.Abbreviates, Traits: action.Plain, Handler: link,
	},
	{Names: "tee sponge", Flags: "a,append", Style: cmdline.Abbreviates, Traits: action.Plain, Handler: tee},
	{Names: "truncate gtruncate", Flags: "s,size= r,reference=", Style: cmdline.Abbreviates, Traits: action.Plain, Handler: truncate},
	{Names: "fallocate", Flags: "l,length= o,offset=", Traits: action.Plain, Operands: program.Edited},
	{Names: "dd gdd", Style: cmdline.Raw, Traits: action.Plain, Handler: dd},
	{
		Names: "chmod chown chgrp chattr chflags setfacl", Flags: "R,recursive reference=",
		Style: cmdline.Abbreviates, Traits: action.Plain, Handler: changeMode,
	},
	{
		Names: "split csplit", Flags: "a,suffix-length= b,bytes= l,lines= n,number= f,prefix= filter=",
		Handler: func(c *program.Call) { c.Read(c.Operand(0)) },
	},
	{
		Names:  "patch",
		Flags:  "i,input< o,output> d,directory,chdir= p,strip= r,reject-file> F,fuzz= z,suffix=",
		Traits: action.Plain, Handler: patch,
	},
	{Names: "trash-empty", Handler: emptyTrash},
	{Names: "gio", Rows: []program.Row{{When: "remove|trash", Operands: program.Trashed, Skip: 1}}},
	{Names: "ffmpeg magick convert sox", Style: cmdline.Raw, Handler: convertMedia},
	{
		Names: "mogrify", Flags: "path= format=", Style: cmdline.OneDash,
		Rows: []program.Row{{When: "!-path|format", Operands: program.OverwrittenIfFiles}},
	},
	{Names: "fdupes jdupes", Flags: "d,delete", Rows: []program.Row{{When: "--delete", Operands: program.Emptied}}},
	{Names: "rename prename", Operands: program.EditedIfFiles},
	{Names: "dos2unix unix2dos", Traits: action.Plain, Operands: program.Edited},
}

// touchNames follows a program that leaves the content of its operands alone.
func touchNames(c *program.Call) {
	for _, name := range c.Operands {
		c.Touch(name, program.Naming())
	}
}

func makeFolders(c *program.Call) {
	for _, name := range c.Operands {
		if !c.Disk().IsDir(name) {
			c.Touch(name, program.Naming())
			c.Plan().NoteFolder(name)
		}
	}
	c.Stdout().Produce(program.NoOutput)
	mayFail := func(name word.Word) bool { return c.Disk().Place(name) == 0 }
	if c.Has("parents") && !slices.ContainsFunc(c.Operands, mayFail) {
		c.CannotFail()
	}
}

func touchFiles(c *program.Call) {
	touchNames(c)
	for _, name := range c.Operands {
		c.Plan().NoteContent(name, command.Stream{}, true)
	}
	c.Stdout().Produce(program.NoOutput)
}

func makeTemp(c *program.Call) {
	template, folder := c.Operand(0), c.Value("tmpdir")
	if c.Has("p") && folder.IsEmpty() && len(c.Operands) > 0 && !template.Contains("XXX") {
		folder, template = template, c.Operand(1)
	}
	if folder.IsEmpty() && (template.IsEmpty() || c.Has("t", "tmpdir")) {
		folder = c.Env().Get("TMPDIR")
	}
	name := word.Concat(c.Plan().TempName(template), c.Value("suffix"))
	if !folder.IsEmpty() {
		name = word.Concat(folder.Append("/"), name)
	}
	if !c.Disk().Place(name).Has(action.InTemp) {
		c.Touch(name, program.Naming())
	}
	c.Stdout().PrintLine(name)
	file, known := c.Disk().Resolve(name)
	if parent := path.Dir(file); known && (c.Disk().IsDir(word.Of(parent)) || parent == c.Workspace().TempDirs()[0]) || c.Machine() != nil {
		c.CannotFail()
	} else {
		// Where its folder is missing mktemp prints nothing, and "$dir/" becomes "/".
		c.Stdout().SetOnFailure(command.Stream{})
	}
	if c.Has("directory") && !c.Has("dry-run") {
		c.Plan().NoteFolder(name)
	}
}

func tee(c *program.Call) {
	change := action.Overwrite
	if c.Has("append") {
		change = action.Edit
	}
	for _, name := range c.Operands {
		c.Touch(name, program.Writing(change, c.Stdin))
		c.Plan().NoteContent(name, c.Stdin, c.Has("append"))
		if name.Fits("/dev/stderr|/dev/tty|/dev/fd/2") {
			c.Show(c.Stdin.Text)
		}
	}
	if !c.Stdin.Closed {
		c.Stdout().Set(c.Stdin)
	}
}

func truncate(c *program.Call) {
	for _, name := range c.Operands {
		if c.Value("size").HasPrefix("+") {
			c.Write(action.Edit, name)
		} else {
			c.Touch(name, program.Writing(action.Overwrite, command.Stream{}))
		}
	}
}

func dd(c *program.Call) {
	content := command.UnknownStream
	for _, operand := range c.Operands {
		if source, found := operand.CutPrefix("if="); found {
			c.Read(source)
			if program.IsDevice(source) {
				content = command.Stream{}
			}
		}
	}
	for _, operand := range c.Operands {
		if target, found := operand.CutPrefix("of="); found {
			c.Touch(target, program.Writing(action.Overwrite, content))
		}
	}
}

func changeMode(c *program.Call) {
	// A mode such as -x reads as a flag, and then the first operand is a file.
	names := c.Operands
	if !c.Has("reference") && !c.Disk().Exists(c.Operand(0)) && !c.Operand(0).HasPrefix("/") && len(names) > 1 {
		names = names[1:]
	}
	for _, name := range names {
		tree := program.WholeTreeIf(c.Has("recursive"))
		c.Touch(name, program.Access{Kind: action.Write, Change: action.Chmod, Tree: tree, NamesOnly: tree == nil && !name.IsListed()})
	}
	c.Stdout().Produce(program.NoOutput)
}

func patch(c *program.Call) { c.Write(action.Edit, c.Operand(0).Or(word.Of("."))) }

func emptyTrash(c *program.Call) {
	c.Remove(word.Of(c.Workspace().Home()+"/.local/share/Trash"), &action.Tree{})
}

// convertMedia follows the programs whose last argument is their output.
func convertMedia(c *program.Call) {
	c.ReadNamedFiles()
	isInput := c.Operand(len(c.Operands) - 2).Is("-i")
	if c.Disk().Exists(c.LastOperand()) && !isInput && !c.Operand(0).Fits("identify|-n") {
		c.Write(action.Overwrite, c.LastOperand())
	}
}
