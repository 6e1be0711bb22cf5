package importer_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"sayso/backend/agents/importer"
	"sayso/backend/engine"
	"sayso/backend/manage"
	"sayso/backend/policy"
	"sayso/backend/team"
	"sayso/backend/team/profile"
	"sayso/test/testkit"
)

func TestMain(m *testing.M) {
	for _, name := range []string{"CLAUDE_CONFIG_DIR", "CODEX_HOME", "GEMINI_CLI_HOME", "XDG_CONFIG_HOME", "BRINDLE_HOME"} {
		os.Unsetenv(name)
	}
	os.Exit(m.Run())
}

// files are by their path in home, where the repository is app. $REPO stands for its path.
type files map[string]string

func machine(t *testing.T, sources files) *testkit.Machine {
	t.Helper()
	m := testkit.New(t)
	m.SetRules("standard")
	for name, text := range sources {
		m.Write(filepath.Join(string(m.Home), name), strings.NewReplacer("$REPO", filepath.ToSlash(m.Repo), "$REMOTE", filepath.ToSlash(m.Remote)).Replace(text))
	}
	return m
}

func prepare(t *testing.T, m *testkit.Machine) *importer.Plan {
	t.Helper()
	plan, err := importer.Prepare(importer.Options{Home: m.Home, Dir: m.Repo})
	testkit.Check(t, err)
	return plan
}

// imported imports into the Standard preset, and checks that a second import finds nothing new.
func imported(t *testing.T, sources files) (*testkit.Machine, *importer.Plan) {
	t.Helper()
	m := machine(t, sources)
	plan := prepare(t, m)
	testkit.Check(t, plan.Apply())
	if again := prepare(t, m); !again.Empty() {
		t.Errorf("a second import would change %+v", again)
	}
	return m, plan
}

// expect takes lines of the form "DECISION KIND TEXT".
func expect(t *testing.T, m *testkit.Machine, dir, lines string) {
	t.Helper()
	judge := engine.New(engine.NewEnv(m.Home))
	for line := range strings.Lines(strings.TrimSpace(lines)) {
		parts := strings.SplitN(strings.TrimSpace(line), " ", 3)
		j := judge.Judge(manage.Manager{Home: m.Home, Dir: dir}.Call(manage.Trial{Kind: policy.Kind(parts[1]), Text: parts[2]}))
		if j.Decision.String() != parts[0] {
			t.Errorf("%s: got %s %v %s", strings.TrimSpace(line), j.Decision, j.RuleIDs(), j.Reason())
		}
	}
}

// expectLeft wants exactly these entries to be listed, each named by a part of its text.
func expectLeft(t *testing.T, plan *importer.Plan, parts ...string) {
	t.Helper()
	var entries []string
	for _, left := range plan.Left {
		entries = append(entries, left.Entry)
		if left.Note == "" {
			t.Errorf("%s is left with no reason", left.Entry)
		}
	}
	listed := strings.Join(entries, "\n")
	for _, part := range parts {
		if !strings.Contains(listed, part) {
			t.Errorf("%q is not listed", part)
		}
	}
	if len(entries) != len(parts) {
		t.Errorf("want %d entries to be left, got:\n%s", len(parts), listed)
	}
}

func TestClaudeCode(t *testing.T) {
	t.Parallel()
	m, plan := imported(t, files{
		".claude/settings.json": `{"permissions": {"defaultMode": "acceptEdits",
			"allow": ["Bash(tool build:*)", "Bash(tool lint)", "Bash(tool * --dry-run)", "Bash(DEBUG=1 tool serve:*)", "Bash(tool a && tool b)", "Bash",
				"Edit(*.md)", "Edit(/plans/**)", "Write(src/**)", "Read(~/notes/**)", "Read(//srv/docs/**)", "WebFetch(domain:docs.example.com)",
				"mcp__notes", "mcp__tracker__list", "Skill(review)", "Bash(curl -H 'Authorization: Bearer ghp_0123456789abcdefghijklmnopqrstuvwxyz')"],
			"ask": ["Bash(tool build release *)"],
			"deny": ["Read(./secret.txt)", "Read(vault/**)", "WebFetch(domain:*.internal.example.com)", "Bash(wget * | sh)"]}}`,
		"app/.claude/settings.local.json": `{"permissions": {"allow": ["Edit(/gen/**)", "Bash(only here:*)"]}}`,
	})
	expect(t, m, m.Repo, `
		allow bash tool build all
		ask bash tool builder
		ask bash tool build release
		allow bash tool lint
		ask bash tool lint --fix
		allow bash tool deploy --dry-run
		ask bash tool serve
		ask bash tool a
		allow bash only here
		allow write docs/guide.md
		ask write ~/elsewhere/guide.md
		allow write ~/.claude/plans/one.txt
		ask write plans/one.txt
		ask write src/main.go
		allow write gen/types.go
		ask write src/gen/types.go
		allow read ~/notes/a/b
		allow read /srv/docs/a
		deny read secret.txt
		deny read sub/vault/key
		allow fetch https://docs.example.com/a
		ask fetch https://docs.example.com.evil.example/a
		deny fetch https://db.internal.example.com/
		allow mcp mcp__notes__list
		ask mcp mcp__notes2__list
		ask mcp mcp__tracker__list_all`)
	expect(t, m, string(m.Home), "ask bash only here")
	expectLeft(t, plan, "defaultMode", "DEBUG=1", "tool a && tool b", "allow Bash\n", "Write(src/**)", "Skill(review)", "Authorization", "wget * | sh")
	if strings.Contains(fmt.Sprint(plan), "0123456789abcdefghij") {
		t.Error("the preview shows a token")
	}
}

func TestAnAllowIsHeldBackWithTheDenyThatNarrowedIt(t *testing.T) {
	t.Parallel()
	m, plan := imported(t, files{".claude/settings.json": `{"permissions": {
		"allow": ["WebFetch", "WebFetch(domain:*.example.com)", "Bash(tool deploy:*)", "Bash(tool build:*)"],
		"deny": ["WebSearch", "Bash(NOTE='a b' STAGE=live tool deploy:*)"]}}`})
	expect(t, m, m.Repo, `
		allow fetch https://docs.example.com/
		ask fetch https://other.example/
		allow bash tool build
		ask bash STAGE=live tool deploy`)
	expectLeft(t, plan, "deny WebSearch", "STAGE=live", "allow WebFetch\n", "allow Bash(tool deploy:*)")
}

func TestCodex(t *testing.T) {
	t.Parallel()
	m, plan := imported(t, files{
		".codex/rules/default.rules": `
READING = ["show", "list"]
for program in ["tool", "other"]:
    prefix_rule(pattern = [program, READING], match = [program + " show"])
prefix_rule(["tool", "show", "two words"], decision = "prompt")
prefix_rule(pattern = ["tool", "wipe"], decision = "forbidden", justification = "It is shared")
network_rule(host = "bad.example.com", protocol = "https", decision = "deny")
host_executable(name = "tool", paths = ["/opt/tool"])`,
		".codex/config.toml": `approval_policy = "on-request"
default_permissions = "mine"
[permissions.mine.filesystem]
"~/private" = "deny"
"~/scratch" = "write"
":workspace_roots" = {"**/*.key" = "deny"}
[mcp_servers.notes]
command = "notes"
disabled_tools = ["wipe"]
default_tools_approval_mode = "approve"
tools.send.approval_mode = "prompt"`,
	})
	expect(t, m, m.Repo, `
		allow bash other list all
		ask bash tool show "two words"
		allow bash tool show two words
		deny bash tool wipe now
		deny fetch https://bad.example.com/a
		deny read ~/private/a
		deny write sub/a.key
		allow mcp mcp__notes__list
		ask mcp mcp__notes__send
		deny mcp mcp__notes__wipe`)
	expectLeft(t, plan, "approval_policy", "~/scratch", "host_executable")
}

func TestGeminiRanksByPriority(t *testing.T) {
	t.Parallel()
	rule := func(decision string, priority int, rest string) string {
		return fmt.Sprintf("[[rule]]\ndecision = %q\npriority = %d\n%s\n", decision, priority, rest)
	}
	m, plan := imported(t, files{
		".gemini/settings.json": `{ // comments are fine here
			"tools": {"allowed": ["run_shell_command(listed)", "replace", "read_file(a.txt)"]},
			"mcpServers": {"notes": {"trust": true, "includeTools": ["list"]}}}`,
		".gemini/policies/mine.toml": rule("deny", 100, `commandPrefix = "tool"`) +
			rule("allow", 200, `commandPrefix = ["tool show", "tool list"]`) +
			rule("deny", 300, `commandRegex = 'tool show (keys|tokens)\b'`) +
			rule("deny", 300, `commandRegex = 'store [Rr][Mm] '`) +
			rule("allow", 50, `commandPrefix = "tool wipe"`) +
			rule("allow", 100, `commandPrefix = "db"`) +
			rule("deny", 200, `commandRegex = 'db [a-z]+ --prod'`) +
			rule("allow", 100, "commandPrefix = \"risky\"\nmodes = [\"yolo\"]") +
			rule("allow", 100, "toolName = \"write_file\"\nargsPattern = 'docs/'") +
			rule("allow", 100, "mcpName = \"tracker\"\ntoolName = \"list\""),
	})
	expect(t, m, m.Repo, `
		allow bash listed now
		allow edit README.md
		ask edit ~/other.txt
		ask write src/new.go
		deny bash tool deploy
		allow bash tool show all
		allow bash tool list
		deny bash tool show keys
		deny bash tool wipe
		deny bash store rm all
		deny bash store Rm all
		ask bash db drop --prod
		ask bash risky
		allow mcp mcp__notes__list
		deny mcp mcp__notes__wipe
		allow mcp mcp__tracker__list`)
	expectLeft(t, plan, "denies every other", "read_file(a.txt)", "tool wipe", "command db", "--prod", "risky", "docs/")
}

func TestOpenCodeRanksByOrder(t *testing.T) {
	t.Parallel()
	m, plan := imported(t, files{"app/opencode.jsonc": `{
		"mcp": {"my_notes": {}},
		"permission": {
			"bash": {"old *": "allow", "*": "ask", "tool *": "allow", "tool push *": "deny", "tool push --dry-run": "allow"},
			"edit": {"*": "deny", "src/*.go": "allow", "*.md": "allow"},
			"read": {"*.key": "deny", "public.key": "allow"},
			"webfetch": "deny", "my_notes_*": "allow", "doom_loop": "ask",
		}}`})
	expect(t, m, m.Repo, `
		ask bash old thing
		ask bash ls
		allow bash tool
		allow bash tool show
		deny bash tool push now
		allow bash tool push --dry-run
		deny bash tool push --dry-run --really
		allow write src/deep/main.go
		allow write docs/a.md
		deny write ~/a.md
		deny write src/main.py
		deny read sub/a.key
		allow read public.key
		deny read sub/public.key
		deny fetch https://example.com
		allow mcp mcp__my_notes__list`)
	expectLeft(t, plan, "old *", "doom_loop")
}

func TestOpenCodeAllowsStayInTheProject(t *testing.T) {
	t.Parallel()
	m, plan := imported(t, files{".config/opencode/opencode.json": `{"permission": {"*": "allow", "edit": "allow"}}`})
	expect(t, m, m.Repo, "allow write src/a.go\nask write ~/a.go\nask read ~/a.go\nask bash tool")
	expectLeft(t, plan, "allow *")
}

func brindleRow(decision, subject, rest string) string {
	parts := strings.SplitN(subject, " ", 3)
	return fmt.Sprintf(`{"decision": %q, "kind": %q, "match_type": %q, "match": %q%s}`, decision, parts[0], parts[1], parts[2], rest)
}

func TestBrindle047(t *testing.T) {
	t.Parallel()
	strict := brindleRow("ask", "bash glob *", `, "repo_root": "$REPO", "expires_at": null, "exclusions": []`)
	rows := []string{
		brindleRow("allow", "bash prefix aws ", `, "repo_root": null, "exclusions": [`+strict+`]`),
		brindleRow("allow", "bash exact tool show", `, "repo_root": null, "exclusions": [`+strict+`]`),
		brindleRow("deny", "read glob *.pem", ""),
		brindleRow("deny", "bash exact gone", `, "expires_at": 1000`),
	}
	for i, kind := range policy.Kinds {
		rows = append(rows, brindleRow([]string{"allow", "ask"}[i/5], string(kind)+" glob *", `, "repo_root": "$REPO"`))
	}
	remembered := func(ref, url, rest string) string {
		return fmt.Sprintf(`{"action": "git-push", "repo_root": "$REPO", "scope_level": "branch", "scope": {"remote": "origin", "url": %q, "ref": "refs/heads/%s"}%s}`, url, ref, rest)
	}
	m, plan := imported(t, files{".brindle/permissions.json": `{"version": 2, "rules": [` + strings.Join(rows, ",") + `], "remembered": [` + strings.Join([]string{
		remembered("main", "$REMOTE", `, "lifetime": "forever"`),
		remembered("timed", "$REMOTE", fmt.Sprintf(`, "lifetime": "time", "expires_at": %d, "max_uses": 20, "uses_spent": 1`, time.Now().Add(time.Hour).Unix())),
		remembered("spent", "$REMOTE", `, "max_uses": 2, "uses_spent": 2`),
		remembered("moved", "https://example.com/other.git", ""),
		remembered("release", "$REMOTE", ""),
		`{"action": "env", "repo_root": "$REPO", "scope": {"path": "$REPO/.env"}}`,
	}, ",") + `]}`})
	if plan.Preset != "permissive" {
		t.Errorf("the preset is %q", plan.Preset)
	}
	expect(t, m, m.Repo, `
		ask bash aws s3 cp a s3://b
		ask bash tool show
		deny read deep/in/a.pem
		allow bash git push origin main
		allow bash git push origin main:timed
		ask bash git push origin main:spent
		ask bash git push origin main:moved
		deny read .env`)
	expect(t, m, string(m.Home), "allow bash tool show")
	expectLeft(t, plan, "8 rules that brindle seeded", "gone", "spent", "moved", "release", ".env")

	if plan := prepare(t, machine(t, files{".brindle/permissions.json": `{"version": 2, "rules": []}`})); plan.Preset != "autonomous" {
		t.Errorf("with none chosen, the preset is %q", plan.Preset)
	}
}

func TestBrindle051(t *testing.T) {
	t.Parallel()
	var rows, saved []string
	for id := range strings.FieldsSeq("tracked checks git-ro ssh gnupg env env-rel git-force rm push-default push-release push-release-sub") {
		rows = append(rows, brindleRow("deny", "read glob seed", `, "source": "preset", "id": "d-`+id+`"`))
	}
	for program := range strings.FieldsSeq("aws uv pytest python npm pnpm yarn docker cargo go make gh") {
		rows = append(rows, brindleRow("allow", "bash prefix "+program+" ", `, "source": "preset"`))
	}
	rows = append(rows,
		brindleRow("deny", "bash prefix infra ", `, "exclusions": [`+brindleRow("deny", "bash exact infra plan", "")+`]`),
		brindleRow("ask", "write glob src/*.lock", `, "limits": {"life": "once"}`),
		brindleRow("deny", "bash push * → staging", ""),
		brindleRow("allow", "bash push docs → * @ origin", ""),
		brindleRow("allow", "bash prefix future ", `, "only_on": "mondays"`),
	)
	for _, answer := range []string{
		"allow push * → * @ origin", "allow bash tool show *", "allow bash lone *", "allow bash npm run *", "deny bash tool wipe", "allow bash one a && two b",
		"allow read ~/notes/**", "allow mcp mcp__notes__*", "allow write a*b",
	} {
		parts := strings.SplitN(answer, " ", 3)
		saved = append(saved, fmt.Sprintf(`{"decision": %q, "kind": %q, "pattern": %q, "life": "forever", "repo": "$REPO"}`, parts[0], parts[1], parts[2]))
	}
	m, plan := imported(t, files{".brindle/permissions.json": `{"version": 3, "preset": "permissive", "unmatched": "ask",
		"groups": {"network": {"baseline": "deny"}, "shell": {"baseline": "ask", "subcategories": {"readonly": "allow", "install": "allow", "other": "inherit"}}},
		"rules": [` + strings.Join(rows, ",") + `], "saved": [` + strings.Join(saved, ",") + `]}`})
	expect(t, m, m.Repo, `
		deny bash infra apply
		ask bash infra plan
		deny bash infra plan --destroy
		ask write src/deep/a.lock
		allow write src/a.go
		deny bash git push origin main:staging
		allow bash git push origin main
		ask bash git push other main
		ask bash future thing
		allow bash tool show all
		ask bash tool list
		allow bash lone anything
		allow bash npm run odd-job
		deny bash tool wipe
		allow bash one a && two b
		ask bash two b
		allow read ~/notes/a
		allow mcp mcp__notes__list
		deny fetch https://example.com`)
	expect(t, m, string(m.Home), "ask bash tool show all")
	expectLeft(t, plan, "24 rules that brindle seeded", "d-aws", "shell/install", "docs → *", "future", "a*b")
}

func TestBrindleRepository(t *testing.T) {
	t.Parallel()
	m, plan := imported(t, files{
		"app/.sayso/permissions.json":   `{"version": 1, "rules": [{"kind": "read", "match": "kept", "decision": "deny"}]}`,
		"app/.brindle/permissions.json": `{"rules": [` + brindleRow("deny", "write prefix data/", "") + "," + brindleRow("allow", "bash exact wide", "") + `]}`,
		"app/.brindle/config.json":      `{"checks": ["make lint", "pytest"], "scoped_checks": "infer", "max_agents": 4}`,
		"app/.brindle/rules/team/safe.md": "---\r\ndescription: Careful: always\r\ndeny_deps: left-pad, request # both\r\nrequire_tests_for: [src/*.py]\r\n" +
			"deny_patterns:\r\n  - \\beval\\(\r\n  - load\\((?!safe)\r\n---\r\nBe careful.\r\n",
		"app/.brindle/agents/careful.md": "---\nextends: developer\nrules: team/safe\neffort: high\nenv.TOKEN: hunter2\nallowed_tools: Bash(make:*)\n" +
			`permission_denies: ["read glob ~/.private*", "bash prefix deploy", "nonsense"]` + "\n---\nWork slowly.\n",
		".brindle/agents/orphan.md": "---\nextends: developer-heavy\n---\n",
	})
	expect(t, m, m.Repo, "deny read kept\ndeny write data/a/b\nask bash wide")
	expectLeft(t, plan, "wide", "(?!safe)", "effort", "env.token", "allowed_tools", "nonsense", "developer-heavy")

	repository, err := team.Open(m.Home, m.Repo)
	if err != nil || repository.Checks() != nil || fmt.Sprint(repository.Files[1].Checks) != "[make lint pytest]" {
		t.Errorf("the checks should be there, and wait for trust: %+v, %v", repository, err)
	}
	careful, err := profile.Load(m.Home, m.Repo, "careful")
	testkit.Check(t, err)
	safe := careful.Packs[len(careful.Packs)-1]
	got := fmt.Sprint(safe.Description, safe.DenyDeps, safe.RequireTestsFor, safe.DenyPatterns, len(careful.Launch().Denies) >= 2, careful.Launch().Tools == nil)
	if want := `Careful: always[left-pad request] [src/**/*.py] [\beval\(] true true`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestANamedFileThatIsMissingIsCalledSo(t *testing.T) {
	t.Parallel()
	m := testkit.New(t)
	_, err := importer.Prepare(importer.Options{Home: m.Home, Dir: m.Repo, Files: []string{"nope.rules"}})
	if err == nil || err.Error() != "nope.rules does not exist" {
		t.Errorf("got %v", err)
	}
}

func TestANamedFileIsImportedOnlyInAKnownFormat(t *testing.T) {
	t.Parallel()
	m := testkit.New(t)
	offers := func(name, text string, from ...string) (int, error) {
		plan, err := importer.Prepare(importer.Options{Home: m.Home, Dir: m.Repo, From: from, Files: []string{m.Write(name, text)}})
		if err != nil {
			return 0, err
		}
		return len(plan.Files), nil
	}
	for name, text := range map[string]string{
		"README.md": "# App\n", "docs/rules/index.md": "---\ntitle: Rules\n---\n", "ruled.md": "---\nA line above.\n",
		".claude/agents/tester.md": "---\nname: tester\ndescription: Tests\nmodel: sonnet\n---\n", "notes.txt": "Some notes\n", "package.json": "{}",
	} {
		if _, err := offers(name, text); err == nil || !strings.Contains(err.Error(), "no format that Sayso knows") {
			t.Errorf("%s: got %v", name, err)
		}
	}
	for name, text := range map[string]string{".brindle/rules/prose.md": "Be careful.\n", "careful.md": "\ufeff---\r\nextends: developer\r\n---\r\n"} {
		if count, err := offers(name, text); count != 1 {
			t.Errorf("%s: got %d files, %v", name, count, err)
		}
	}
	if count, err := offers("plain.md", "Work slowly.\n", importer.Brindle); count != 1 {
		t.Errorf("with its tool named: got %d files, %v", count, err)
	}
}

func TestADamagedFileStopsTheImportAndNamesItsLine(t *testing.T) {
	t.Parallel()
	m := machine(t, nil)
	for name, c := range map[string][2]string{
		".claude/settings.json":          {"{\n\"permissions\": {\"deny\": [", "settings.json:2"},
		".codex/rules/syntax.rules":      {"\nprefix_rule(pattern = [", "syntax.rules:2"},
		".codex/rules/decision.rules":    {"\nprefix_rule(pattern = [\"a\"], decision = \"never\")", "decision.rules:2"},
		".codex/rules/load.rules":        {"load(\"other.rules\", \"x\")", "load.rules:1"},
		".codex/rules/endless.rules":     {"for i in range(1000000000):\n  pass", "too many steps"},
		".codex/rules/huge.rules":        {`prefix_rule([["a", "b", "c"]] * 40)`, "limit"},
		".gemini/policies/a.toml":        {"[[rule]]\ndecision = ", "a.toml:2"},
		".gemini/policies/b.toml":        {"[[rule]]\ndecision = \"allow\"", "rule 1 has no toolName"},
		".config/opencode/opencode.json": {"{\n\n]", "opencode.json:3"},
		".brindle/permissions.json":      {`{"version": 4, "rules": []}`, "newer"},
		".brindle/agents/open.md":        {"---\nname: open\n", "open.md:1"},
	} {
		path := m.Write(filepath.Join(string(m.Home), name), c[0])
		if _, err := importer.Prepare(importer.Options{Home: m.Home, Dir: m.Repo}); err == nil || !strings.Contains(err.Error(), c[1]) {
			t.Errorf("%s: got %v, want %q", name, err, c[1])
		}
		testkit.Check(t, os.Remove(path))
	}
}
