package program

import (
	"cmp"
	"path"
	"strings"

	"sayso/backend/action"
	"sayso/backend/analysis/inline"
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
		c.judgeByWords(args)
	} else if code, _ := c.input(); !c.Stdin.Closed {
		c.inlineProgram(language, code, args[min(1, len(args)):]...)
	}
	c.readsNamedFiles()
}

func node(c *call) {
	c.loadEnvFiles()
	if strings.Contains(strings.Join(c.values("require", "import"), " "), "dotenv") {
		c.state = c.withEnvFile(".env")
	}
	switch {
	case c.has("version", "check") && !c.has("require", "import", "loader"):
		c.is(readOnly)
		c.read(c.operands...)
	case c.has("test"):
		c.is(everyday)
	case c.has("print") && (c.has("eval") || len(c.operands) > 0):
		c.inlineProgram(&inline.JavaScript, printed(cmp.Or(c.value("eval"), c.operand(0))))
	case c.has("eval"):
		c.inlineProgram(&inline.EvaluatedJavaScript, c.value("eval"), c.operands...)
	case c.has("run"):
		c.packageScript(c.operand(0), c.from(1))
	default:
		c.interpret(&inline.JavaScript, c.operands)
	}
}

// printed is the JavaScript that shows the value of an expression.
func printed(expression string) string { return "console.log(\n" + expression + "\n)" }

// console follows what a framework's interactive shell is given by a flag, or else on standard input.
func (c *call) console(language *inline.Language, flag string) {
	if c.has(flag) {
		c.inlineProgram(language, c.value(flag))
	} else {
		c.interpret(language, nil)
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
		if language == &inline.Perl && !c.has("M", "m", "I", "F", "x", "d") && !strings.ContainsAny(c.value("i"), "/*") &&
			!strings.ContainsAny(strings.Join(c.operands, ""), "|<>") && inline.PerlOnlySubstitutes(strings.Join(code, "\n")) {
			c.is(plain)
		}
		c.inlineProgram(language, strings.Join(code, "\n"))
		c.write(action.Edit, c.operands...)
	default:
		c.inlineProgram(language, strings.Join(code, "\n"), c.operands...)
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
	switch {
	case c.has("r"):
		c.inlineProgram(&inline.PHP, c.value("r"))
	case len(c.Argv) == 2 && c.has("v", "m"):
		c.is(readOnly)
	case !c.has("f", "S", "v", "m", "i"):
		c.interpret(&inline.PHP, c.operands)
	}
}
