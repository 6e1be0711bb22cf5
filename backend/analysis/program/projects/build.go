// Package projects knows the tools that build, test and publish a project, install its packages and run its tasks.
package projects

import (
	"path"
	"slices"
	"strings"

	"sayso/backend/action"
	"sayso/backend/analysis/cmdline"
	"sayso/backend/analysis/program"
	"sayso/backend/analysis/program/outward"
	"sayso/backend/analysis/program/reach"
	"sayso/backend/analysis/word"
)

// BuildTools build, test and publish in the compiled languages and Ruby.
var BuildTools = []program.Entry{
	{
		Names: "go",
		Flags: "C,chdir= o> exec= toolexec= vettool= run= tags= coverprofile> ldflags= bench= count= timeout= w u",
		Style: cmdline.OneDash,
		Rows: []program.Row{
			{When: "-exec|toolexec|vettool"},
			{When: "build|test|vet|fmt", Traits: action.Everyday},
			{When: "tool cover|pprof|vet", Traits: action.Everyday},
			{When: "mod verify", Traits: action.Everyday},
			{When: "version|doc|list|help", Traits: action.ReadOnly},
			{When: "env GOMODCACHE $ !-w|u", Traits: action.ReadOnly, Folder: "$GOMODCACHE|$GOPATH/pkg/mod|~/go/pkg/mod"},
			{When: "env GOPATH $ !-w|u", Traits: action.ReadOnly, Folder: "$GOPATH|~/go"},
			{When: "env GOCACHE $ !-w|u", Traits: action.ReadOnly, Folder: "$GOCACHE|~/.cache/go-build"},
			{When: "env !-w|u", Traits: action.ReadOnly},
			{When: "mod graph|why", Traits: action.ReadOnly},
			{When: "run|tool", Handler: goRun},
			{When: "get|install", Traits: action.NeedsNetwork},
			{When: "mod download|tidy|vendor", Traits: action.NeedsNetwork},
		},
	},
	{
		Names: "gofmt goimports gofumpt shfmt clang-format", Flags: "style=", Style: cmdline.OneDash,
		Traits: action.Everyday, Operands: program.Formatted,
	},
	{Names: "golangci-lint staticcheck govulncheck revive errcheck gosec ginkgo", Traits: action.Everyday},
	{Names: "gotestsum", Traits: action.Everyday, Rows: []program.Row{
		{When: "--raw-command|post-run-command", Operands: program.CommandAfterDashes},
	}},
	{Names: "goreleaser", Rows: []program.Row{
		{When: "release !--snapshot", Harms: action.ChangesRegistry},
		{When: "build|check", Traits: action.Everyday},
	}},
	{
		Names: "cargo cross",
		Flags: "C,chdir= manifest-path= p,package= F,features= target= target-dir= config= Z= n,dry-run",
		Rows: []program.Row{
			{When: "--config"},
			{When: "clean --target-dir", Handler: func(c *program.Call) { c.TreatAs(program.Emptied, c.Values("target-dir")) }},
			{When: "build|b|test|t|check|c|clippy|fmt|doc|bench|nextest|llvm-cov|audit|deny", Traits: action.Everyday},
			{When: "+* build|test|check|clippy|fmt|doc|bench", Traits: action.Everyday},
			{When: "tree|metadata|version|pkgid", Traits: action.ReadOnly},
			{When: "add|fetch|install|update", Traits: action.NeedsNetwork},
			{When: "sqlx database drop|reset", Harms: action.DestroysData},
			{When: "sqlx migrate run", Reaches: reach.ProjectDatabase, Outward: program.Changes},
			{When: "sqlx migrate revert", Harms: action.DestroysData},
			{When: "watch", Operands: program.MayBeAnything},
			{When: "run|r", Handler: outward.RunsProject},
			{When: "publish|yank", Harms: action.ChangesRegistry},
			{When: "+*|workspaces|ws publish|yank", Harms: action.ChangesRegistry},
			{When: "owner --add|remove", Harms: action.ChangesRegistry},
			{When: "release --execute", Harms: action.ChangesRegistry},
		},
	},
	{
		Names: "rustfmt rustc gcc g++ cc c++ clang clang++ javac kotlinc swiftc clang-tidy cppcheck ghc gfortran",
		Flags: "o>", Traits: action.Everyday,
	},
	{
		Names: "shellcheck hadolint actionlint tflint luacheck stylua busted hlint swiftlint ktlint phpunit phpstan psalm pest " +
			"phpcs rspec ./rspec rubocop ./rubocop standardrb ctest bats",
		Traits: action.Everyday,
	},
	{
		Names: "vale typos markdown-link-check ansible-lint elm-test pyrefly pydocstyle vulture deptry ktfmt detekt scalafmt " +
			"statix deadnix",
		Traits: action.Everyday, Operands: program.Formatted,
	},
	{Names: "sqlfluff taplo mkdocs mdbook jekyll zola docusaurus vitepress", Rows: []program.Row{
		{When: "gh-deploy|deploy", Reaches: reach.Account, Outward: program.Sends},
		{When: "lint|fmt|format|fix|check|build", Traits: action.Everyday, Operands: program.Formatted},
	}},
	{Names: "hugo", Rows: []program.Row{
		{When: "$", Traits: action.Everyday},
		{When: "build", Traits: action.Everyday},
	}},
	{Names: "rustup", Rows: []program.Row{
		{When: "show|which", Traits: action.ReadOnly},
		{When: "toolchain|target|component list", Traits: action.ReadOnly},
	}},
	{Names: "ninja", Flags: "C= j= k= f= t=", Traits: action.Everyday, Rows: []program.Row{
		{When: "... *install*"},
		{When: "-f"},
	}},
	{Names: "buf", Rows: []program.Row{
		{When: "push", Harms: action.ChangesRegistry},
		{When: "lint|build|format|breaking", Traits: action.Everyday},
	}},
	{Names: "cmake", Flags: "E build= install= P= t,target=", Rows: []program.Row{
		{When: "-E", Handler: cmakeTool},
		{When: "--install|P"},
		{When: "--target=*install*"},
		{Traits: action.Everyday},
	}},
	{Names: "meson bazel bazelisk buck2 pants sbt lein stack cabal dune zig swift xcodebuild flutter dart", Rows: []program.Row{
		{When: "... publishLocal|publishM2"},
		{When: "... publish*|deploy|upload", Harms: action.ChangesRegistry},
		{When: "... run*|install"},
		{When: "--run_under"},
		{When: "build|test|compile|check|analyze|format|fmt|setup", Traits: action.Everyday},
		{When: "pub get", Traits: action.NeedsNetwork},
	}},
	{Names: "mvn mvnw mvnd ./mvnw", Flags: "pl= f,file= P= D= s,settings= T=", Style: cmdline.OneDash, Handler: buildGoals},
	{
		Names: "gradle gradlew ./gradlew",
		Flags: "p,project-dir= x,exclude-task= tests= P= D= m,dry-run I,init-script=", Handler: buildGoals,
	},
	{Names: "dotnet", Rows: []program.Row{
		{When: "build|test|format", Traits: action.Everyday},
		{When: "restore|add", Traits: action.NeedsNetwork},
		{When: "nuget push|delete", Harms: action.ChangesRegistry},
		{When: "ef database drop", Harms: action.DestroysData},
		{When: "ef database update 0", Harms: action.DestroysData},
		{When: "ef database update", Reaches: reach.ProjectDatabase, Outward: program.Changes},
		{When: "run", Handler: outward.RunsProject},
		{When: "user-secrets list", Harms: action.PrintsCredentials},
	}},
	{
		Names: "bundle bundler",
		Subs: []program.Entry{
			{Names: "exec", Style: cmdline.FlagsFirst, Traits: action.Wrapper, Operands: program.OwnedCommand},
		},
		Rows: []program.Row{{When: "install|update|add", Traits: action.NeedsNetwork}},
	},
	{Names: "gem", Rows: []program.Row{
		{When: "push|yank", Harms: action.ChangesRegistry},
		{When: "install|update", Traits: action.NeedsNetwork},
		{When: "list", Traits: action.ReadOnly},
		{When: "build", Traits: action.Everyday},
	}},
	{
		Names: "composer", Flags: "d,working-dir,chdir=", Handler: composerScript,
		Rows: []program.Row{{When: "install|update|require", Traits: action.NeedsNetwork}},
	},
	{Names: "mix", Rows: []program.Row{
		{When: "test|compile|format|credo|dialyzer", Traits: action.Everyday},
		{When: "deps.get", Traits: action.NeedsNetwork},
		{When: "hex.publish|hex.retire", Harms: action.ChangesRegistry},
		{When: "ecto.migrate|ecto.create|ecto.setup", Reaches: reach.ProjectDatabase, Outward: program.Changes},
		{When: "... ecto.drop|ecto.reset|ecto.rollback|ash.reset", Handler: outward.ResetsDatabase},
	}},
	{Names: "nuget conan fastlane", Rows: []program.Row{
		{When: "... push|delete|upload|deliver|upload_to_*|nuke", Harms: action.ChangesRegistry},
	}},
	{
		Names: "java scala kotlin elixir erl julia", Style: cmdline.OneDash, Operands: program.MayBeAnything,
		Rows: []program.Row{{When: "-version $", Traits: action.ReadOnly}}, Handler: runJar,
	},
	{Names: "pod", Rows: []program.Row{
		{When: "trunk push|delete|deprecate", Harms: action.ChangesRegistry},
		{When: "install|update", Traits: action.NeedsNetwork},
	}},
}

// The goals of Maven and Gradle.
const (
	everydayGoals = "clean|compile*|test*|*:test*|*Test|package|verify|validate|build|*:build|assemble*|check|*:check|*Check|lint*"
	wipingGoals   = "*flyway*:clean|*flywayClean|liquibase:dropAll|*dropAll|liquibase:rollback"
	releaseGoals  = "deploy|deploy:*|release:perform|publish|*:publish|publishAll*|publishPlugins|publishToSonatype|" +
		"publishToMavenCentral|publishAndRelease*|closeAndRelease*"
)

func buildGoals(c *program.Call) {
	isOther := func(goal word.Word) bool { return !goal.Fits(everydayGoals) }
	switch {
	case c.Has("dry-run"):
	case word.AnyFits(c.Operands, wipingGoals):
		c.Harm(action.DestroysData)
	case word.AnyFits(c.Operands, releaseGoals):
		c.Harm(action.ChangesRegistry)
	case len(c.Operands) > 0 && !c.Has("init-script") && !slices.ContainsFunc(c.Operands, isOther):
		c.MarkAs(action.Everyday)
	}
}

// cmakeTool follows "cmake -E", which has its own rm.
func cmakeTool(c *program.Call) {
	if c.Operand(0).Fits("rm|remove|remove_directory") {
		c.Start(c.OwnedChild(slices.Concat(word.List("rm", "-r"), c.OperandsFrom(1))))
	}
}

// goRun follows a known program that is run from its module, as in "go run example.com/cmd/goose@latest".
func goRun(c *program.Call) {
	c.ReadNamedFiles()
	module, _, _ := strings.Cut(c.Operand(1).Text(), "@")
	if module == "" {
		return
	}
	argv := c.Argv[slices.IndexFunc(c.Argv, c.Operand(1).Equal):]
	if name := path.Base(module); !strings.HasPrefix(module, ".") && c.Lookup(name) != nil {
		c.Start(c.OwnedChild(word.Prepend(name, argv[1:])))
	} else {
		outward.JudgeByWords(c, argv...)
	}
}

// runJar goes by the words that follow "java -jar".
func runJar(c *program.Call) {
	if at := word.Index(c.Argv, "-jar"); at > 0 && at+1 < len(c.Argv) {
		outward.JudgeByWords(c, c.Argv[at+1:]...)
	}
}
