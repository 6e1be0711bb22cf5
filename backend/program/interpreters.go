package program

import (
	"cmp"
	"path"
	"strings"

	"sayso/backend/action"
	"sayso/backend/inline"
	"sayso/backend/shell"
	"sayso/backend/words"
)

var interpreters = []program{
	{names: "python pypy py", flags: "c= m= W= X= V,version", style: raw, do: python},
	{
		names: "node nodejs tsx ts-node vite-node zx", style: stops, do: node,
		flags: "e,eval= p,print r,require= import= loader= env-file= env-file-if-exists= input-type= test c,check v,version C,conditions= P,project=",
	},
	{names: "perl", flags: "e= E= i? I= M? m? l 0 F? x? n p c v,version", style: stops, do: perlOrRuby},
	{names: "ruby", flags: "e= i? I= r= C,chdir= E= F? x? n p c v,version", style: stops, do: perlOrRuby},
	{names: "Rscript R", flags: "e=", style: stops, do: func(c *call) { c.evaluate(&inline.R) }},
	{names: "lua luajit", flags: "e= l=", style: stops, do: func(c *call) { c.evaluate(&inline.Lua) }},
	{names: "php", flags: "r= d= f< l,syntax-check", style: stops, do: php},
}

func python(c *call) {
	// Both -c and -m end python's own flags.
	for i, word := range c.operands {
		letters, isFlag := strings.CutPrefix(word, "-")
		at := strings.IndexAny(letters, "cm")
		switch {
		case word == "-V" || word == "--version":
			c.is(readOnly)
		case i > 0 && isAmong(c.operands[i-1], "-W -X"), isFlag && letters != "" && (at < 0 || strings.ContainsAny(letters[:at], "-WX")):
			continue
		case !isFlag || letters == "":
			c.interpret(&inline.Python, c.from(i))
		default:
			rest := c.from(i + 1)
			if attached := letters[at+1:]; attached != "" {
				rest = append([]string{attached}, rest...)
			}
			pythonCode(c, letters[at], rest)
		}
		return
	}
	c.interpret(&inline.Python, nil)
}

func pythonCode(c *call, option byte, rest []string) {
	switch {
	case len(rest) == 0:
	case option == 'c':
		c.inlineProgram(&inline.Python, rest[0], rest[1:]...)
		c.readsNamedFiles()
	default:
		c.is(wrapper)
		c.start(c.owned(rest))
	}
}

// interpret follows the script that the first of args names, or else the code on standard input.
func (c *call) interpret(language *inline.Language, args []string) {
	if len(args) > 0 && args[0] != "-" && args[0] != "/dev/stdin" {
		if entry := c.lookup(action.ProgramName(args[0])); entry != nil && isAmong(entry.name(), "django-admin rails artisan console sequelize prisma") {
			c.is(wrapper)
			c.start(c.owned(append([]string{entry.name()}, args[1:]...)))
			return
		}
		if c.programFile(language, args[0], args[1:]); path.Base(args[0]) == "setup.py" {
			c.start(c.owned(append([]string{"setup.py"}, args[1:]...)))
		}
	} else if code, _ := c.input(); !c.Stdin.Closed {
		c.inlineProgram(language, code, args[min(1, len(args)):]...)
	}
	c.readsNamedFiles()
}

func node(c *call) {
	switch {
	case c.has("version", "check") && !c.has("require", "import", "loader"):
		c.is(readOnly)
		c.read(c.operands...)
	case c.has("test"):
		c.is(everyday)
	case c.has("eval"):
		c.inlineProgram(&inline.JavaScript, c.value("eval"))
		c.printsLoadedEnvironment(c.value("eval"))
	case c.has("print") && len(c.operands) > 0:
		c.inlineProgram(&inline.JavaScript, c.operand(0))
		c.printsLoadedEnvironment(c.operand(0))
	case c.has("run"):
		c.packageScript(c.operand(0), c.from(1))
	default:
		c.interpret(&inline.JavaScript, c.operands)
	}
}

// printsLoadedEnvironment counts a snippet that prints what node loaded from a .env file as a read of that file.
func (c *call) printsLoadedEnvironment(code string) {
	if !fitsWord(code, "process.env*|*console.log(process.env*") {
		return
	}
	c.read(c.values("env-file", "env-file-if-exists")...)
	if strings.Contains(strings.Join(c.values("require", "import"), " ")+code, "dotenv") {
		c.read(".env")
	}
}

func perlOrRuby(c *call) {
	language, code := &inline.Ruby, c.values("e")
	if c.leaf().name() == "perl" {
		language, code = &inline.Perl, c.values("e", "E")
	}
	switch {
	case c.has("version") && len(code)+len(c.operands) == 0:
		c.is(readOnly)
	case len(code) == 0:
		c.interpret(language, c.operands)
	case c.has("i"):
		c.inlineProgram(language, strings.Join(code, "\n"))
		c.write(action.Edit, c.operands...)
	default:
		c.inlineProgram(language, strings.Join(code, "\n"))
		c.readsNamedFiles()
	}
}

// evaluate follows the code of -e, or else a script.
func (c *call) evaluate(language *inline.Language) {
	if c.has("e") {
		c.inlineProgram(language, strings.Join(c.values("e"), "\n"))
	} else {
		c.interpret(language, c.operands)
	}
}

func php(c *call) {
	if c.has("r") {
		c.inlineProgram(&inline.PHP, c.value("r"))
	} else if !c.has("f", "S", "v", "m", "i") {
		c.interpret(&inline.PHP, c.operands)
	}
}

// inlineProgram looks through code in another language.
func (c *call) inlineProgram(language *inline.Language, code string, args ...string) {
	if isUnknownCode(code) {
		c.Unreadable(c.Scope, "runs "+language.Name+" code that is not known beforehand")
		return
	}
	c.followProgram(language, "inline "+language.Name, code, true, args...)
}

func (c *call) programFile(language *inline.Language, name string, args []string) {
	if code, readable := c.code(name); readable {
		via := "the script " + name
		c.noteScript(via, code)
		// An application that opens its .env file uses it, where a snippet is after its content.
		c.followProgram(language, via, code, c.wasWritten(name), args...)
	}
}

func (c *call) followProgram(language *inline.Language, via, code string, readsCount bool, args ...string) {
	c.lookThrough(via, func(inside *call) {
		for _, effect := range language.Effects(shell.Unmarked(code), c.workspace.Home(), unmarked(args), c.sh.Spend) {
			switch effect.Kind {
			case inline.RunsText:
				inside.scriptIn(cmp.Or(effect.Dir, "."), via, effect.Words[0])
			case inline.RunsArgv:
				inside.scriptIn(cmp.Or(effect.Dir, "."), via, words.Join(effect.Words))
			case inline.Reads:
				if readsCount {
					inside.read(effect.Words[0])
				}
			case inline.ReadsTree:
				inside.touch(effect.Words[0], reading(&action.Tree{}))
			case inline.Overwrites:
				inside.write(action.Overwrite, effect.Words[0])
			case inline.Appends:
				inside.write(action.Edit, effect.Words[0])
			case inline.Deletes, inline.DeletesTree:
				inside.remove(effect.Words[0], wholeTreeIf(effect.Kind == inline.DeletesTree))
			case inline.Moves:
				inside.touch(effect.Words[0], removing(action.Move, &action.Tree{}))
			case inline.ChangesDir:
				inside.enterDir(effect.Words[0])
			case inline.RunsFetched:
				runsFetchedCode(c)
			case inline.Queries:
				inside.query(effect.Words[0])
			case inline.Destroys:
				inside.does(database, "calls "+effect.Words[0])
			}
		}
	})
}
