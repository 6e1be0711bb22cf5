package projects

import (
	"strings"

	"sayso/backend/action"
	"sayso/backend/analysis/cmdline"
	"sayso/backend/analysis/program"
	"sayso/backend/analysis/program/outward"
	"sayso/backend/analysis/tasks"
	"sayso/backend/analysis/word"
)

// TaskRunners run the commands that a project's file lists under a name.
var TaskRunners = []program.Entry{
	{
		Names: "make gmake",
		Flags: "C,directory,chdir= f,file,makefile= I,include-dir= j,jobs? l,load-average? o,old-file= W= E,eval= " +
			"n,dry-run,just-print,recon q,question",
		Style: cmdline.Abbreviates, Handler: runMake,
	},
	{Names: "just", Flags: "f,justfile= d,working-directory,chdir= n,dry-run l,list s,show= summary set+", Handler: runJust},
	{Names: "mise rtx", Flags: "C,cd,chdir=", Subs: []program.Entry{
		{Names: "run r", Style: cmdline.FlagsFirst, Handler: runMiseTask},
		{Names: "exec x", Style: cmdline.Raw, Traits: action.Wrapper, Operands: program.CommandAfterDashes},
		{Names: "activate env hook-env", Output: program.ShellSetup},
		{Names: "install i use", Traits: action.NeedsNetwork},
	}},
	{Names: "task invoke poe", Handler: func(c *program.Call) { judgeTasks(c, c.Operands...) }},
}

// everydayTasks are the names that projects give to building, testing and linting.
const everydayTasks = "test|tests|build|lint|check|checks|typecheck|type-check|types|tsc|vet|fmt|format|compile|all|ci|coverage|cover|" +
	"bench|e2e|unit|verify|validate"

// isEverydayTask reads names such as "test", "test:unit" and "lint-go", but not "build-and-deploy".
func isEverydayTask(name string) bool {
	first := name[:strings.IndexAny(name+"-", ":_/-")]
	isEveryday := word.Fits(first, everydayTasks) || word.Fits(name, everydayTasks)
	return isEveryday && action.Known(name) && !word.Fits(name, "*deploy*|*publish*|*release*|*push*")
}

// judgeTasks goes by the names of tasks. The command is everyday if all of them are.
func judgeTasks(c *program.Call, names ...word.Word) {
	allEveryday := true
	for _, name := range names {
		if !name.Fits(everydayTasks) {
			outward.JudgeByWords(c, name)
		}
		allEveryday = allEveryday && isEverydayTask(name.Text())
	}
	if allEveryday {
		c.MarkAs(action.Everyday)
	}
}

func runRecipes(c *program.Call, kind string, recipes []tasks.Recipe) {
	for _, recipe := range recipes {
		c.Scripts().Run(kind+" `"+recipe.Name+"`", word.Of(recipe.Text))
	}
}

func runMake(c *program.Call) {
	var targets, settings []word.Word
	for _, operand := range c.Operands {
		switch {
		case operand.Contains("="):
			settings = append(settings, operand)
		case !operand.Trim("0123456789").IsEmpty(): // a number belongs to -j
			targets = append(targets, operand)
		}
	}
	// A setting such as SHELL=… or CC=… changes what a recipe runs.
	if !c.Has("file", "eval") && !word.Concat(settings...).ContainsAny(" ;|&$`/"+action.Hole) {
		judgeTasks(c, targets...)
	}
	if c.Has("dry-run", "question") {
		return
	}
	names := word.Texts(c.Values("file"))
	if len(names) == 0 {
		names = []string{"GNUmakefile", "makefile", "Makefile"}
	}
	read := func(name string) string {
		text, _ := c.Disk().Source(word.Of(name))
		if name == "-" {
			text, _ = c.Input()
		}
		return text.Text()
	}
	for _, name := range names {
		if text := read(name); text != action.Hole {
			runRecipes(c, "the target", tasks.Make(text, word.Texts(targets), word.Texts(settings), c.Env().Dir().Text(), read, c.Spend))
			return
		}
	}
}

func runJust(c *program.Call) {
	if c.Has("list", "show", "summary", "dry-run") {
		c.MarkAs(action.ReadOnly)
		return
	}
	// A word after the first recipe is another recipe, or an argument that is pasted into a command.
	if len(c.Operands) > 0 && !c.Has("justfile", "set", "shell", "c", "command") {
		judgeTasks(c, c.Operands...)
	}
	dir, text := c.Disk().Nearest("justfile", "Justfile", ".justfile")
	if c.Has("justfile") {
		named, _ := c.Disk().Source(c.Value("justfile"))
		text = named.Text()
	} else if dir != "" {
		c.Env().EnterDir(word.Of(dir))
	}
	runRecipes(c, "the recipe", tasks.Just(text, word.Texts(c.Operands)))
}

func runMiseTask(c *program.Call) {
	judgeTasks(c, c.Operand(0))
	if dir, text := c.Disk().Nearest("mise.toml", ".mise.toml"); dir != "" {
		c.Env().EnterDir(word.Of(dir))
		runRecipes(c, "the task", tasks.Mise(text, c.Operand(0).Text()))
	}
}

func composerScript(c *program.Call) {
	name := c.Operand(0)
	if name.Fits("run|run-script") {
		name = c.Operand(1)
	}
	judgeTasks(c, name)
	dir, manifest := c.Disk().Nearest("composer.json")
	if text := tasks.PackageScript(manifest, name.Text()); text != "" {
		c.Scripts().RunIn(word.Of(dir), "the script `"+name.Text()+"`", word.Of(text))
	}
}
