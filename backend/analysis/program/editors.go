package program

import (
	"slices"
	"strings"

	"sayso/backend/action"
	"sayso/backend/analysis/inline"
)

// editors are the programs whose small languages can read, write and run.
var editors = []program{
	{names: "sed gsed", flags: "e,expression= f,file< i,in-place? l,line-length= n,quiet,silent", style: abbreviates, is: readOnly, do: sed},
	{names: "awk gawk mawk nawk", flags: "F,field-separator= v,assign= f,file< e,source= i,include= l,load= E,exec< o? p? d?", style: stops, is: readOnly, do: awk},
	{names: "sd", flags: "f,flags= n,max-replacements= p,preview", is: plain, do: func(c *call) { c.write(action.Edit, c.from(2)...) }},
	{names: "dasel mlr crudini xmlstarlet", rows: []row{{when: "-I|L|set|del|inplace", do: editNamedFiles}}},
	{names: "ed ex vi vim nvim nano emacs", flags: "c,cmd= u= S<", do: textEditor},
}

func textEditor(c *call) {
	files := slices.DeleteFunc(slices.Clone(c.operands), func(name string) bool { return strings.HasPrefix(name, "+") })
	c.read(files...)
	c.write(action.Edit, files...)
	for _, command := range slices.Concat(c.values("cmd"), c.operands) {
		if text, runs := strings.CutPrefix(strings.TrimPrefix(strings.TrimLeft(command, "+:"), "silent "), "!"); runs {
			c.script("the editor's command", text)
		}
	}
}

func sed(c *call) {
	scripts, files := c.values("expression"), c.operands
	// BSD's -i takes its suffix, mostly an empty one, as a word of its own.
	if len(c.values("in-place")) > 0 && len(files) > 0 && (files[0] == "" || fitsWord(files[0], ".bak|.orig")) {
		files = files[1:]
	}
	if len(scripts) == 0 && !c.has("file") && len(files) > 0 {
		scripts, files = files[:1], files[1:]
	}
	script := inline.ReadSed(strings.Join(scripts, "\n"))
	if !script.Understood || c.has("file") || len(script.Commands) > 0 {
		c.isNot(readOnly)
	}
	c.read(script.Reads...)
	c.write(action.Overwrite, script.Writes...)
	for _, command := range script.Commands {
		c.script("the sed script", command)
	}
	if len(c.values("in-place")) == 0 {
		c.read(files...)
		c.passSecretsIf(func() bool { return !c.sedMasks(script.Substitutions) })
		return
	}
	for _, name := range files {
		c.touch(name, touch{kind: action.Write, change: action.Edit, content: action.Hole})
	}
}

func awk(c *call) {
	code, files := strings.Join(c.values("source"), "\n"), c.operands
	if code == "" && !c.has("file", "exec") {
		code, files = c.operand(0), c.from(1)
	}
	if c.has("file", "exec", "include", "load", "o", "p", "d") || !inline.AwkOnlyPrints(code) {
		c.isNot(readOnly)
		c.followProgram(&inline.Awk, "the awk program", code, true)
	}
	c.passSecretsIf(func() bool { return inline.AwkShowsInput(code, c.has("field-separator")) })
	for _, name := range files {
		switch {
		case strings.Contains(name, "=") && !c.exists(name):
		case c.value("include") == "inplace":
			c.write(action.Edit, name)
		default:
			c.read(name)
		}
	}
}

// editNamedFiles is for the programs that rewrite those of their operands that are files.
func editNamedFiles(c *call) { c.write(action.Edit, c.namedFiles()...) }

func (c *call) namedFiles() []string {
	return slices.DeleteFunc(slices.Clone(c.operands), func(name string) bool { return !c.exists(name) || c.isDir(name) })
}
