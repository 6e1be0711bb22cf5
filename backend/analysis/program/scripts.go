package program

import (
	"path"
	"slices"
	"strings"

	"sayso/backend/action"
	"sayso/backend/analysis/inline"
	"sayso/backend/analysis/shell"
)

// lookThrough follows what a script does. What it finds needs no allow, and what stays unknown does not ask.
func (c *call) lookThrough(via string, follow func(inside *call)) {
	if c.scriptDepth == maxScriptDepth {
		return
	}
	c.scriptDepth++
	command := c.inner(c.Argv)
	command.State = c.state.Muted()
	if command.Via == "" {
		command.Via = via
	}
	inside := &call{Command: command, Analyzer: c.Analyzer, arguments: c.arguments, run: c.run, state: command.State}
	c.sh.LookThrough(func() { follow(inside) })
	c.scriptDepth--
}

// maxScriptDepth also ends a script that starts itself.
const maxScriptDepth = 8

// script looks through shell text that a file or a setting holds.
func (c *call) script(via, text string, args ...string) {
	c.noteScript(via, text)
	c.lookThrough(via, func(inside *call) { inside.spawn(inside.inner(nil), text, args...) })
}

func (c *call) scriptIn(dir, via, text string) {
	before := c.state
	c.enterDir(dir)
	c.script(via, text)
	c.state = before
}

// noteScript keeps what the command runs, so that the person sees it and a change to it asks anew.
func (c *call) noteScript(via, text string) {
	if c.Via == c.run.Via {
		c.run.Scripts = append(c.run.Scripts, action.Script{Name: via, Text: shell.Unmarked(text)})
	}
}

// programOnDisk treats a program that is named by its path.
func (c *call) programOnDisk() {
	name := c.Argv[0]
	installed := slices.ContainsFunc([]string{"node_modules/.bin", "venv/bin", "vendor/bin", "/go/bin", ".cargo/bin", ".local/bin"}, func(folder string) bool {
		return strings.HasSuffix(path.Dir(name), folder)
	})
	if len(c.chain) > 0 && (installed || isAmong(path.Base(name), "gradlew mvnw rails rake rspec rubocop manage.py")) {
		c.isNot(readOnly | plain)
		return
	}
	c.isNot(permitting)
	text, written := c.content(name)
	if !action.Known(text) && !written {
		return
	}
	first, _, _ := strings.Cut(text, "\n")
	language := inline.ByShebang(first)
	switch {
	case language != nil:
		c.programFile(language, name, c.Argv[1:])
	case !strings.HasPrefix(first, "#!") || strings.Contains(first, "sh"):
		c.shellFile(name, c.Argv[1:])
	}
}

// shellFile follows a shell script. One that the call itself fills with unknown text cannot be read.
func (c *call) shellFile(name string, args []string) {
	if text, readable := c.code(name); readable {
		c.script("the script "+name, strings.ReplaceAll(text, "\r\n", "\n"), append([]string{name}, args...)...)
	}
}

// code returns the text of a file that is about to run.
func (c *call) code(name string) (text string, readable bool) {
	text, written := c.content(name)
	_, _, listed := c.sh.Listed(name)
	switch {
	case written && isUnknownCode(text):
		runsFetchedCode(c)
	case !listed && strings.HasPrefix(name, action.Hole) && !action.Known(path.Base(name)):
		c.Unreadable(c.Scope, "runs a script that is not known beforehand")
	case !listed && c.Machine == nil && !action.Known(c.state.Abs(name)):
		c.emit(c.Scope, action.Action{Kind: action.Unknown, Provenance: action.Incidental, Target: "runs a script in a folder that is not known beforehand"})
	}
	if !written && !action.Known(text) {
		return "", false
	}
	if !written {
		// A script that is a secret shows in its error messages.
		c.touch(name, touch{kind: action.Read, classes: incidental})
	}
	return text, true
}

func runsFetchedCode(c *call) {
	c.Unreadable(c.Scope, "runs code that it has only just fetched or generated")
}

func isUnknownCode(text string) bool {
	return slices.ContainsFunc(strings.Split(shell.Unmarked(text), "\n"), func(line string) bool {
		return !action.Known(line) && strings.Trim(line, " \t\r"+action.Hole) == ""
	})
}
