// Package outward judges what commands do beyond this machine, whichever program does it:
// requests, SQL, and the verbs in the words of a program that has no entry.
package outward

import (
	"path"
	"slices"
	"strings"

	"sayso/backend/action"
	"sayso/backend/analysis/cmdline"
	"sayso/backend/analysis/destination"
	"sayso/backend/analysis/inline/sql"
	"sayso/backend/analysis/program"
	"sayso/backend/analysis/program/reach"
	"sayso/backend/analysis/word"
)

// What the words of a command say, where no table knows its program.

const (
	wipingVerbs = "drop|reset|wipe|nuke|delete|destroy|truncate"
	dataNouns   = "db|database|databases|table|tables|schema|collection|prisma"

	removingVerbs       = "delete|destroy|purge|wipe|erase|terminate|teardown|nuke"
	infrastructureNouns = "cluster|clusters|namespace|namespaces|bucket|buckets|volume|volumes|instance|instances|server|servers|vm|" +
		"app|apps|service|repo|site|project|environment|stack|deployment|org|organization|tenant|prod|production"
)

// commonVerbs are the words in which nearly any program is told to destroy something, or to show a secret.
var commonVerbs = program.Entry{Flags: "execute,sql= env,environment,stage=", Rows: []program.Row{
	{When: "cache|caches"},
	{When: removingVerbs + " cache|caches"},
	{When: "... " + dataNouns + " " + wipingVerbs, Harms: action.DestroysData},
	{When: "... " + wipingVerbs + " " + dataNouns, Harms: action.DestroysData},
	{When: "... resetdb|dropdb", Harms: action.DestroysData},
	{When: "... init db --force|drop|reset", Harms: action.DestroysData},
	{When: "... initdb --force|drop|reset", Harms: action.DestroysData},
	{When: "... drop --all|yes|y|force", Harms: action.DestroysData},
	{When: "--accept-data-loss|force-reset", Harms: action.DestroysData},
	{When: "... drop prod|production", Harms: action.DestroysData},
	{When: "down --volumes", Harms: action.DestroysVolumes},
	{When: "destroy", Harms: action.DestroysInfrastructure},
	{When: "... " + infrastructureNouns + " " + removingVerbs + "|rm", Harms: action.DestroysInfrastructure},
	{When: "... " + removingVerbs + " " + infrastructureNouns, Harms: action.DestroysInfrastructure},
	{
		When:  "... " + removingVerbs + " --all|yes|y|confirm|force|live|prod|production|auto-approve",
		Harms: action.DestroysInfrastructure,
	},
	{When: "... " + removingVerbs + " --env=prod*", Harms: action.DestroysInfrastructure},
	{When: "... auth token $", Harms: action.PrintsCredentials},
	{When: "... print|show token", Harms: action.PrintsCredentials},
	{When: "... print access token", Harms: action.PrintsCredentials},
	{When: "... secret|secrets get|show|reveal", Harms: action.PrintsCredentials},
	{When: "--reveal|show-secrets|show-token", Harms: action.PrintsCredentials},
}}

// maxVerbs is how far into a command its verb is looked for.
const maxVerbs = 8

// UnknownProgram follows a program that has no entry.
func UnknownProgram(c *program.Call) {
	c.TreatAs(program.MayBeAnything, c.Operands)
	judgeByWords(c, c.Argv, c.Argv[0].Contains("/") && !c.Argv[0].Fits("*/node_modules/.bin/*|node_modules/.bin/*") &&
		(!c.Argv[0].HasPrefix("/") || c.Disk().Place(c.Argv[0]) != 0))
}

// JudgeByWords asks about one of the project's scripts or tasks whose name and arguments say that it does harm.
func JudgeByWords(c *program.Call, argv ...word.Word) { judgeByWords(c, argv, true) }

func judgeByWords(c *program.Call, argv []word.Word, inProject bool) {
	// Nothing that is only likely counts in a script.
	if c.IsInScript() || !mayDestroy(c, argv) {
		reachByWords(c, argv, inProject)
	}
}

// mayDestroy notes the wholesale harm that the words spell, and reports whether they do.
func mayDestroy(c *program.Call, argv []word.Word) bool {
	line := program.Parse(&commonVerbs, argv[1:])
	if line.Has("help", "h", "pretend") || line.IsDryRun() || c.IsDryRun() {
		return false
	}
	statements := line.Values("sql")
	if line.Operand(0).Is("sql") {
		statements = line.OperandsFrom(1)
	}
	if slices.ContainsFunc(statements, func(text word.Word) bool { return sql.Harm(sql.Statements(text.Text(), sql.AnyDialect)) != "" }) {
		c.MayHarm(action.DestroysData)
		return true
	}
	harms := spelledHarms(strings.ReplaceAll(scriptName(argv[0]), ".", "_"), line) // a Python module's name has dots
	if harms != 0 {
		c.MayHarm(harms)
	}
	return harms != 0
}

// scriptName is the name of a program or a script, without its folder and its extension.
func scriptName(file word.Word) string {
	name := action.ProgramName(file.Text())
	if extension := path.Ext(name); word.IsAmong(extension, ".sh .ps1 .bash .py .js .mjs .cjs .ts .rb .pl .php .go .jar") {
		return strings.TrimSuffix(name, extension)
	}
	return name
}

// ResetsDatabase leaves the test database alone, which exists to be rebuilt.
func ResetsDatabase(c *program.Call) {
	if !destination.IsDisposable(reach.Database(c)) && !c.IsDryRun() {
		c.Harm(action.DestroysData)
	}
}

// ProjectCommand follows a command that a project has added to its framework's program.
func ProjectCommand(c *program.Call) {
	argv := []word.Word{c.Operand(0)}
	for _, arg := range c.Argv[1:] {
		if arg.HasPrefix("-") {
			argv = append(argv, arg)
		}
	}
	c.ReadNamedFiles()
	JudgeByWords(c, argv...)
}

// RunsProject follows a command that builds the project's program, and hands it what follows "--".
func RunsProject(c *program.Call) {
	c.ReadNamedFiles()
	if c.Dashes >= 0 {
		JudgeByWords(c, c.Argv[word.Index(c.Argv, "--"):]...)
	}
}

// spelledHarms reads the words of the operands, by themselves and then after those of the command's name.
func spelledHarms(name string, line *cmdline.Line) action.Harms {
	verbs := &cmdline.Line{Chain: line.Chain, Flags: line.Flags}
	for _, operand := range line.Operands[:min(len(line.Operands), maxVerbs)] {
		verbs.Operands = append(verbs.Operands, spelledWords(operand)...)
	}
	found := commonVerbs.FirstRowFor(verbs)
	verbs.Operands = append(spelledWords(word.Of(name)), verbs.Operands...)
	if found == nil {
		found = commonVerbs.FirstRowFor(verbs)
	}
	// The test database exists to be rebuilt.
	if found == nil || found.Harms == action.DestroysData && word.AnyFits(verbs.Operands, "test|tests|testing|e2e") {
		return 0
	}
	return found.Harms
}

// spelledWords cuts a name such as db:reset or drop_tables into its words. A path or a sentence stays whole.
func spelledWords(name word.Word) []word.Word {
	if name.ContainsAny("/. =") {
		return []word.Word{name}
	}
	return name.Fields(":-_")
}
