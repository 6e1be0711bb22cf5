package program

import "slices"

// buildTools build, test and publish in the compiled languages and Ruby.
var buildTools = []program{
	{names: "go", flags: "C,chdir= o> exec= toolexec= vettool= run= tags= coverprofile> ldflags= bench= count= timeout= w u", style: oneDash, rows: []row{
		{when: "-exec"}, {when: "-toolexec"}, {when: "-vettool"},
		{when: "build|test|vet|fmt", is: everyday}, {when: "tool cover|pprof|vet", is: everyday}, {when: "mod verify", is: everyday},
		{when: "version|doc|list|help", is: readOnly}, {when: "env !-w !-u", is: readOnly}, {when: "mod graph|why", is: readOnly},
		{when: "get|install", is: installs}, {when: "mod download|tidy|vendor", is: installs},
	}},
	{names: "gofmt goimports gofumpt golangci-lint staticcheck govulncheck gotestsum revive", is: everyday},
	{names: "goreleaser", rows: []row{{when: "release !--snapshot", is: registry}, {when: "build|check", is: everyday}}},
	{names: "cargo cross", flags: "C,chdir= manifest-path= p,package= F,features= target= config= Z= n,dry-run", rows: []row{
		{when: "--config"},
		{when: "build|b|test|t|check|c|clippy|fmt|doc|bench|nextest|llvm-cov|audit|deny", is: everyday}, {when: "+* build|test|check|clippy|fmt|doc|bench", is: everyday},
		{when: "tree|metadata|version|pkgid", is: readOnly}, {when: "add|fetch|install|update", is: installs},
		{when: "publish|yank", is: registry}, {when: "+* publish|yank", is: registry}, {when: "owner --remove", is: registry}, {when: "release --execute", is: registry},
	}},
	{names: "rustfmt rustc gcc g++ cc c++ clang clang++ javac kotlinc swiftc clang-format clang-tidy cppcheck", flags: "o>", is: everyday},
	{names: "shellcheck shfmt hadolint actionlint tflint buf swiftlint ktlint phpunit phpstan psalm pest phpcs rspec rubocop standardrb ctest ninja bats", is: everyday},
	{names: "cmake", flags: "E build= install= P=", rows: []row{{when: "-E", do: cmakeTool}, {when: "--install"}, {when: "-P"}, {is: everyday}}},
	{names: "meson bazel bazelisk buck2 pants sbt lein stack cabal dune zig swift xcodebuild flutter dart", rows: []row{
		{when: "... publish*|deploy|upload", is: registry}, {when: "build|test|compile|check|analyze|format|fmt|setup", is: everyday}, {when: "pub get", is: installs},
	}},
	{names: "mvn mvnw mvnd", flags: "pl= f,file= P= D= s,settings= T=", style: oneDash, do: buildGoals},
	{names: "gradle gradlew", flags: "p,project-dir= x,exclude-task= tests= P= D= m,dry-run", do: buildGoals},
	{names: "dotnet", rows: []row{
		{when: "build|test|format", is: everyday}, {when: "restore|add", is: installs}, {when: "nuget push|delete", is: registry},
		{when: "ef database drop", is: database}, {when: "ef database update 0", is: database}, {when: "user-secrets list", is: printsCredentials},
	}},
	{names: "bundle bundler", subs: []program{{names: "exec", style: stops, is: wrapper, do: startOwned}}, rows: []row{{when: "install|update|add", is: installs}}},
	{names: "gem", rows: []row{{when: "push|yank", is: registry}, {when: "install|update", is: installs}, {when: "list", is: readOnly}, {when: "build", is: everyday}}},
	{names: "composer", flags: "d,working-dir,chdir=", do: composerScript, rows: []row{{when: "install|update|require", is: installs}}},
	{names: "mix", rows: []row{
		{when: "test|compile|format|credo|dialyzer", is: everyday}, {when: "deps.get", is: installs}, {when: "hex.publish|hex.retire", is: registry},
		{when: "... ecto.drop|ecto.reset", is: database}, {when: "ecto.rollback", is: database},
	}},
	{names: "pod", rows: []row{{when: "trunk push|delete|deprecate", is: registry}, {when: "install|update", is: installs}}},
}

// packageManagers install programs for the whole machine.
var packageManagers = []program{
	{names: "brew", do: nothing, rows: []row{{when: "shellenv", is: readOnly, do: shellSetup}, {when: "list|ls|--prefix|config", is: readOnly}, {when: "install|upgrade|update", is: installs}}},
	{names: "apt apt-get dnf yum zypper apk snap flatpak port winget choco", do: nothing, rows: []row{{when: "install|add|update", is: installs}, {when: "list|show|search|info", is: readOnly}}},
	{names: "apt-cache dpkg-query", is: readOnly},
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
	case fitsAny("flyway:clean|flywayClean|liquibase:dropAll|dropAll"):
		c.is(database)
	case fitsAny("deploy|deploy:*|release:perform|publish|*:publish|publishAll*|publishPlugins|publishToSonatype|publishToMavenCentral"):
		c.is(registry)
	case len(c.operands) > 0 && !slices.ContainsFunc(c.operands, isOther):
		c.is(everyday)
	}
}

// cmakeTool follows "cmake -E", which has its own rm and cp.
func cmakeTool(c *call) {
	if isAmong(c.operand(0), "rm remove remove_directory") {
		c.start(c.owned(append([]string{"rm", "-r"}, c.from(1)...)))
	}
}
