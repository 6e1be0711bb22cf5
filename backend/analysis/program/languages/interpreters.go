// Package languages knows the programs that run code in a language other than the shell's.
package languages

import (
	"path"
	"strings"

	"sayso/backend/action"
	"sayso/backend/analysis/cmdline"
	"sayso/backend/analysis/inline"
	"sayso/backend/analysis/program"
	"sayso/backend/analysis/program/outward"
	"sayso/backend/analysis/word"
)

// Interpreters run a script, or code that the command spells out.
var Interpreters = []program.Entry{
	{Names: "python pypy py", Flags: "c= m= W= X= V,version", Style: cmdline.Raw, Handler: python},
	{Names: "perl", Flags: "e= E= i? I= M? m? l 0 F? x? n p c v,version", Style: cmdline.FlagsFirst, Handler: perl},
	{Names: "ruby", Flags: "e= i? I= r= C,chdir= E= F? x? n p c v,version", Style: cmdline.FlagsFirst, Handler: ruby},
	{Names: "Rscript R", Flags: "e=", Style: cmdline.FlagsFirst, Handler: func(c *program.Call) { evaluate(c, &inline.R) }},
	{Names: "lua luajit", Flags: "e= l=", Style: cmdline.FlagsFirst, Handler: func(c *program.Call) { evaluate(c, &inline.Lua) }},
	{Names: "php", Flags: "r= d= f< l,syntax-check", Style: cmdline.FlagsFirst, Handler: php},
}

func python(c *program.Call) {
	// Both -c and -m end python's own flags.
	for i, arg := range c.Operands {
		letters, isFlag := strings.CutPrefix(arg.Text(), "-")
		at := strings.IndexAny(letters, "cm")
		isOtherFlag := isFlag && letters != "" && (at < 0 || strings.ContainsAny(letters[:at], "-WX"))
		switch {
		case arg.Fits("-V|--version"):
			c.MarkAs(action.ReadOnly)
		case isOtherFlag, c.Operand(i - 1).Fits("-W|-X"):
			continue
		case !isFlag || letters == "":
			Interpret(c, &inline.Python, c.OperandsFrom(i))
		default:
			rest := c.OperandsFrom(i + 1)
			if attached := arg.From(len("-") + at + 1); !attached.IsEmpty() {
				rest = append([]word.Word{attached}, rest...)
			}
			pythonCodeOrModule(c, letters[at], rest)
		}
		return
	}
	Interpret(c, &inline.Python, nil)
}

func pythonCodeOrModule(c *program.Call, option byte, rest []word.Word) {
	switch {
	case len(rest) == 0:
	case option == 'c':
		RunCode(c, &inline.Python, rest[0], rest[1:]...)
		c.ReadNamedFiles()
	default:
		c.MarkAs(action.Wrapper)
		c.Start(c.OwnedChild(rest))
	}
}

// Interpret follows the script that the first of args names, or else the code on standard input.
func Interpret(c *program.Call, language *inline.Language, args []word.Word) {
	if len(args) == 0 || args[0].Fits("-|/dev/stdin") {
		if code, _ := c.Input(); !c.Stdin.Closed {
			RunCode(c, language, code, args[min(1, len(args)):]...)
		}
		c.ReadNamedFiles()
		return
	}
	name := action.ProgramName(args[0].Text())
	entry := c.Lookup(name)
	if entry != nil && entry.Habits.Has(program.IsScript) {
		c.MarkAs(action.Wrapper)
		c.Start(c.OwnedChild(word.Prepend(entry.Name(), args[1:])))
		return
	}
	runFile(c, language, args[0], args[1:])
	if entry != nil && path.Ext(name) != "" {
		// Some scripts, such as setup.py, are a project's own and yet have well-known commands.
		c.Start(c.OwnedChild(word.Prepend(name, args[1:])))
	}
	outward.JudgeByWords(c, args...)
	c.ReadNamedFiles()
}

// Node follows node and the programs that read their arguments as it does.
func Node(c *program.Call) {
	LoadEnvFiles(c)
	if word.AnyFits(c.Values("require", "import"), "*dotenv*") {
		c.Env().LoadFile(word.Of(".env"))
	}
	switch {
	case c.Has("version", "check") && !c.Has("require", "import", "loader"):
		c.MarkAs(action.ReadOnly)
		c.Read(c.Operands...)
	case c.Has("test"):
		c.MarkAs(action.Everyday)
	case c.Has("print") && (c.Has("eval") || len(c.Operands) > 0):
		PrintJavaScript(c, c.Value("eval").Or(c.Operand(0)))
	case c.Has("eval"):
		RunCode(c, &inline.EvaluatedJavaScript, c.Value("eval"), c.Operands...)
	default:
		Interpret(c, &inline.JavaScript, c.Operands)
	}
}

// LoadEnvFiles follows the usual flags that name a .env file.
func LoadEnvFiles(c *program.Call) {
	for _, file := range c.Values("env-file", "env-file-if-exists") {
		c.Env().LoadFile(file)
	}
}

// PrintJavaScript follows an expression whose value is shown.
func PrintJavaScript(c *program.Call, expression word.Word) {
	RunCode(c, &inline.PrintedJavaScript, expression)
}

// Console follows what a framework's interactive shell is given by a flag, or else on standard input.
func Console(c *program.Call, language *inline.Language, flag string) {
	if c.Has(flag) {
		RunCode(c, language, c.Value(flag))
	} else {
		Interpret(c, language, nil)
	}
}

func perl(c *program.Call) {
	code := c.Values("e", "E")
	loadsNothing := !c.Has("M", "m", "I", "F", "x", "d") && !c.Value("i").ContainsAny("/*")
	opensOnlyFiles := !word.Concat(c.Operands...).ContainsAny("|<>")
	if c.Has("i") && len(code) > 0 && loadsNothing && opensOnlyFiles && inline.PerlOnlySubstitutes(word.Join(code, "\n").Text()) {
		c.MarkAs(action.Plain)
	}
	runOneLiner(c, &inline.Perl, code)
}

func ruby(c *program.Call) { runOneLiner(c, &inline.Ruby, c.Values("e")) }

// runOneLiner follows an interpreter that can edit files in place with -i.
func runOneLiner(c *program.Call, language *inline.Language, lines []word.Word) {
	switch code := word.Join(lines, "\n"); {
	case c.Has("version") && len(lines)+len(c.Operands) == 0:
		c.MarkAs(action.ReadOnly)
	case len(lines) == 0:
		Interpret(c, language, c.Operands)
	case c.Has("i"):
		RunCode(c, language, code)
		c.Write(action.Edit, c.Operands...)
	default:
		RunCode(c, language, code, c.Operands...)
		c.ReadNamedFiles()
	}
}

// evaluate follows the code of -e, or else a script.
func evaluate(c *program.Call, language *inline.Language) {
	if c.Has("e") {
		RunCode(c, language, word.Join(c.Values("e"), "\n"))
	} else {
		Interpret(c, language, c.Operands)
	}
}

func php(c *program.Call) {
	switch {
	case c.Has("r"):
		RunCode(c, &inline.PHP, c.Value("r"))
	case len(c.Argv) == 2 && c.Has("v", "m"):
		c.MarkAs(action.ReadOnly)
	case !c.Has("f", "S", "v", "m", "i"):
		Interpret(c, &inline.PHP, c.Operands)
	}
}
