package languages

import (
	"cmp"

	"sayso/backend/action"
	"sayso/backend/analysis/cmdline"
	"sayso/backend/analysis/command"
	"sayso/backend/analysis/inline"
	"sayso/backend/analysis/program"
	"sayso/backend/analysis/program/files"
	"sayso/backend/analysis/program/outward"
	"sayso/backend/analysis/word"
)

// RunCode looks through code that the command spells out.
func RunCode(c *program.Call, language *inline.Language, code word.Word, args ...word.Word) {
	if program.IsUnknownCode(code) {
		c.Unreadable("runs " + language.Name + " code that is not known beforehand")
		return
	}
	RunSnippet(c, language, "inline "+language.Name, code, args...)
}

// RunSnippet is RunCode for code that may stay unknown, with a name for it such as "the awk program".
func RunSnippet(c *program.Call, language *inline.Language, via string, code word.Word, args ...word.Word) {
	(&process{outer: c, via: via, args: args, isSnippet: true}).follow(language, code)
}

func runFile(c *program.Call, language *inline.Language, name word.Word, args []word.Word) {
	if code, isReadable := c.Scripts().Code(name); isReadable {
		c.Scripts().Note(program.ScriptName(name), code)
		(&process{outer: c, via: program.ScriptName(name), args: args, isSnippet: c.Disk().WasWritten(name)}).follow(language, code)
	}
}

// process is a program in another language while it is looked through. It implements inline.Process.
type process struct {
	// outer is the command that starts the program, and inside the call as the program's effects use it.
	outer, inside *program.Call
	via           string
	args          []word.Word
	// isSnippet is set for code that the call spells out. An application that
	// opens its .env file uses it, where a snippet is after its content.
	isSnippet bool
}

func (p *process) follow(language *inline.Language, code word.Word) {
	p.outer.Scripts().LookThrough(p.via, func(inside *program.Call) {
		p.inside = inside
		for _, effect := range language.Effects(p.text(code), p) {
			p.apply(effect)
		}
	})
}

// text hands a word to the code's reader, and word takes one back.
func (p *process) text(w word.Word) string { return p.inside.StandIns().Hide(w) }

func (p *process) word(text string) word.Word { return p.inside.StandIns().Reveal(text) }

func (p *process) Args() []string { return word.Texts(p.args) }

func (p *process) Getenv(name string) string { return p.text(p.inside.Env().Get(name)) }

func (p *process) WithDefault(text, fallback string) string {
	if variables := word.Find[word.Variable](p.word(text)); len(variables) == 1 && p.word(text).IsUnknown() {
		return p.text(word.From(word.Variable{Name: variables[0].Name, Default: fallback}))
	}
	return text
}

func (p *process) Environ() string { return p.text(p.inside.Env().Listing()) }

func (p *process) LoadEnv(file string) {
	if p.isSnippet {
		p.inside.Env().LoadFile(p.word(file))
	}
}

func (p *process) IsScratch(database string) bool {
	return outward.IsScratchDatabase(p.inside, p.word(database))
}

func (p *process) MakeTemp() string {
	dir := word.Concat(p.inside.Env().Get("TMPDIR").Append("/"), p.inside.Plan().TempName(word.Word{}))
	p.inside.Plan().NoteFolder(dir)
	return p.text(dir)
}

func (p *process) Spend(steps int) bool { return p.inside.Spend(steps) }

func (p *process) apply(effect inline.Effect) {
	c := p.inside
	// The interpreter's own flags mean nothing to the commands that stand in for the code's calls.
	c.Line = &cmdline.Line{Dashes: -1, Operands: p.words(effect.Words)}
	c.Stdin = p.outer.Stdin
	if effect.Input != "" {
		c.Stdin = command.Stream{Text: p.word(effect.Input)}
	}
	switch first, dir := c.Operand(0), p.word(cmp.Or(effect.Dir, ".")); effect.Kind {
	case inline.RunsText:
		c.Scripts().RunIn(dir, p.via, first)
	case inline.RunsArgv:
		c.Scripts().RunIn(dir, p.via, word.Quote(c.Operands))
	case inline.Reads:
		if p.isSnippet {
			c.Read(first)
		}
	case inline.ReadsTree:
		c.Touch(first, program.Reading(&action.Tree{}))
	case inline.Overwrites:
		c.Write(action.Overwrite, first)
	case inline.Appends:
		c.Write(action.Edit, first)
	case inline.Deletes, inline.DeletesTree:
		c.Remove(first, program.WholeTreeIf(effect.Kind == inline.DeletesTree))
	case inline.Copies:
		files.EachTransfer(c, func(source, destination word.Word) {
			files.ReadInto(c, source, destination, &action.Tree{})
			files.Replace(c, source, destination, false)
		})
	case inline.Moves:
		files.Move(c)
	case inline.ChangesDir:
		c.Env().EnterDir(first)
	case inline.Requests:
		p.request(effect)
	case inline.Prints:
		if p.isSnippet {
			p.outer.Stdout().Add(first.Taint())
		}
	case inline.PrintsCredential:
		if p.isSnippet {
			c.HarmBy(action.PrintsCredentials, "prints what "+first.Text()+" returns")
		}
	case inline.RunsFetched:
		p.outer.RunsFetchedCode()
	case inline.Queries:
		p.query(effect)
	case inline.Destroys, inline.ChangesData, inline.DeletesData:
		p.changeData(effect)
	case inline.SendsMail:
		p.sendMail(effect)
	case inline.CallsService:
		p.callService(effect)
	case inline.CutOff:
		if c.Spend(0) { // running out of steps is noted for all scripts alike
			c.Scripts().CutOff(p.via, first.Text())
		}
	}
}
