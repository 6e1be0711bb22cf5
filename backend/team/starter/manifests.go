package starter

import (
	"regexp"
	"slices"
	"strings"

	"github.com/tailscale/hujson"
	"github.com/tidwall/gjson"
)

// taskName is a name that needs no quotes in a command.
var taskName = regexp.MustCompile(`^[A-Za-z][\w:.-]*$`)

// manifest reads a JSON file, which may have comments.
func (p *project) manifest(names ...string) gjson.Result {
	text, name := p.read(names...)
	if name == "" {
		return gjson.Result{}
	}
	plain, err := hujson.Standardize([]byte(text))
	if err != nil {
		p.fail(name, "is no valid JSON: "+strings.TrimPrefix(err.Error(), "hujson: "))
	}
	return gjson.ParseBytes(plain)
}

func scripts(table gjson.Result, runner string) []command {
	var commands []command
	table.ForEach(func(name, script gjson.Result) bool {
		// npm init writes a test script that always fails.
		if taskName.MatchString(name.Str) && !strings.Contains(script.String(), "no test specified") {
			commands = append(commands, task(runner, name.Str, script.String(), false)...)
		}
		return true
	})
	return commands
}

func (p *project) packageScripts() []command {
	manifest := p.manifest("package.json")
	manager, _, _ := strings.Cut(manifest.Get("packageManager").Str, "@")
	if !slices.Contains([]string{"npm", "pnpm", "yarn", "bun"}, manager) {
		manager = p.firstPresent("npm", [2]string{"pnpm-lock.yaml", "pnpm"}, [2]string{"yarn.lock", "yarn"}, [2]string{"bun.lock", "bun"}, [2]string{"bun.lockb", "bun"})
	}
	// Each script is spelled as people type it. A rule that stops one also needs the long spelling.
	short := map[string]string{"npm": "npm run", "pnpm": "pnpm", "yarn": "yarn", "bun": "bun run"}[manager]
	commands := scripts(manifest.Get("scripts"), short)
	for i, c := range commands {
		if c.text == "npm run test" {
			commands[i].text = "npm test"
		}
		if c.role == ships && short == manager {
			commands = append(commands, command{text: manager + " run" + strings.TrimPrefix(c.text, manager), role: ships})
		}
	}
	return commands
}

func (p *project) denoTasks() []command {
	return scripts(p.manifest("deno.json", "deno.jsonc").Get("tasks"), "deno task")
}

var (
	makeRule   = regexp.MustCompile(`(?m)^([A-Za-z][\w. -]*?) *::?(?:[^:=]|$)`)
	justRecipe = regexp.MustCompile(`(?m)^@?([A-Za-z][\w-]*)( +[^:\n]*)?:(?:[^=]|$)`)
)

func (p *project) makeTargets() []command {
	text, _ := p.read("GNUmakefile", "makefile", "Makefile")
	var names []string
	for _, rule := range makeRule.FindAllStringSubmatch(text, -1) {
		names = append(names, strings.Fields(rule[1])...)
	}
	// A name with a dot is a file, such as test.o.
	return namedTasks("make", slices.DeleteFunc(names, func(name string) bool { return strings.Contains(name, ".") }))
}

func (p *project) justRecipes() []command {
	text, _ := p.read("justfile", "Justfile", ".justfile")
	var names []string
	for _, recipe := range justRecipe.FindAllStringSubmatch(text, -1) {
		names = append(names, recipe[1])
	}
	return namedTasks("just", names)
}

func namedTasks(runner string, names []string) []command {
	var commands []command
	for i, name := range names {
		if !slices.Contains(names[:i], name) {
			commands = append(commands, task(runner, name, "", true)...)
		}
	}
	return commands
}

// languageTools lists the commands that come with a language, for the manifests that have no tasks of their own.
func (p *project) languageTools() []command {
	var commands []command
	add := func(present bool, text string, role role, takesTasks bool) {
		if present {
			commands = append(commands, command{text, role, slices.Contains(checkRoles, role), takesTasks})
		}
	}
	add(p.has("go.mod"), "go vet ./...", lints, false)
	add(p.has("go.mod"), "go test ./...", tests, false)
	add(p.has("go.mod"), "go build ./...", builds, false)
	add(p.has("Cargo.toml"), "cargo clippy", lints, false)
	add(p.has("Cargo.toml"), "cargo test", tests, false)
	add(p.has("Cargo.toml"), "cargo build", builds, false)
	add(p.has("pom.xml"), p.firstPresent("mvn", [2]string{"mvnw", "./mvnw"})+" test", tests, true)
	add(p.has("build.gradle") || p.has("build.gradle.kts"), p.firstPresent("gradle", [2]string{"gradlew", "./gradlew"})+" test", tests, true)
	add(p.has("mix.exs"), "mix test", tests, false)
	add(p.has("Gemfile") && p.has(".rspec"), "bundle exec rspec", tests, false)
	add(p.has("Gemfile") && p.has(".rubocop.yml"), "bundle exec rubocop", lints, false)

	python, _ := p.read("pyproject.toml", "requirements-dev.txt", "requirements.txt")
	runner := p.firstPresent("", [2]string{"uv.lock", "uv run "}, [2]string{"poetry.lock", "poetry run "})
	add(strings.Contains(python, "ruff") || p.has("ruff.toml"), runner+"ruff check .", lints, false)
	add(strings.Contains(python, "mypy") || p.has("mypy.ini"), runner+"mypy .", types, false)
	add(strings.Contains(python, "pytest") || p.has("pytest.ini"), runner+"pytest", tests, false)
	return commands
}
