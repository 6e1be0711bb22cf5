package program

import (
	"strings"

	"sayso/backend/analysis/inline"
)

const pythonRunFlags = "with= with-requirements= with-editable= from= p,python= extra= group= package= env-file= index= index-url= spec= m,module e,env="

var pythonTools = []program{
	{names: "pytest py.test unittest nose2 doctest compileall py_compile build sphinx-build", is: everyday},
	{names: "tox nox", flags: "e,s,session=", is: everyday, rows: []row{{when: "-e=*publish*|*release*|*deploy*"}, {when: "exec|e", do: startAfterDashes}}},
	{names: "coverage", flags: "m,module", is: everyday, rows: []row{{when: "run pytest|unittest -m", is: everyday}, {when: "run", do: func(c *call) { c.interpret(&inline.Python, c.from(1)) }}}},
	{names: "ruff black isort flake8 pylint mypy pyright basedpyright ty pyflakes pycodestyle bandit codespell yamllint", is: everyday, do: formats},
	{names: "molecule", rows: []row{{when: "test|lint|syntax|verify", is: everyday}}},
	{names: "pre-commit prek lefthook", rows: []row{{when: "run", is: everyday}}},
	{names: "pip", flags: "r,requirement= i,index-url= t,target= e,editable=", rows: []row{
		{when: "install|download|wheel", is: installs}, {when: "list|show|freeze|check", is: readOnly},
	}},
	{
		names: "uv poetry pipenv pdm hatch rye pixi pipx", flags: "C,directory,chdir= project=",
		subs: []program{
			{names: "run", flags: pythonRunFlags, style: stops, is: wrapper, do: runInEnvironment},
			{names: "tool", subs: []program{{names: "run", flags: pythonRunFlags, style: stops, is: wrapper, do: runInEnvironment}}},
		},
		rows: []row{
			{when: "publish", is: registry}, {when: "pip list|show|freeze|tree", is: readOnly}, {when: "tree|show|list", is: readOnly},
			{when: "sync|add|install|lock|update|pip|venv", is: installs}, {when: "build|check|test|fmt", is: everyday},
		},
	},
	{names: "venv virtualenv", flags: "p,python= prompt=", rows: []row{{when: "--clear", do: emptyOperands}}},
	{names: "uvx", flags: pythonRunFlags, style: stops, is: wrapper, do: runInEnvironment},
	{names: "twine flit maturin setup.py", rows: []row{{when: "... upload|publish", is: registry}, {when: "check|build", is: everyday}}},
}

func runInEnvironment(c *call) {
	c.loadEnvFiles()
	if c.has("with", "from", "with-requirements", "spec") {
		c.isNot(wrapper)
	}
	name, _, _ := strings.Cut(c.operand(0), "@")
	switch {
	case name == "":
	case name == "-" || strings.HasSuffix(name, ".py") && c.lookup(name) == nil:
		c.isNot(wrapper)
		c.interpret(&inline.Python, c.operands)
	default:
		c.start(c.owned(append([]string{name}, c.from(1)...)))
	}
}
