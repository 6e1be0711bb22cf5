package program

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"sayso/backend/action"
	"sayso/backend/analysis/inline"
	"sayso/backend/analysis/tasks"
	"sayso/backend/text/words"
)

const packageRunnerFlags = "p,package= c,call= y,yes shell-mode"

var packageSubs = []program{
	{names: "run run-script rum urn", style: stops, do: runPackageScript},
	{names: "test t tst", style: stops, do: runNamedScript},
	{names: "start stop restart", style: stops, do: runNamedScript},
	{names: "exec x dlx", flags: packageRunnerFlags, style: stops, is: wrapper, do: runPackage},
	{names: "install i in ci add a update up upgrade", flags: "g,global", is: installs, do: installPackages},
	{names: "uninstall remove rm un dedupe prune rebuild link", do: nothing},
	{names: "create init", style: raw, do: runInitializer},
	{names: "publish", flags: "tag= access= otp=", is: registry},
	{names: "unpublish deprecate", is: registry},
	{names: "dist-tag owner access team", rows: []row{{when: "add|rm|remove|set|grant|revoke|destroy", is: registry}}},
	{names: "npm", rows: []row{{when: "publish", is: registry}}},
	{names: "token", rows: []row{{when: "create", is: printsCredentials}, {when: "revoke", is: changesCredentials}}},
	{names: "config c get", rows: []row{{when: "... *_auth*|*password*|*uthToken*", is: printsCredentials}, {when: "get|list|ls", is: readOnly}}},
	{names: "pkg", do: nothing, rows: []row{{when: "get", is: readOnly}, {when: "set", do: setPackageScripts}}},
	{names: "ls list ll why explain root bin prefix help", is: readOnly},
	{names: "outdated view info show audit search pack version cache store pm whoami login logout", do: nothing},
	{names: "workspaces recursive", rows: []row{{when: "... publish", is: registry}}},
	{names: "workspace", style: stops, do: runInWorkspace},
}

var javascriptTools = []program{
	{names: "npm", flags: "C,prefix,chdir= w,workspace= registry= loglevel= userconfig= cache= tag=", subs: packageSubs},
	{names: "pnpm", flags: "C,dir,chdir= F,filter= r,recursive w,workspace-root reporter=", style: stops, subs: packageSubs, do: runScriptOrProgram},
	{names: "yarn yarnpkg", flags: "cwd,chdir=", style: stops, subs: packageSubs, do: runScriptOrProgram},
	{names: "bun", flags: "cwd,chdir= F,filter= e,eval= p,print= env-file= r,preload=", style: stops, subs: packageSubs, do: bun},
	{names: "npx pnpx bunx", flags: packageRunnerFlags, style: stops, is: wrapper, do: runPackage},
	{names: "corepack", style: stops, is: wrapper, do: startOwned},
	{names: "npm-run-all run-s run-p", do: runPackageScripts},
	{names: "deno", flags: "c,config= env-file? cwd,chdir=", rows: []row{
		{when: "test|check|lint|fmt|bench|compile", is: everyday},
		{when: "eval", do: func(c *call) { c.inlineProgram(&inline.JavaScript, c.operand(1)) }},
		{when: "run http://*|https://*", do: runsFetchedCode},
		{when: "run", do: func(c *call) { c.interpret(&inline.JavaScript, c.from(1)) }},
		{when: "task", do: denoTask}, {when: "publish", is: registry}, {when: "install|add|cache", is: installs},
	}},
	{names: "tsc vue-tsc tsgo svelte-check jest vitest mocha ava tap karma tsup esbuild rollup webpack knip madge", is: everyday},
	{names: "eslint oxlint stylelint markdownlint markdownlint-cli2 prettier biome dprint cspell commitlint", is: everyday, do: formats},
	{names: "c8 nyc", flags: "r,reporter= x,exclude= n,include=", style: stops, is: wrapper, do: startOwned, rows: []row{{when: "report|check-coverage", is: everyday}}},
	{names: "vite next nuxt astro ng nest expo storybook remix playwright cypress svelte-kit react-scripts", flags: "outDir=", rows: []row{
		{when: "build --emptyOutDir --outDir", is: everyday, do: func(c *call) { c.empty(c.values("outDir")) }},
		{when: "build|test|lint|check|run|sync|typecheck", is: everyday},
	}},
	{names: "turbo nx lerna", flags: "F,filter= scope= concurrency= p,projects= base= head= output-logs=", do: monorepoTask},
	{names: "create-vite create-vue create-svelte", rows: []row{{when: "--overwrite|force", do: emptyOperands}}},
	{names: "gh-pages", flags: "b,branch= d,dist= o,remote=", do: func(c *call) { c.push("origin", "the site", cmp.Or(c.value("branch"), "gh-pages")) }},
	{names: "semantic-release release-it np", flags: "d,dry-run,preview", is: registry},
	{names: "changeset vsce ovsx jsr", rows: []row{{when: "publish|unpublish", is: registry}}},
}

// packageScript looks through a script of package.json, with its pre and post scripts.
func (c *call) packageScript(name string, args []string) (found bool) {
	if len(args) > 0 && args[0] == "--" {
		args = args[1:]
	}
	if isEverydayTask(name) && !slices.ContainsFunc(c.Argv, func(word string) bool { return fitsWord(word, "--script-shell*|--node-options*|--userconfig*") }) {
		c.is(everyday)
	}
	c.judgeByWords([]string{name})
	dir, manifest := c.nearest("package.json")
	if c.has("filter", "workspace") && c.chain[0].name() != "node" {
		dir, manifest = c.workspacePackage(dir, c.value("filter", "workspace"))
	}
	for _, stage := range []string{"pre" + name, name, "post" + name} {
		text := tasks.PackageScript(manifest, stage)
		if text == "" {
			continue
		}
		if stage == name {
			text, found = strings.TrimSpace(text+" "+words.Join(args)), true
		}
		c.scriptIn(dir, "the script `"+stage+"`", text)
	}
	return found
}

// workspacePackage finds a package of a monorepo by its folder or name, in the usual places.
func (c *call) workspacePackage(root, name string) (dir, manifest string) {
	for _, folder := range []string{name, "packages/" + path.Base(name), "apps/" + path.Base(name), "services/" + path.Base(name)} {
		if text, _ := c.content(root + "/" + folder + "/package.json"); action.Known(text) {
			return root + "/" + folder, text
		}
	}
	return "", ""
}

func runPackageScript(c *call) {
	switch {
	case len(c.operands) == 0:
		c.is(readOnly)
	case c.chain[0].name() == "npm":
		// Unlike the others, npm reads its own flags after the script's name too.
		c.arguments = parse(&program{names: "npm", flags: c.chain[0].flags}, c.Argv[1:])
		if dir := c.value("chdir"); dir != "" {
			c.state = c.State.In(c.State.Abs(dir))
		}
		c.packageScript(c.operand(1), c.from(2))
	default:
		runScriptOrProgram(c)
	}
}

// setPackageScripts looks through a script as it is set, since the same call may go on to run it.
func setPackageScripts(c *call) {
	for _, setting := range c.from(1) {
		if key, text, _ := strings.Cut(setting, "="); strings.HasPrefix(key, "scripts") {
			c.script("the new "+key, text)
		}
	}
}

func runNamedScript(c *call) { c.packageScript(c.leaf().name(), c.operands) }

func runPackageScripts(c *call) {
	for _, name := range c.operands {
		c.packageScript(name, nil)
	}
}

// runScriptOrProgram is "yarn lint": a script if there is one, and otherwise an installed program or a file.
func runScriptOrProgram(c *call) {
	name := c.operand(0)
	switch {
	case name == "" && len(c.flags) == 0:
		c.is(installs)
	case name == "" || c.packageScript(name, c.from(1)) || isEverydayTask(name):
	case fitsWord(name, "*.ts|*.js|*.mjs|*.cjs|*.tsx"):
		c.interpret(&inline.JavaScript, c.operands)
	case c.lookup(name) != nil:
		c.is(wrapper)
		startOwned(c)
	}
}

func runInWorkspace(c *call) {
	dir, _ := c.nearest("package.json")
	if dir, _ = c.workspacePackage(dir, c.operand(0)); dir != "" {
		c.enterDir(dir)
	}
	c.is(wrapper)
	c.start(c.owned(append([]string{"yarn"}, c.from(1)...)))
}

func bun(c *call) {
	switch {
	case c.has("print"):
		c.inlineProgram(&inline.JavaScript, printed(c.value("print")))
	case c.has("eval"):
		c.inlineProgram(&inline.JavaScript, c.value("eval"))
	default:
		runScriptOrProgram(c)
	}
}

func runPackage(c *call) {
	if c.has("package") || c.leaf().name() == "exec" && c.Argv[0] == "bun" {
		c.isNot(wrapper)
	}
	switch {
	case c.has("call"):
		c.spawn(c.owned(nil), c.value("call"))
	case len(c.operands) > 0:
		name := c.operands[0]
		if at := strings.LastIndexByte(name, '@'); at > 0 {
			name = name[:at]
		}
		if strings.HasPrefix(name, "@") {
			c.isNot(wrapper)
			name = strings.TrimSuffix(name[1:], "/cli")
		}
		c.start(c.owned(append([]string{name}, c.from(1)...)))
	}
}

func installPackages(c *call) {
	if len(c.operands) == 0 && !c.has("ignore-scripts", "global") {
		c.packageScript("install", nil)
		c.packageScript("prepare", nil)
	}
}

func denoTask(c *call) {
	dir, manifest := c.nearest("deno.json", "deno.jsonc")
	if text := tasks.DenoTask(manifest, c.operand(1)); text != "" {
		c.scriptIn(dir, "the task `"+c.operand(1)+"`", text)
	}
	c.packageScript(c.operand(1), c.from(2))
}

func monorepoTask(c *call) {
	names := c.operands
	if isAmong(c.operand(0), "run run-many affected") {
		names = names[1:]
	}
	if c.Argv[0] == "nx" {
		names = names[:min(1, len(names))] // a project follows
	}
	switch {
	case c.operand(0) == "exec":
		startAfterDashes(c)
	case c.Argv[0] != "turbo" && isAmong(c.operand(0), "publish release") && !c.isDryRun():
		c.is(registry)
	case len(names) > 0:
		c.runsTasks(names)
	}
}

// runInitializer is "npm create vite", which runs the package create-vite.
func runInitializer(c *call) {
	if name, _, _ := strings.Cut(c.operand(0), "@"); c.lookup("create-"+name) != nil {
		args := slices.DeleteFunc(slices.Clone(c.from(1)), func(word string) bool { return word == "--" })
		c.start(c.owned(append([]string{"create-" + name}, args...)))
	}
}
