package projects

import (
	"path"
	"slices"
	"strings"

	"sayso/backend/action"
	"sayso/backend/analysis/cmdline"
	"sayso/backend/analysis/inline"
	"sayso/backend/analysis/program"
	"sayso/backend/analysis/program/languages"
	"sayso/backend/analysis/program/outward"
	"sayso/backend/analysis/tasks"
	"sayso/backend/analysis/word"
)

// What npm, pnpm, yarn and bun have in common.

const packageRunnerFlags = "p,package= c,call= y,yes shell-mode"

var packageSubs = []program.Entry{
	{Names: "run run-script rum urn", Style: cmdline.FlagsFirst, Handler: runPackageScript},
	{Names: "test t tst", Style: cmdline.FlagsFirst, Handler: runNamedScript},
	{Names: "start stop restart", Style: cmdline.FlagsFirst, Handler: runNamedScript},
	{Names: "exec x dlx", Flags: packageRunnerFlags, Style: cmdline.FlagsFirst, Traits: action.Wrapper, Handler: runPackage},
	{Names: "install i in ci add a update up upgrade", Flags: "g,global", Traits: action.NeedsNetwork, Handler: installPackages},
	{Names: "uninstall remove rm un dedupe prune rebuild link", Operands: program.Ignored},
	{Names: "create init", Style: cmdline.Raw, Handler: runInitializer},
	{Names: "publish", Flags: "tag= access= otp=", Harms: action.ChangesRegistry},
	{Names: "unpublish deprecate", Harms: action.ChangesRegistry},
	{Names: "dist-tag owner access team", Rows: []program.Row{
		{When: "add|rm|remove|set|grant|revoke|destroy", Harms: action.ChangesRegistry},
	}},
	{Names: "npm", Rows: []program.Row{{When: "publish", Harms: action.ChangesRegistry}}},
	{Names: "token", Rows: []program.Row{
		{When: "create", Harms: action.PrintsCredentials},
		{When: "revoke", Harms: action.ChangesCredentials},
	}},
	{Names: "config c get", Rows: []program.Row{
		{When: "... *_auth*|*password*|*uthToken*", Harms: action.PrintsCredentials},
		{When: "get cache $", Traits: action.ReadOnly, Folder: "$npm_config_cache|~/.npm"},
		{When: "get|list|ls", Traits: action.ReadOnly},
	}},
	{Names: "pkg", Operands: program.Ignored, Rows: []program.Row{
		{When: "get", Traits: action.ReadOnly},
		{When: "set", Handler: setPackageScripts},
	}},
	{Names: "ls list ll why explain root bin prefix help", Traits: action.ReadOnly},
	{Names: "outdated view info show audit search pack version cache store pm whoami login logout", Operands: program.Ignored},
	{Names: "workspaces recursive", Rows: []program.Row{{When: "... publish", Harms: action.ChangesRegistry}}},
	{Names: "workspace", Style: cmdline.FlagsFirst, Handler: runInWorkspace},
}

// packageScript looks through a script of package.json, with its pre and post scripts.
func packageScript(c *program.Call, name string, args []word.Word) (found bool) {
	if len(args) > 0 && args[0].Is("--") {
		args = args[1:]
	}
	if isEverydayTask(name) && !word.AnyFits(c.Argv, "--script-shell*|--node-options*|--userconfig*") {
		c.MarkAs(action.Everyday)
	}
	if !word.Fits(name, everydayTasks) {
		outward.JudgeByWords(c, word.Of(name))
	}
	dir, manifest := c.Disk().Nearest("package.json")
	if c.Has("filter", "workspace") {
		dir, manifest = workspacePackage(c, dir, c.Value("filter", "workspace").Text())
	}
	for _, stage := range []string{"pre" + name, name, "post" + name} {
		text := word.Of(tasks.PackageScript(manifest, stage))
		if text.IsEmpty() {
			continue
		}
		if stage == name {
			text, found = word.Concat(text.Append(" "), word.Quote(args)).Map(strings.TrimSpace), true
		}
		c.Scripts().RunIn(word.Of(dir), "the script `"+stage+"`", text)
	}
	return found
}

// workspacePackage finds a package of a monorepo by its folder or name, in the usual places.
func workspacePackage(c *program.Call, root, name string) (dir, manifest string) {
	base := path.Base(name)
	for _, folder := range []string{name, "packages/" + base, "apps/" + base, "services/" + base} {
		if text, _ := c.Disk().Source(word.Of(root + "/" + folder + "/package.json")); text.IsKnown() {
			return root + "/" + folder, text.Text()
		}
	}
	return "", ""
}

func runPackageScript(c *program.Call) {
	switch {
	case len(c.Operands) == 0:
		c.MarkAs(action.ReadOnly) // it lists the scripts
	case c.Program().Name() == "npm":
		// Unlike the others, npm runs only scripts, and reads its own flags after the script's name too.
		c.Line = cmdline.Parse(cmdline.Syntax{Flags: c.Program().Flags}, c.Argv[1:])
		if dir := c.Value("chdir"); !dir.IsEmpty() {
			c.Env().LeaveDir()
			c.Env().EnterDir(dir)
		}
		packageScript(c, c.Operand(1).Text(), c.OperandsFrom(2))
	default:
		runScriptOrProgram(c)
	}
}

func runScriptInNode(c *program.Call) {
	languages.LoadEnvFiles(c)
	packageScript(c, c.Operand(0).Text(), c.OperandsFrom(1))
}

// runNamedScript follows a subcommand such as "npm test", which runs the script of its own name.
func runNamedScript(c *program.Call) { packageScript(c, c.Entry().Name(), c.Operands) }

func runPackageScripts(c *program.Call) {
	for _, name := range c.Operands {
		packageScript(c, name.Text(), nil)
	}
}

// runScriptOrProgram is "yarn lint": a script if there is one, and otherwise an installed program or a file.
func runScriptOrProgram(c *program.Call) {
	name := c.Operand(0).Text()
	if name == "" {
		if len(c.Flags) == 0 {
			c.MarkAs(action.NeedsNetwork) // by itself it installs
		}
		return
	}
	isScript := packageScript(c, name, c.OperandsFrom(1))
	switch {
	case isScript, isEverydayTask(name):
	case word.Fits(name, "*.ts|*.js|*.mjs|*.cjs|*.tsx"):
		languages.Interpret(c, &inline.JavaScript, c.Operands)
	case c.Lookup(name) != nil:
		c.MarkAs(action.Wrapper)
		c.Start(c.OwnedChild(c.Operands))
	}
}

// setPackageScripts looks through a script as it is set, since the same call may go on to run it.
func setPackageScripts(c *program.Call) {
	for _, setting := range c.OperandsFrom(1) {
		if key, text, _ := setting.Cut("="); key.HasPrefix("scripts") {
			c.Scripts().Run("the new "+key.Text(), text)
		}
	}
}

func runInWorkspace(c *program.Call) {
	root, _ := c.Disk().Nearest("package.json")
	if dir, _ := workspacePackage(c, root, c.Operand(0).Text()); dir != "" {
		c.Env().EnterDir(word.Of(dir))
	}
	c.MarkAs(action.Wrapper)
	c.Start(c.OwnedChild(word.Prepend("yarn", c.OperandsFrom(1))))
}

// runPackage follows npx and its kind. They are mere wrappers only where the program's name says which package runs.
func runPackage(c *program.Call) {
	isShell := c.Program().Name() == "bun"
	if c.Has("package") || isShell {
		c.Unmark(action.Wrapper)
	}
	switch {
	case c.Has("call"):
		c.Spawn(c.OwnedChild(nil), c.Value("call"))
	case len(c.Operands) > 0:
		name := c.Operand(0).Text()
		if version := strings.LastIndexByte(name, '@'); version > 0 {
			name = name[:version]
		}
		if scoped, isScoped := strings.CutPrefix(name, "@"); isScoped {
			c.Unmark(action.Wrapper)
			name = strings.TrimSuffix(scoped, "/cli")
		}
		c.Start(c.OwnedChild(word.Prepend(name, c.OperandsFrom(1))))
	}
}

func installPackages(c *program.Call) {
	if len(c.Operands) == 0 && !c.Has("ignore-scripts", "global") {
		packageScript(c, "install", nil)
		packageScript(c, "prepare", nil)
	}
}

// runInitializer is "npm create vite", which runs the package create-vite.
func runInitializer(c *program.Call) {
	if name, _, _ := strings.Cut(c.Operand(0).Text(), "@"); c.Lookup("create-"+name) != nil {
		args := slices.DeleteFunc(slices.Clone(c.OperandsFrom(1)), word.Of("--").Equal)
		c.Start(c.OwnedChild(word.Prepend("create-"+name, args)))
	}
}
