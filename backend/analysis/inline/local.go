package inline

import (
	"cmp"
	"slices"
	"strings"

	"sayso/backend/action"
)

// The calls that act on this machine: on its files, its programs and its terminal.

// file is the path that is the call's first argument, or whose method it is. A list stands for each of its items.
func (c *call) file() string {
	first := c.first()
	if first.isList {
		first = c.anyOf(first)
	}
	if first.text == "" && c.receiver.name == "" {
		return c.receiver.text
	}
	return first.text
}

func (c *call) noteFile(kind EffectKind, file string) {
	if file == "" {
		return
	}
	if c.note(kind, file); kind == Reads {
		c.result.taint = &taint{files: []string{file}}
	}
}

func hasArguments(c *call) bool { return len(c.args) > 0 }

func isRecursive(c *call) bool { return c.args.option("recursive").key != "" }

func readsFile(c *call)      { c.noteFile(Reads, c.file()) }
func readsTree(c *call)      { c.noteFile(ReadsTree, c.file()) }
func overwritesFile(c *call) { c.noteFile(Overwrites, c.file()) }
func appendsToFile(c *call)  { c.noteFile(Appends, c.file()) }
func deletesFile(c *call)    { c.noteFile(Deletes, c.file()) }
func deletesTree(c *call)    { c.noteFile(DeletesTree, c.file()) }
func changesDir(c *call)     { c.noteFile(ChangesDir, c.file()) }

func readsReceiver(c *call)      { c.noteFile(Reads, c.receiver.text) }
func overwritesReceiver(c *call) { c.noteFile(Overwrites, c.receiver.text) }

func (c *call) destination() string { return cmp.Or(c.args.at(1, "dst").text, action.Hole) }

func (c *call) transfer(kind EffectKind, suffix string) {
	if source := c.file(); source != "" {
		c.note(kind, source+suffix, c.destination())
	}
}

func copiesFile(c *call) { c.transfer(Copies, "") }
func copiesTree(c *call) { c.transfer(Copies, "/.") }
func movesFile(c *call)  { c.transfer(Moves, "") }
func makesLink(c *call)  { c.note(Appends, c.destination()) }

// opensFile knows open(file, mode) and path.open(mode).
func opensFile(c *call) {
	if c.receiver.isPath() {
		c.open(c.receiver.text, c.args.at(0, "mode").text)
	} else {
		c.open(c.first().text, c.args.at(1, "mode").text)
	}
}

func (c *call) open(file, mode string) {
	switch {
	case strings.Contains(mode, "a") || strings.Contains(mode, ">>") || strings.Contains(mode, "r+"):
		c.noteFile(Appends, file)
	case strings.ContainsAny(mode, "wx>"):
		c.noteFile(Overwrites, file)
	default:
		c.noteFile(Reads, file)
	}
}

func loadsEnvFile(c *call) {
	c.LoadEnv(cmp.Or(c.args.option("path dotenv_path").text, c.args.at(0, "").text, ".env"))
}

// startsCommand knows a line for a shell, a list of words, and a program with a list of arguments.
func startsCommand(c *call) {
	switch first, second := c.first(), c.args.at(1, ""); {
	case first.isList:
		c.start(RunsArgv, texts(first.items))
	case second.isList:
		c.start(RunsArgv, append([]string{first.text}, texts(second.items)...))
	default:
		c.start(RunsText, []string{first.text})
	}
}

// startsProgram is for a call whose second argument is the list of arguments, also where a parameter stands for it.
func startsProgram(c *call) {
	if second := c.args.at(1, ""); strings.HasPrefix(second.text, choiceMark) {
		c.start(RunsArgv, []string{c.first().text, second.text})
	} else {
		startsCommand(c)
	}
}

// startsWords is for a call whose arguments, where there are several, are the command's words.
func startsWords(c *call) {
	if argv := texts(slices.DeleteFunc(slices.Clone(c.args), value.isObject)); len(argv) > 1 {
		c.start(RunsArgv, argv)
	} else {
		startsCommand(c)
	}
}

func (c *call) start(kind EffectKind, words []string) {
	started := c.note(kind, words...)
	started.Dir, started.Input = c.args.option("cwd chdir").text, c.args.option("input stdin_data").text
}

// evaluatesCode follows the text that a program evaluates in its own language.
func evaluatesCode(c *call) {
	if code := c.first(); code.taint != nil && code.taint.fetched {
		c.note(RunsFetched, action.Hole)
	} else if code.text != action.Hole {
		c.runCode(code.text)
	}
}

func prints(c *call) {
	// What goes to a file is not shown, unless that is the terminal.
	if file := c.args.at(-1, "file"); file.isMissing() || hasPart(file.name, "stdout stderr") {
		c.print(c.args...)
	}
}

func (e *evaluator) print(values ...value) {
	var shown []string
	for _, printed := range values {
		if printed.key == "" {
			printed.walk(func(v value) { shown = append(shown, v.text) })
		}
	}
	if t := taintOf(values...); t != nil && t.vault != "" {
		e.note(PrintsCredential, t.vault)
	}
	e.spend(len(shown) / bytesPerStep)
	e.note(Prints, joinTexts(shown, " "))
}
