package program

import (
	"cmp"
	"fmt"
	"path"
	"strings"

	"sayso/backend/action"
	"sayso/backend/analysis/shell"
)

const copyFlags = "r,R,recursive a,archive t,target-directory= T,no-target-directory n,no-clobber S,suffix= f,force "

// fileTools change files. Those that do nothing else are plain.
var fileTools = []program{
	{names: "rm grm srm", flags: "r,R,recursive f,force d,dir v,verbose", style: abbreviates, is: plain, do: remove},
	{names: "rimraf del-cli premove", is: plain, do: removeRecursively},
	{names: "unlink", is: plain, do: remove},
	{names: "trash trash-put trash-cli rip", is: plain, do: trash},
	{names: "shred gshred wipe", flags: "n,iterations= s,size= random-source= r,recursive", style: abbreviates, is: plain, do: remove},
	{names: "mkdir mkdirp", flags: "m,mode= p,parents", style: abbreviates, is: plain, do: makeFolders},
	{names: "rmdir", is: plain, do: func(c *call) { c.touchNames(action.Edit) }},
	{names: "touch mkfifo", flags: "d,date= r,reference= t= m", is: plain, do: touchFiles},
	{names: "mktemp", flags: "d,directory p,tmpdir? t u,dry-run suffix=", is: readOnly, do: makeTemp},
	{names: "cp gcp", flags: copyFlags + "L,dereference s,symbolic-link parents", style: abbreviates, is: plain, do: copyFiles},
	{names: "install", flags: copyFlags + "m,mode= o,owner= g,group= d,directory strip-program=", style: abbreviates, is: plain, do: install},
	{names: "mv gmv", flags: copyFlags, style: abbreviates, is: plain, do: move},
	{names: "ln gln link", flags: "s,symbolic f,force n,no-dereference r,relative t,target-directory= T,no-target-directory S,suffix=", style: abbreviates, is: plain, do: link},
	{names: "tee sponge", flags: "a,append", style: abbreviates, is: plain, do: tee},
	{names: "truncate gtruncate", flags: "s,size= r,reference=", style: abbreviates, is: plain, do: truncate},
	{names: "fallocate", flags: "l,length= o,offset=", is: plain, do: func(c *call) { c.write(action.Edit, c.operands...) }},
	{names: "dd gdd", style: raw, is: plain, do: dd},
	{names: "chmod chown chgrp chattr chflags setfacl", flags: "R,recursive reference=", style: abbreviates, is: plain, do: changeMode},
	{names: "split csplit", flags: "a,suffix-length= b,bytes= l,lines= n,number= f,prefix= filter=", do: func(c *call) { c.read(c.operand(0)) }},
	{names: "patch", flags: "i,input< o,output> d,directory,chdir= p,strip= r,reject-file> F,fuzz= z,suffix=", is: plain, do: func(c *call) { c.write(action.Edit, cmp.Or(c.operand(0), ".")) }},
	{names: "trash-empty", do: func(c *call) { c.remove(c.workspace.Home()+"/.local/share/Trash", &action.Tree{}) }},
	{names: "gio", rows: []row{{when: "remove|trash", do: func(c *call) { c.start(c.owned(append([]string{"trash"}, c.from(1)...))) }}}},
	{names: "ffmpeg magick convert sox", style: raw, do: convertMedia},
	{names: "mogrify", style: oneDash, flags: "path= format=", rows: []row{{when: "!-path|format", do: overwriteNamedFiles}}},
	{names: "fdupes jdupes", flags: "d,delete", rows: []row{{when: "--delete", do: emptyOperands}}},
	{names: "rename prename", do: editNamedFiles},
	{names: "dos2unix unix2dos", is: plain, do: func(c *call) { c.write(action.Edit, c.operands...) }},
}

func remove(c *call) {
	for _, name := range c.operands {
		c.remove(name, wholeTreeIf(c.has("recursive")))
	}
	c.output = shell.Stream{}
}

func removeRecursively(c *call) {
	for _, name := range c.operands {
		c.remove(name, &action.Tree{})
	}
}

func trash(c *call) {
	for _, name := range c.operands {
		c.touch(name, removing(action.Move, &action.Tree{}))
	}
}

// touchNames adds a change that leaves the content of the operands alone.
func (c *call) touchNames(change action.Change) {
	for _, name := range c.operands {
		c.touch(name, touch{kind: action.Write, change: change, classes: namesOnly})
	}
}

func makeFolders(c *call) {
	for _, name := range c.operands {
		if !c.isDir(name) {
			c.touch(name, touch{kind: action.Write, change: action.Edit, classes: namesOnly})
			c.plan(shell.MadeFolder, name, "")
		}
	}
	c.output, c.certain = shell.Stream{}, c.has("parents") && c.areWritable(c.operands)
}

// areWritable reports whether the names lie where making them is taken not to fail.
func (c *call) areWritable(names []string) bool {
	for _, name := range names {
		if file, known := c.resolve(name); !known || c.workspace.Place(file) == 0 || c.sh.IsDir(c.state, file) == action.No {
			return false
		}
	}
	return true
}

func touchFiles(c *call) {
	c.touchNames(action.Edit)
	for _, name := range c.operands {
		if file, known := c.resolve(name); known {
			c.state = c.sh.Write(c.state, file, shell.Stream{}, true)
		}
	}
	c.output = shell.Stream{}
}

// tempName stands for a random name, and differs from the others of the call.
func (c *call) tempName(template string) string {
	c.temps++
	return fmt.Sprint(cmp.Or(template, "tmp.XXXXXX"), c.temps)
}

func makeTemp(c *call) {
	template, folder := c.operand(0), c.value("tmpdir")
	if c.has("p") && folder == "" && len(c.operands) > 0 && !strings.Contains(template, "XXX") {
		folder, template = template, c.operand(1)
	}
	if folder == "" && (template == "" || c.has("t", "tmpdir")) {
		folder = c.sh.Value(c.state, "TMPDIR")
	}
	name := c.tempName(template) + c.value("suffix")
	if folder != "" {
		name = folder + "/" + name
	}
	file, known := c.resolve(name)
	if !known || !c.workspace.Place(file).Has(action.InTemp) {
		c.touch(name, touch{kind: action.Write, change: action.Edit, classes: namesOnly})
	}
	// Where its folder is missing mktemp prints nothing, and "$dir/" becomes "/".
	if known && (c.isDir(path.Dir(file)) || path.Dir(file) == c.workspace.TempDirs()[0]) || c.Machine != nil {
		c.prints(name)
	} else {
		c.output.Text, c.failedOutput = name+"\n", &shell.Stream{}
	}
	if c.has("directory") && !c.has("dry-run") {
		c.plan(shell.MadeFolder, name, "")
	}
}

func tee(c *call) {
	content, change := c.Stdin, action.Overwrite
	if c.has("append") {
		change = action.Edit
	}
	for _, name := range c.operands {
		c.touch(name, writing(change, content))
		if file, known := c.resolve(name); known && !isStream(name) {
			c.state = c.sh.Write(c.state, file, content, change == action.Edit)
		}
	}
	if !content.Closed {
		c.output = content
	}
}

func truncate(c *call) {
	for _, name := range c.operands {
		if strings.HasPrefix(c.value("size"), "+") {
			c.write(action.Edit, name)
		} else {
			c.touch(name, writing(action.Overwrite, shell.Stream{}))
		}
	}
}

func dd(c *call) {
	content := shell.UnknownStream
	for _, operand := range c.operands {
		if source, found := strings.CutPrefix(operand, "if="); found {
			if c.read(source); isStream(source) {
				content = shell.Stream{}
			}
		}
	}
	for _, operand := range c.operands {
		if target, found := strings.CutPrefix(operand, "of="); found {
			c.touch(target, writing(action.Overwrite, content))
		}
	}
}

func changeMode(c *call) {
	// A mode such as -x reads as a flag, and then the first operand is a file.
	files := c.operands
	if !c.has("reference") && !c.exists(c.operand(0)) && !strings.HasPrefix(c.operand(0), "/") && len(files) > 1 {
		files = files[1:]
	}
	for _, name := range files {
		t := touch{kind: action.Write, change: action.Chmod, tree: wholeTreeIf(c.has("recursive"))}
		if _, _, listed := c.sh.Listed(name); t.tree == nil && !listed {
			t.classes = namesOnly
		}
		c.touch(name, t)
	}
	c.output = shell.Stream{}
}

// emptyOperands is the do of a program that clears the folders that it is given.
func emptyOperands(c *call) { c.empty(c.operands) }

func (c *call) empty(folders []string) {
	for _, name := range folders {
		if c.isDir(name) {
			c.touch(name+"/", removing(action.Delete, &action.Tree{}))
		}
	}
}

// convertMedia is for the programs whose last argument is their output.
func convertMedia(c *call) {
	c.readsNamedFiles()
	if last := c.operand(len(c.operands) - 1); c.exists(last) && c.operand(len(c.operands)-2) != "-i" && !isAmong(c.operand(0), "identify -n") {
		c.write(action.Overwrite, last)
	}
}

func overwriteNamedFiles(c *call) { c.write(action.Overwrite, c.namedFiles()...) }
