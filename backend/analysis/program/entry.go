package program

import (
	"path"
	"slices"
	"strings"

	"sayso/backend/action"
	"sayso/backend/analysis/shell"
)

// knownProgram applies a table's entry to the command.
func (c *call) knownProgram() {
	entry := c.leaf()
	if c.asksForHelp() {
		c.is(readOnly)
		return
	}
	if (len(entry.subs) > 0 || len(entry.rows) > 0) && entry.do == nil && shell.Unmarked(c.operand(0)) == action.Hole && len(c.loose) == 0 {
		c.Unreadable(c.Scope, "runs a "+c.Argv[0]+" command that is not known beforehand")
	}
	for _, outer := range c.chain[:len(c.chain)-1] {
		c.is(outer.is & installs)
	}
	classes, do := entry.is, entry.do
	if found := c.row(); found != nil {
		classes, do = found.is|classes&installs, found.do
	}
	if c.isDryRun() {
		classes &= permitting | controlsSayso
	}
	c.is(classes)
	if c.chain[0].name() == "git" {
		c.enterGit()
	} else if dir := c.value("chdir"); dir != "" {
		c.enterDir(dir)
	}
	if do != nil {
		do(c)
	} else if !classes.Has(readOnly | plain) {
		c.readsNamedFiles()
	}
	c.flagFiles()
	if marksOf(c.run).Has(everyday) && c.Via == "" && slices.ContainsFunc(c.Argv[1:], c.leadsOutside) {
		c.isNot(everyday)
	}
}

// leadsOutside reports whether an argument names a place outside the project, where a build or a test may write too.
func (c *call) leadsOutside(word string) bool {
	word = word[strings.IndexByte(word, '=')+1:]
	if !strings.Contains(word, "/") && word != ".." || len(word) > maxPathLength || c.Argv[0] == "source" || c.Argv[0] == "." {
		return false
	}
	file, known := c.resolve(word)
	if !known || c.workspace.Place(file) != 0 || isStream(word) || fitsWord(file, "/usr/*|/opt/*|/nix/*|/Library/*|/Applications/*") {
		return false
	}
	// What lies in no folder that exists is a pattern, such as /api/users.
	return action.Within(c.workspace.Home(), file) || c.exists(file) || path.Dir(file) != "/" && c.exists(path.Dir(file))
}

// asksForHelp also covers asking for the version.
func (c *call) asksForHelp() bool {
	if len(c.Argv) == 2 && (c.Argv[1] == "--help" || c.Argv[1] == "--version") {
		return c.style()&raw == 0
	}
	if entry := c.leaf(); len(c.Argv) == 2 && entry.is&^installs == 0 && len(c.chain) == 1 {
		return len(entry.subs) > 0 && c.Argv[1] == "-v" || len(entry.subs)+len(entry.rows) > 0 && isAmong(c.Argv[1], "-V -version")
	}
	hasVerbs := len(c.chain) > 1 || len(c.leaf().rows) > 0 && !c.leaf().is.Has(readOnly|plain)
	if !hasVerbs || len(c.flags) == 0 {
		return false
	}
	// After an undeclared flag, --help may be that flag's value.
	last := len(c.flags) - 1
	if f := c.flags[last]; f.name == "h" && !f.declared {
		return len(c.Argv) == 3 && c.Argv[2] == "-h"
	}
	return c.flags[last].name == "help" && c.has("help") && (last == 0 || c.flags[last-1].declared)
}

func (a *arguments) isDryRun() bool {
	return a.has("dry-run", "dryrun", "what-if") && a.value("dry-run") != "none" && !a.has("no-dry-run")
}

// flagFiles adds the files that the declared flags name, and notes a credential that is handed over unseen.
func (c *call) flagFiles() {
	for _, f := range c.flags {
		switch {
		case f.takes == '<':
			c.read(f.value)
		case f.takes == '>' && f.value != "-":
			c.touch(f.value, writing(action.Overwrite, shell.UnknownStream))
		case c.Stdin.Credential != nil && (strings.HasSuffix(f.name, "-stdin") || f.name == "with-token"):
			c.Stdin.Credential.Harms &^= action.PrintsCredentials
		}
	}
}
