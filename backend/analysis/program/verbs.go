package program

import (
	"path"
	"slices"
	"strings"

	"sayso/backend/action"
	"sayso/backend/analysis/inline"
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
var commonVerbs = program{flags: "execute,sql= env,environment,stage=", rows: []row{
	{when: "cache|caches"}, {when: removingVerbs + " cache|caches"},
	{when: "... " + dataNouns + " " + wipingVerbs, is: database},
	{when: "... " + wipingVerbs + " " + dataNouns, is: database},
	{when: "... resetdb|dropdb", is: database},
	{when: "... init db --force|drop|reset", is: database}, {when: "... initdb --force|drop|reset", is: database},
	{when: "... drop --all|yes|y|force", is: database},
	{when: "--accept-data-loss|force-reset", is: database},
	{when: "... drop prod|production", is: database}, {when: "down --volumes", is: volumes},
	{when: "destroy", is: infrastructure},
	{when: "... " + infrastructureNouns + " " + removingVerbs + "|rm", is: infrastructure},
	{when: "... " + removingVerbs + " " + infrastructureNouns, is: infrastructure},
	{when: "... " + removingVerbs + " --all|yes|y|confirm|force|live|prod|production|auto-approve", is: infrastructure},
	{when: "... " + removingVerbs + " --env=prod*", is: infrastructure},
	{when: "... auth token $", is: printsCredentials}, {when: "... print|show token", is: printsCredentials}, {when: "... print access token", is: printsCredentials},
	{when: "... secret|secrets get|show|reveal", is: printsCredentials}, {when: "--reveal|show-secrets|show-token", is: printsCredentials},
}}

// maxVerbs is how far into a command its verb is looked for.
const maxVerbs = 8

// judgeByWords asks about a program, a script or a task whose name and arguments say that it does harm.
func (c *call) judgeByWords(argv []string) {
	if c.Via != "" {
		return // nothing that is only likely counts in a script
	}
	args := parse(&commonVerbs, argv[1:])
	if args.has("help", "h", "pretend") || args.isDryRun() || c.isDryRun() {
		return
	}
	statements := args.values("sql")
	if args.operand(0) == "sql" {
		statements = args.from(1)
	}
	if slices.ContainsFunc(statements, func(text string) bool { return inline.SQLHarm(text) != "" }) {
		c.mayBe(database)
	}
	isTest := c.inTestEnvironment(args) || c.inTestEnvironment(c.arguments) || c.state.Env("NODE_ENV") == "test"
	name := action.ProgramName(argv[0])
	if extension := path.Ext(name); isAmong(extension, ".sh .py .js .mjs .cjs .ts .rb .pl .php .go") {
		name = strings.TrimSuffix(name, extension)
	}
	name = strings.ReplaceAll(name, ".", "_") // as in a Python module's name
	if classes := spelledClasses(name, args); classes != 0 && (classes != database || !isTest) {
		c.mayBe(classes)
	}
}

// projectCommand is the do of a command that a project has added to its framework's program.
func projectCommand(c *call) {
	argv := []string{c.operand(0)}
	for _, word := range c.Argv[1:] {
		if strings.HasPrefix(word, "-") {
			argv = append(argv, word)
		}
	}
	c.readsNamedFiles()
	c.judgeByWords(argv)
}

// runsProject is the do of a command that builds the project's program, and hands it what follows "--".
func runsProject(c *call) {
	if c.readsNamedFiles(); c.dashes >= 0 {
		c.judgeByWords(c.Argv[slices.Index(c.Argv, "--"):])
	}
}

// spelledClasses reads the words of the operands, by themselves and then after those of the command's name.
func spelledClasses(name string, args *arguments) marks {
	verbs := &arguments{chain: args.chain, flags: args.flags}
	for _, operand := range args.operands[:min(len(args.operands), maxVerbs)] {
		verbs.operands = append(verbs.operands, spelledWords(operand)...)
	}
	found := verbs.firstFit()
	if verbs.operands = append(spelledWords(name), verbs.operands...); found == nil {
		found = verbs.firstFit()
	}
	namesTests := func(word string) bool { return isAmong(word, "test tests testing e2e") }
	// The test database exists to be rebuilt.
	if found == nil || found.is == database && slices.ContainsFunc(verbs.operands, namesTests) {
		return 0
	}
	return found.is
}

// spelledWords cuts a name such as db:reset or drop_tables into its words. A path or a sentence stays whole.
func spelledWords(name string) []string {
	if strings.ContainsAny(name, "/. =") {
		return []string{name}
	}
	return strings.FieldsFunc(name, func(r rune) bool { return r == ':' || r == '-' || r == '_' })
}
