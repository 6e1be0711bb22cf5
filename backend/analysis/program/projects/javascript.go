package projects

import (
	"cmp"

	"sayso/backend/action"
	"sayso/backend/analysis/cmdline"
	"sayso/backend/analysis/inline"
	"sayso/backend/analysis/program"
	"sayso/backend/analysis/program/git"
	"sayso/backend/analysis/program/languages"
	"sayso/backend/analysis/program/reach"
	"sayso/backend/analysis/tasks"
	"sayso/backend/analysis/word"
)

// JavaScriptTools are node, its package managers, and what they commonly install.
var JavaScriptTools = []program.Entry{
	{
		Names: "node nodejs tsx ts-node vite-node zx",
		Flags: "e,eval= p,print r,require= import= loader= env-file= env-file-if-exists= input-type= test c,check v,version " +
			"C,conditions= P,project=",
		Style: cmdline.FlagsFirst, Handler: languages.Node,
		Rows: []program.Row{{When: "--run !--eval|print", Handler: runScriptInNode}},
	},
	{Names: "npm", Flags: "C,prefix,chdir= w,workspace= registry= loglevel= userconfig= cache= tag=", Subs: packageSubs},
	{
		Names: "pnpm", Flags: "C,dir,chdir= F,filter= r,recursive w,workspace-root reporter=",
		Style: cmdline.FlagsFirst, Handler: runScriptOrProgram,
		Subs: packageSubs,
	},
	{Names: "yarn yarnpkg", Flags: "cwd,chdir=", Style: cmdline.FlagsFirst, Handler: runScriptOrProgram, Subs: packageSubs},
	{
		Names: "bun", Flags: "cwd,chdir= F,filter= e,eval= p,print= env-file= r,preload=",
		Style: cmdline.FlagsFirst, Handler: bun,
		Subs: packageSubs,
	},
	{Names: "npx pnpx bunx", Flags: packageRunnerFlags, Style: cmdline.FlagsFirst, Traits: action.Wrapper, Handler: runPackage},
	{Names: "corepack", Style: cmdline.FlagsFirst, Traits: action.Wrapper, Operands: program.OwnedCommand},
	{Names: "npm-run-all run-s run-p", Handler: runPackageScripts},
	{Names: "deno", Flags: "c,config= env-file? cwd,chdir=", Rows: []program.Row{
		{When: "test|check|lint|fmt|bench|compile", Traits: action.Everyday},
		{When: "eval", Handler: func(c *program.Call) { languages.RunCode(c, &inline.JavaScript, c.Operand(1)) }},
		{When: "run http://*|https://*", Handler: (*program.Call).RunsFetchedCode},
		{When: "run", Handler: func(c *program.Call) { languages.Interpret(c, &inline.JavaScript, c.OperandsFrom(1)) }},
		{When: "task", Handler: denoTask},
		{When: "publish", Harms: action.ChangesRegistry},
		{When: "install|add|cache", Traits: action.NeedsNetwork},
	}},
	{
		Names:  "tsc vue-tsc tsgo svelte-check jest vitest mocha ava tap karma tsup esbuild rollup webpack knip madge",
		Traits: action.Everyday,
	},
	{
		Names:  "eslint oxlint stylelint markdownlint markdownlint-cli2 prettier biome dprint cspell commitlint",
		Traits: action.Everyday, Operands: program.Formatted,
	},
	{
		Names: "c8 nyc", Flags: "r,reporter= x,exclude= n,include=", Style: cmdline.FlagsFirst,
		Traits: action.Wrapper, Operands: program.OwnedCommand,
		Rows: []program.Row{{When: "report|check-coverage", Traits: action.Everyday}},
	},
	{
		Names: "vite next nuxt astro ng nest expo storybook remix playwright cypress svelte-kit react-scripts",
		Flags: "outDir=",
		Rows: []program.Row{
			{
				When: "build --emptyOutDir --outDir", Traits: action.Everyday,
				Handler: func(c *program.Call) { c.TreatAs(program.Emptied, c.Values("outDir")) },
			},
			{When: "build|test|lint|check|run|sync|typecheck", Traits: action.Everyday},
		},
	},
	{
		Names: "turbo", Flags: monorepoFlags, Handler: runMonorepoTasks,
		Rows: []program.Row{{When: "exec", Operands: program.CommandAfterDashes}},
	},
	{Names: "lerna", Flags: monorepoFlags, Handler: runMonorepoTasks, Rows: monorepoRows},
	{Names: "nx", Flags: monorepoFlags, Handler: runNxTask, Rows: monorepoRows},
	{Names: "create-vite create-vue create-svelte", Rows: []program.Row{{When: "--overwrite|force", Operands: program.Emptied}}},
	{Names: "gh-pages", Flags: "b,branch= d,dist= o,remote=", Reaches: reach.Account, Outward: program.Sends, Handler: publishPages},
	{Names: "semantic-release release-it np", Flags: "d,dry-run,preview", Harms: action.ChangesRegistry},
	{Names: "changeset vsce ovsx jsr", Rows: []program.Row{{When: "publish|unpublish", Harms: action.ChangesRegistry}}},
}

const monorepoFlags = "F,filter= scope= concurrency= p,projects= base= head= output-logs="

var monorepoRows = []program.Row{
	{When: "exec", Operands: program.CommandAfterDashes},
	{When: "publish|release", Harms: action.ChangesRegistry, Operands: program.Ignored},
}

func monorepoTasks(c *program.Call) []word.Word {
	if c.Operand(0).Fits("run|run-many|affected") {
		return c.Operands[1:]
	}
	return c.Operands
}

func runMonorepoTasks(c *program.Call) {
	if names := monorepoTasks(c); len(names) > 0 {
		judgeTasks(c, names...)
	}
}

// runNxTask takes only the first word for a task, since a project follows.
func runNxTask(c *program.Call) {
	if names := monorepoTasks(c); len(names) > 0 {
		judgeTasks(c, names[0])
	}
}

func bun(c *program.Call) {
	switch {
	case c.Has("print"):
		languages.PrintJavaScript(c, c.Value("print"))
	case c.Has("eval"):
		languages.RunCode(c, &inline.JavaScript, c.Value("eval"))
	default:
		runScriptOrProgram(c)
	}
}

func denoTask(c *program.Call) {
	name := c.Operand(1)
	dir, manifest := c.Disk().Nearest("deno.json", "deno.jsonc")
	if text := tasks.DenoTask(manifest, name.Text()); text != "" {
		c.Scripts().RunIn(word.Of(dir), "the task `"+name.Text()+"`", word.Of(text))
	}
	packageScript(c, name.Text(), c.OperandsFrom(2))
}

func publishPages(c *program.Call) {
	git.Push(c, "origin", "the site", cmp.Or(c.Value("branch").Text(), "gh-pages"))
}
