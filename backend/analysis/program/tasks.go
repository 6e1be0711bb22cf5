package program

import (
	"path"
	"slices"
	"strings"

	"sayso/backend/action"
	"sayso/backend/analysis/tasks"
)

// taskRunners run the commands that a project's file lists under a name.
var taskRunners = []program{
	{
		names: "make gmake", style: abbreviates, do: runMake,
		flags: "C,directory,chdir= f,file,makefile= I,include-dir= j,jobs? l,load-average? o,old-file= W= E,eval= n,dry-run,just-print,recon q,question",
	},
	{names: "just", flags: "f,justfile= d,working-directory,chdir= n,dry-run l,list s,show= summary set+", do: runJust},
	{names: "mise rtx", flags: "C,cd,chdir=", subs: []program{
		{names: "run r", style: stops, do: runMiseTask},
		{names: "exec x", style: raw, is: wrapper, do: startAfterDashes},
		{names: "activate env hook-env", do: shellSetup},
		{names: "install i use", is: installs},
	}},
	{names: "task invoke poe", do: func(c *call) { c.runsTasks(c.operands) }},
}

// runsTasks judges tasks by their names. The command is everyday if all of them are.
func (c *call) runsTasks(names []string) {
	for _, name := range names {
		c.judgeByWords([]string{name})
	}
	if !slices.ContainsFunc(names, func(name string) bool { return !isEverydayTask(name) }) {
		c.is(everyday)
	}
}

func runMake(c *call) {
	var targets, settings []string
	for _, operand := range c.operands {
		switch {
		case strings.Contains(operand, "="):
			settings = append(settings, operand)
		case strings.Trim(operand, "0123456789") != "":
			targets = append(targets, operand)
		}
	}
	// A setting such as SHELL=… or CC=… changes what a recipe runs.
	if !c.has("file", "eval") && !slices.ContainsFunc(settings, func(setting string) bool { return strings.ContainsAny(setting, " ;|&$`/"+action.Hole) }) {
		c.runsTasks(targets)
	}
	if c.has("dry-run", "question") {
		return
	}
	names := c.values("file")
	if len(names) == 0 {
		names = []string{"GNUmakefile", "makefile", "Makefile"}
	}
	read := func(name string) string {
		text, _ := c.content(name)
		if name == "-" {
			text, _ = c.input()
		}
		return text
	}
	for _, name := range names {
		if text := read(name); text != action.Hole {
			c.recipes("the target", tasks.Make(text, targets, settings, c.state.Dir(), read, c.sh.Spend))
			return
		}
	}
}

func (c *call) recipes(kind string, recipes []tasks.Recipe) {
	for _, recipe := range recipes {
		c.script(kind+" `"+recipe.Name+"`", recipe.Text)
	}
}

func runJust(c *call) {
	if c.has("list", "show", "summary", "dry-run") {
		c.is(readOnly)
		return
	}
	// A word after the first recipe is another recipe, or an argument that is pasted into a command.
	if len(c.operands) > 0 && !c.has("justfile", "set", "shell", "c", "command") {
		c.runsTasks(c.operands)
	}
	dir, text := c.nearest("justfile", "Justfile", ".justfile")
	if c.has("justfile") {
		text, _ = c.content(c.value("justfile"))
	} else if dir != "" {
		c.enterDir(dir)
	}
	c.recipes("the recipe", tasks.Just(text, c.operands))
}

func runMiseTask(c *call) {
	c.runsTasks([]string{c.operand(0)})
	if dir, text := c.nearest("mise.toml", ".mise.toml"); dir != "" {
		c.enterDir(dir)
		c.recipes("the task", tasks.Mise(text, c.operand(0)))
	}
}

func composerScript(c *call) {
	name := c.operand(0)
	if isAmong(name, "run run-script") {
		name = c.operand(1)
	}
	c.runsTasks([]string{name})
	if dir, manifest := c.nearest("composer.json"); tasks.PackageScript(manifest, name) != "" {
		c.scriptIn(dir, "the script `"+name+"`", tasks.PackageScript(manifest, name))
	}
}

// everydayTasks are the names that projects give to building, testing and linting.
const everydayTasks = "test|tests|build|lint|check|checks|typecheck|type-check|types|tsc|vet|fmt|format|compile|all|ci|coverage|cover|bench|e2e|unit|verify|validate"

// isEverydayTask reads names such as "test", "test:unit" and "lint-go", but not "build-and-deploy".
func isEverydayTask(name string) bool {
	first, _, _ := strings.Cut(strings.NewReplacer(":", "-", "_", "-", "/", "-").Replace(name), "-")
	return action.Known(name) && (fitsWord(first, everydayTasks) || fitsWord(name, everydayTasks)) && !fitsWord(name, "*deploy*|*publish*|*release*|*push*")
}

// nearest finds a project's file in the working folder or above, and returns its folder and text.
func (c *call) nearest(names ...string) (dir, text string) {
	dir, known := c.resolve(".")
	for ; known && len(dir) > 1 && strings.Contains(dir, "/"); dir = path.Dir(dir) {
		for _, name := range names {
			if text, written := c.content(dir + "/" + name); written || action.Known(text) {
				return dir, text
			}
		}
		if dir == c.workspace.Worktree() {
			break
		}
	}
	return "", ""
}
