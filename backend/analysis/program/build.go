package program

import (
	"path"
	"slices"
	"strings"
)

// buildTools build, test and publish in the compiled languages and Ruby.
var buildTools = []program{
	{names: "go", flags: "C,chdir= o> exec= toolexec= vettool= run= tags= coverprofile> ldflags= bench= count= timeout= w u", style: oneDash, rows: []row{
		{when: "-exec|toolexec|vettool"},
		{when: "build|test|vet|fmt", is: everyday}, {when: "tool cover|pprof|vet", is: everyday}, {when: "mod verify", is: everyday},
		{when: "version|doc|list|help", is: readOnly}, {when: "env !-w|u", is: readOnly, do: goEnv}, {when: "mod graph|why", is: readOnly},
		{when: "run|tool", do: goRun}, {when: "get|install", is: installs}, {when: "mod download|tidy|vendor", is: installs},
	}},
	{names: "gofmt goimports gofumpt shfmt clang-format", flags: "style=", style: oneDash, is: everyday, do: formats},
	{names: "golangci-lint staticcheck govulncheck revive errcheck gosec ginkgo", is: everyday},
	{names: "gotestsum", is: everyday, rows: []row{{when: "--raw-command|post-run-command", do: startAfterDashes}}},
	{names: "goreleaser", rows: []row{{when: "release !--snapshot", is: registry}, {when: "build|check", is: everyday}}},
	{names: "cargo cross", flags: "C,chdir= manifest-path= p,package= F,features= target= target-dir= config= Z= n,dry-run", rows: []row{
		{when: "--config"}, {when: "clean --target-dir", do: func(c *call) { c.empty(c.values("target-dir")) }},
		{when: "build|b|test|t|check|c|clippy|fmt|doc|bench|nextest|llvm-cov|audit|deny", is: everyday}, {when: "+* build|test|check|clippy|fmt|doc|bench", is: everyday},
		{when: "tree|metadata|version|pkgid", is: readOnly}, {when: "add|fetch|install|update", is: installs},
		{when: "sqlx database drop|reset", is: database}, {when: "sqlx migrate revert", is: database}, {when: "watch", do: unknownProgram}, {when: "run|r", do: runsProject},
		{when: "publish|yank", is: registry}, {when: "+*|workspaces|ws publish|yank", is: registry}, {when: "owner --remove", is: registry}, {when: "release --execute", is: registry},
	}},
	{names: "rustfmt rustc gcc g++ cc c++ clang clang++ javac kotlinc swiftc clang-tidy cppcheck ghc gfortran", flags: "o>", is: everyday},
	{names: "shellcheck hadolint actionlint tflint luacheck stylua busted hlint swiftlint ktlint phpunit phpstan psalm pest phpcs rspec rubocop standardrb ctest bats", is: everyday},
	{names: "vale typos markdown-link-check ansible-lint elm-test pyrefly pydocstyle vulture deptry ktfmt detekt scalafmt statix deadnix", is: everyday, do: formats},
	{names: "sqlfluff taplo mkdocs mdbook jekyll zola docusaurus vitepress", rows: []row{{when: "lint|fmt|format|fix|check|build", is: everyday, do: formats}}},
	{names: "hugo", rows: []row{{when: "$", is: everyday}, {when: "build", is: everyday}}},
	{names: "rustup", rows: []row{{when: "show|which", is: readOnly}, {when: "toolchain|target|component list", is: readOnly}}},
	{names: "ninja", flags: "C= j= k= f= t=", is: everyday, rows: []row{{when: "... *install*"}, {when: "-f"}}},
	{names: "buf", rows: []row{{when: "push", is: registry}, {when: "lint|build|format|breaking", is: everyday}}},
	{names: "cmake", flags: "E build= install= P= t,target=", rows: []row{
		{when: "-E", do: cmakeTool}, {when: "--install|P"}, {when: "--target=*install*"}, {is: everyday},
	}},
	{names: "meson bazel bazelisk buck2 pants sbt lein stack cabal dune zig swift xcodebuild flutter dart", rows: []row{
		{when: "... publishLocal|publishM2"}, {when: "... publish*|deploy|upload", is: registry},
		{when: "... run*|install"}, {when: "--run_under"},
		{when: "build|test|compile|check|analyze|format|fmt|setup", is: everyday}, {when: "pub get", is: installs},
	}},
	{names: "mvn mvnw mvnd", flags: "pl= f,file= P= D= s,settings= T=", style: oneDash, do: buildGoals},
	{names: "gradle gradlew", flags: "p,project-dir= x,exclude-task= tests= P= D= m,dry-run I,init-script=", do: buildGoals},
	{names: "dotnet", rows: []row{
		{when: "build|test|format", is: everyday}, {when: "restore|add", is: installs}, {when: "nuget push|delete", is: registry},
		{when: "ef database drop", is: database}, {when: "ef database update 0", is: database}, {when: "run", do: runsProject}, {when: "user-secrets list", is: printsCredentials},
	}},
	{names: "bundle bundler", subs: []program{{names: "exec", style: stops, is: wrapper, do: startOwned}}, rows: []row{{when: "install|update|add", is: installs}}},
	{names: "gem", rows: []row{{when: "push|yank", is: registry}, {when: "install|update", is: installs}, {when: "list", is: readOnly}, {when: "build", is: everyday}}},
	{names: "composer", flags: "d,working-dir,chdir=", do: composerScript, rows: []row{{when: "install|update|require", is: installs}}},
	{names: "mix", rows: []row{
		{when: "test|compile|format|credo|dialyzer", is: everyday}, {when: "deps.get", is: installs}, {when: "hex.publish|hex.retire", is: registry},
		{when: "... ecto.drop|ecto.reset|ecto.rollback|ash.reset", do: resetsDatabase},
	}},
	{names: "nuget conan fastlane", rows: []row{{when: "... push|delete|upload|deliver|upload_to_*|nuke", is: registry}}},
	{names: "java scala kotlin elixir erl julia", do: unknownProgram, rows: []row{{when: "-version $", is: readOnly}}},
	{names: "pod", rows: []row{{when: "trunk push|delete|deprecate", is: registry}, {when: "install|update", is: installs}}},
}

// packageManagers install programs for the whole machine.
var packageManagers = []program{
	{names: "brew", do: nothing, rows: []row{
		{when: "shellenv", is: readOnly, do: shellSetup}, {when: "list|ls|config", is: readOnly}, {when: "install|upgrade|update", is: installs},
		{when: "$ --prefix", is: readOnly},
	}},
	{names: "apt apt-get dnf yum zypper apk snap flatpak port winget choco", do: nothing, rows: []row{
		{when: "install|add|update", is: installs}, {when: "list|show|search|info !-o|c", is: readOnly},
	}},
	{names: "apt-cache dpkg-query", is: readOnly},
	{names: "dpkg", flags: "l,list L,listfiles s,status S,search", rows: []row{{when: "-l|L|s|S|print-architecture", is: readOnly}}},
}

func buildGoals(c *call) {
	fitsAny := func(patterns string) bool {
		return slices.ContainsFunc(c.operands, func(goal string) bool { return fitsWord(goal, patterns) })
	}
	isOther := func(goal string) bool {
		return !fitsWord(goal, "clean|compile*|test*|*:test*|*Test|package|verify|validate|build|*:build|assemble*|check|*:check|*Check|lint*")
	}
	switch {
	case c.has("dry-run"):
	case fitsAny("*flyway*:clean|*flywayClean|liquibase:dropAll|*dropAll|liquibase:rollback"):
		c.is(database)
	case fitsAny("deploy|deploy:*|release:perform|publish|*:publish|publishAll*|publishPlugins|publishToSonatype|publishToMavenCentral|publishAndRelease*|closeAndRelease*"):
		c.is(registry)
	case len(c.operands) > 0 && !c.has("init-script") && !slices.ContainsFunc(c.operands, isOther):
		c.is(everyday)
	}
}

// cmakeTool follows "cmake -E", which has its own rm and cp.
func cmakeTool(c *call) {
	if isAmong(c.operand(0), "rm remove remove_directory") {
		c.start(c.owned(append([]string{"rm", "-r"}, c.from(1)...)))
	}
}

// formats is the do of a formatter or linter, which rewrites the files that it names when it is told to.
func formats(c *call) {
	c.readsNamedFiles()
	if c.has("w", "write", "fix", "i", "in-place") {
		editNamedFiles(c)
	}
}

// goEnv prints the usual place of the module cache, whose sources agents often read.
func goEnv(c *call) {
	if len(c.operands) == 2 && c.operand(1) == "GOMODCACHE" && c.state.Env("GOMODCACHE")+c.state.Env("GOPATH") == "" {
		c.output.Text = c.workspace.Home() + "/go/pkg/mod\n"
	}
}

// goRun follows a known program that is run from its module, as in "go run example.com/cmd/goose@latest".
func goRun(c *call) {
	module, _, _ := strings.Cut(c.operand(1), "@")
	if c.readsNamedFiles(); !strings.HasPrefix(module, ".") && c.lookup(path.Base(module)) != nil {
		c.start(c.owned(append([]string{path.Base(module)}, c.Argv[slices.Index(c.Argv, c.operand(1))+1:]...)))
	} else if module != "" {
		c.judgeByWords(c.Argv[slices.Index(c.Argv, c.operand(1)):])
	}
}
