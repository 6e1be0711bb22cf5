package program

import (
	"cmp"
	"strings"

	"sayso/backend/action"
	"sayso/backend/analysis/inline"
	"sayso/backend/analysis/shell"
	"sayso/backend/text/words"
)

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
		c.followProgram(language, via, code, c.wasWritten(name), args...)
	}
}

func (c *call) followProgram(language *inline.Language, via, code string, isSnippet bool, args ...string) {
	c.lookThrough(via, func(inside *call) {
		p := &process{call: inside, outer: c, args: unmarked(args), isSnippet: isSnippet}
		for _, effect := range language.Effects(shell.Unmarked(code), p) {
			p.apply(via, effect)
		}
	})
}

// process is a program in another language while it is looked through. It implements inline.Process.
type process struct {
	*call
	// outer is the command that starts the program.
	outer *call
	args  []string
	// isSnippet is set for code that the call spells out. An application that
	// opens its .env file uses it, where a snippet is after its content.
	isSnippet bool
}

func (p *process) Args() []string { return p.args }

func (p *process) Getenv(name string) string { return p.sh.Value(p.state, name) }

func (p *process) Environ() string { return p.environment() }

func (p *process) LoadEnv(file string) {
	if p.isSnippet {
		p.state = p.withEnvFile(file)
	}
}

func (p *process) IsScratch(database string) bool { return p.isScratchDatabase(database) }

func (p *process) MakeTemp() string {
	dir := p.sh.Value(p.state, "TMPDIR") + "/" + p.tempName("")
	p.plan(shell.MadeFolder, dir, "")
	return dir
}

func (p *process) Spend(steps int) bool { return p.sh.Spend(steps) }

func (p *process) apply(via string, effect inline.Effect) {
	// The program's own flags mean nothing to the commands that stand in for its calls.
	p.arguments = &arguments{operands: effect.Words, dashes: -1}
	if p.Stdin = p.outer.Stdin; effect.Input != "" {
		p.Stdin = shell.Stream{Text: effect.Input}
	}
	switch word := p.operand(0); effect.Kind {
	case inline.RunsText:
		p.scriptIn(cmp.Or(effect.Dir, "."), via, word)
	case inline.RunsArgv:
		p.scriptIn(cmp.Or(effect.Dir, "."), via, words.Join(effect.Words))
	case inline.Reads:
		if p.isSnippet {
			p.read(word)
		}
	case inline.ReadsTree:
		p.touch(word, reading(&action.Tree{}))
	case inline.Overwrites:
		p.write(action.Overwrite, word)
	case inline.Appends:
		p.write(action.Edit, word)
	case inline.Deletes, inline.DeletesTree:
		p.remove(word, wholeTreeIf(effect.Kind == inline.DeletesTree))
	case inline.Copies:
		p.transfers(func(source, destination string) {
			p.readInto(source, destination, &action.Tree{})
			p.replace(source, destination, false)
		})
	case inline.Moves:
		move(p.call)
	case inline.ChangesDir:
		p.enterDir(word)
	case inline.Requests:
		if strings.Contains(p.operand(1), "://") {
			p.request(word, p.from(1), nil)
		}
	case inline.Prints:
		if p.isSnippet {
			p.outer.output.Text += p.sh.SecretsOf(word)
		}
	case inline.PrintsCredential:
		if p.isSnippet {
			p.does(printsCredentials, "prints what "+word+" returns")
		}
	case inline.RunsFetched:
		runsFetchedCode(p.outer)
	case inline.Queries:
		p.query(word)
	case inline.Destroys:
		p.does(database, "calls "+word)
	}
}
