package projects

import (
	"strings"

	"sayso/backend/action"
	"sayso/backend/analysis/cmdline"
	"sayso/backend/analysis/inline"
	"sayso/backend/analysis/program"
	"sayso/backend/analysis/program/languages"
	"sayso/backend/analysis/word"
)

const pythonRunFlags = "with= with-requirements= with-editable= from= p,python= extra= group= package= env-file= index= index-url= " +
	"spec= m,module e,env="

// PythonTools test, lint, install and publish in Python.
var PythonTools = []program.Entry{
	{Names: "pytest py.test unittest nose2 doctest compileall py_compile build sphinx-build", Traits: action.Everyday},
	{Names: "tox nox", Flags: "e,s,session=", Traits: action.Everyday, Rows: []program.Row{
		{When: "-e=*publish*|*release*|*deploy*"},
		{When: "exec|e", Operands: program.CommandAfterDashes},
	}},
	{Names: "coverage", Flags: "m,module", Traits: action.Everyday, Rows: []program.Row{
		{When: "run pytest|unittest -m", Traits: action.Everyday},
		{When: "run", Handler: func(c *program.Call) { languages.Interpret(c, &inline.Python, c.OperandsFrom(1)) }},
	}},
	{
		Names:  "ruff flake8 pylint mypy pyright basedpyright ty pyflakes pycodestyle bandit codespell yamllint",
		Traits: action.Everyday, Operands: program.Formatted,
	},
	{Names: "black isort", Habits: program.Rewrites, Traits: action.Everyday, Operands: program.Formatted},
	{Names: "molecule", Rows: []program.Row{{When: "test|lint|syntax|verify", Traits: action.Everyday}}},
	{Names: "pre-commit prek lefthook", Rows: []program.Row{{When: "run", Traits: action.Everyday}}},
	{Names: "pip", Flags: "r,requirement= i,index-url= t,target= e,editable=", Rows: []program.Row{
		{When: "install|download|wheel", Traits: action.NeedsNetwork},
		{When: "cache dir $", Traits: action.ReadOnly, Folder: "$PIP_CACHE_DIR|~/.cache/pip"},
		{When: "list|show|freeze|check", Traits: action.ReadOnly},
	}},
	{
		Names: "uv poetry pipenv pdm hatch rye pixi pipx", Flags: "C,directory,chdir= project=",
		Subs: []program.Entry{
			{Names: "run", Flags: pythonRunFlags, Style: cmdline.FlagsFirst, Traits: action.Wrapper, Handler: runInEnvironment},
			{Names: "tool", Subs: []program.Entry{
				{Names: "run", Flags: pythonRunFlags, Style: cmdline.FlagsFirst, Traits: action.Wrapper, Handler: runInEnvironment},
			}},
		},
		Rows: []program.Row{
			{When: "publish", Harms: action.ChangesRegistry},
			{When: "pip list|show|freeze|tree", Traits: action.ReadOnly},
			{When: "tree|show|list", Traits: action.ReadOnly},
			{When: "sync|add|install|lock|update|pip|venv", Traits: action.NeedsNetwork},
			{When: "build|check|test|fmt", Traits: action.Everyday},
		},
	},
	{Names: "venv virtualenv", Flags: "p,python= prompt=", Rows: []program.Row{{When: "--clear", Operands: program.Emptied}}},
	{Names: "uvx", Flags: pythonRunFlags, Style: cmdline.FlagsFirst, Traits: action.Wrapper, Handler: runInEnvironment},
	{Names: "twine flit maturin setup.py", Rows: []program.Row{
		{When: "... upload|publish", Harms: action.ChangesRegistry},
		{When: "check|build", Traits: action.Everyday},
	}},
}

// runInEnvironment follows "uv run" and its kind. They are mere wrappers only where they bring in no further package.
func runInEnvironment(c *program.Call) {
	languages.LoadEnvFiles(c)
	if c.Has("with", "from", "with-requirements", "spec") {
		c.Unmark(action.Wrapper)
	}
	switch name, _, _ := strings.Cut(c.Operand(0).Text(), "@"); {
	case name == "":
	case name == "-" || strings.HasSuffix(name, ".py") && c.Lookup(name) == nil:
		c.Unmark(action.Wrapper)
		languages.Interpret(c, &inline.Python, c.Operands)
	default:
		c.Start(c.OwnedChild(word.Prepend(name, c.OperandsFrom(1))))
	}
}
