package setup

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"sayso/backend/agents/kit"
	"sayso/backend/agents/kit/install"
	"sayso/backend/agents/supported"
	"sayso/backend/policy"
	"sayso/backend/store"
	"sayso/backend/store/tomledit"
)

type files = map[string]string

var everyAgent = supported.IDs(supported.All)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newMachine(t *testing.T, content files) Machine {
	t.Helper()
	home := filepath.Join(t.TempDir(), "it's home")
	m := Machine{Home: store.Home(home), Hook: "/opt/my tools/sayso-hook", Getenv: func(string) string { return "" }, Root: home}
	check(t, os.Mkdir(home, 0o700))
	writeFiles(t, m, content)
	return m
}

func writeFiles(t *testing.T, m Machine, content files) {
	t.Helper()
	for name, text := range content {
		check(t, store.WriteFile(filepath.Join(string(m.Home), name), []byte(text), 0o600))
	}
}

// tree is every file and folder of the machine but Sayso's own.
func tree(t *testing.T, m Machine) files {
	t.Helper()
	found, home := files{}, os.DirFS(string(m.Home))
	check(t, fs.WalkDir(home, ".", func(name string, _ fs.DirEntry, err error) error {
		if name == ".sayso" || name == "etc/sayso" {
			return fs.SkipDir
		}
		content, _ := fs.ReadFile(home, name)
		found[name] = string(content)
		return err
	}))
	return found
}

func replaceIn(t *testing.T, m Machine, name, old, replacement string) {
	t.Helper()
	text := tree(t, m)[name]
	if !strings.Contains(text, old) {
		t.Fatalf("%s has no %q:\n%s", name, old, text)
	}
	writeFiles(t, m, files{name: strings.Replace(text, old, replacement, 1)})
}

func apply(t *testing.T, plan *Plan, err error) *Plan {
	t.Helper()
	check(t, err)
	if len(plan.Problems) > 0 {
		t.Fatal(plan.Problems)
	}
	check(t, plan.Apply())
	return plan
}

func setUp(t *testing.T, m Machine, agents ...string) *Plan {
	t.Helper()
	plan, err := m.PlanInstall(Choice{Agents: agents, EndPrompts: map[string]bool{"gemini": true, "opencode": true, "cursor": true}})
	return apply(t, plan, err)
}

func uninstall(t *testing.T, m Machine) {
	t.Helper()
	plan, err := m.PlanUninstall(nil)
	apply(t, plan, err)
}

func expectTree(t *testing.T, m Machine, want files) {
	t.Helper()
	got := tree(t, m)
	for _, name := range slices.Concat(slices.Collect(maps.Keys(got)), slices.Collect(maps.Keys(want))) {
		_, present := got[name]
		if _, wanted := want[name]; present != wanted || got[name] != want[name] {
			t.Fatalf("%s (present: %v) is\n%s\nwant\n%s", name, present, got[name], want[name])
		}
	}
}

const theirHook = `{"hooks": [{"type": "command", "command": "audit sayso-hook"}]}`

var livedIn = files{
	".claude/settings.json":                 "{\n\t\"model\": \"opus\",\n\t\"hooks\": {\n\t\t\"PreToolUse\": [\n\t\t\t" + theirHook + "\n\t\t]\n\t},\n\t\"env\": {\"A\": \"<é>\"}\n}\n",
	".codex/hooks.json":                     `{"hooks":{"Stop":[` + theirHook + `]}}`,
	".codex/config.toml":                    "# mine\r\nmodel = 'x'\r\n\r\n[features]\r\napps = false\r\n",
	".gemini/settings.json":                 "{\n  // mine\n  \"general\": {\n    \"defaultApprovalMode\": \"default\"\n  }\n}\n",
	".gemini/config/hooks.json":             "{\n  \"theirs\": {}\n}\n",
	".gemini/antigravity-cli/settings.json": "{\n  \"permissions\": {\n    \"deny\": [\n      \"write_file(/etc/sayso)\"\n    ]\n  }\n}\n",
	".cursor/cli-config.json":               "{\n  \"approvalMode\": \"allowlist\"\n}\n",
	"etc/codex/requirements.toml":           "[hooks]\nmanaged_dir = '/opt'\n\n[features]\napps = false\n",
	"etc/opencode/opencode.json":            `{"plugin":["theirs"]}`,
}

func TestUninstallRestoresWhatWasThere(t *testing.T) {
	odd := files{
		".claude/settings.json": "\uFEFF{ \"hooks\": { } }", ".codex/config.toml": "a = 1", ".codex/hooks.json": "", ".cursor/hooks.json": "\xff\xfe{\x00}\x00",
		"etc/codex/requirements.toml": "[features]",
	}
	for name, content := range map[string]files{"fresh": {"etc/hosts": ""}, "lived in": livedIn, "oddly saved": odd} {
		for _, managed := range []bool{false, true} {
			t.Run(name, func(t *testing.T) {
				m, agents := newMachine(t, content), everyAgent
				if m.Managed = managed; managed {
					agents = nil
				}
				before := tree(t, m)
				for _, change := range setUp(t, m, agents...).Changes {
					if backup, _ := install.Read(change.Backup); change.Action == Edit && !same(backup, change.before) {
						t.Errorf("%s has no backup", change.Path)
					}
				}
				for _, a := range m.Agents() {
					if hook, _ := m.InstalledHook(a.ID); (hook == nil || hook.Argv[0] != m.Hook) && (!managed || supported.ByID(a.ID).Folder.HasSystem()) {
						t.Errorf("%s has the hook %v", a.ID, hook)
					}
				}
				if again := setUp(t, m, agents...); len(again.Changes) > 0 {
					t.Fatalf("a second run changes:\n%s", again.Changes[0].Diff)
				}
				m.Hook = "/moved/sayso-hook"
				setUp(t, m, agents...)
				for name, text := range tree(t, m) {
					if strings.Contains(text, "my tools") {
						t.Errorf("%s still names the old program", name)
					}
				}
				uninstall(t, m)
				expectTree(t, m, before)
			})
		}
	}
}

func TestUninstallKeepsLaterChanges(t *testing.T) {
	m, edited := newMachine(t, livedIn), newMachine(t, livedIn)
	setUp(t, m, everyAgent...)
	for _, machine := range []Machine{m, edited} {
		for name := range livedIn {
			writeFiles(t, machine, files{name: " " + tree(t, machine)[name]})
		}
	}
	uninstall(t, m)
	expectTree(t, m, tree(t, edited))
}

func TestASettingThatThePersonChangedStays(t *testing.T) {
	m := newMachine(t, livedIn)
	setUp(t, m, "gemini")
	replaceIn(t, m, ".gemini/settings.json", "auto_edit", "plan")
	setUp(t, m, "gemini")
	uninstall(t, m)
	if got := tree(t, m)[".gemini/settings.json"]; got != strings.Replace(livedIn[".gemini/settings.json"], `"default"`, `"plan"`, 1) {
		t.Error(got)
	}
}

func TestPromptsComeBack(t *testing.T) {
	m := newMachine(t, livedIn)
	setUp(t, m, "gemini", "cursor")
	plan, err := m.PlanInstall(Choice{Agents: []string{"gemini", "cursor"}, EndPrompts: map[string]bool{"gemini": false, "cursor": false}})
	apply(t, plan, err)
	for name, text := range tree(t, m) {
		if strings.Contains(text, "keeps-rules") || strings.Contains(text, "auto_edit") || strings.Contains(text, "unrestricted") || strings.HasSuffix(name, "sayso.toml") {
			t.Errorf("%s:\n%s", name, text)
		}
	}
}

func TestAHookInThePersonsGroupMovesOut(t *testing.T) {
	const theirs = `{"type":"command","command":"audit"}`
	m := newMachine(t, files{".claude/settings.json": `{"hooks":{"PreToolUse":[{"matcher":"Bash","hooks":[` + theirs + `,{"command":"sayso-hook claude"}]}]}}`})
	setUp(t, m, "claude")
	uninstall(t, m)
	if got := tree(t, m)[".claude/settings.json"]; got != `{"hooks":{"PreToolUse":[{"matcher":"Bash","hooks":[`+theirs+`]}]}}` {
		t.Error(got)
	}
}

func TestAFileThatDoesNotParseIsRefused(t *testing.T) {
	for _, test := range []struct{ agent, name, text, want string }{
		{"claude", ".claude/settings.json", "{\n\"a\": 1,\n}", "settings.json:3: "},
		{"claude", ".claude/settings.json", "{\n\"hooks\": []\n}", `settings.json:2: "hooks" must be a JSON object`},
		{"codex", ".codex/config.toml", "a = 1\nb = \n", "config.toml:2: "},
		{"codex", ".codex/config.toml", "hooks = { state = {} }\n", "inline tables"},
	} {
		m := newMachine(t, files{test.name: test.text})
		before := tree(t, m)
		plan, err := m.PlanInstall(Choice{Agents: []string{test.agent}})
		check(t, err)
		check(t, plan.Apply())
		if !strings.Contains(strings.Join(plan.Problems, ""), test.want) {
			t.Errorf("%q: %q", test.text, plan.Problems)
		}
		expectTree(t, m, before)
	}
}

func TestAFileThatChangedAfterThePlanUndoesTheAgent(t *testing.T) {
	m := newMachine(t, livedIn)
	plan, err := m.PlanInstall(Choice{Agents: []string{"codex"}})
	check(t, err)
	replaceIn(t, m, ".codex/config.toml", "mine", "newer")
	before := tree(t, m)
	if err := plan.Apply(); err == nil || !strings.Contains(err.Error(), "changed in the meantime") {
		t.Errorf("got %v", err)
	}
	expectTree(t, m, before)
}

func TestCodexTrust(t *testing.T) {
	const config, hooks = ".codex/config.toml", ".codex/hooks.json"
	m := newMachine(t, files{hooks: `{"hooks":{"Stop":[` + theirHook + `]}}`})
	expect := func(when string, untrusted ...string) {
		t.Helper()
		d := supported.ByID("codex")
		hook, _ := m.InstalledHook(d.ID)
		got := d.Checkup.Check(t.Context(), &kit.Exam{Job: m.Job(d), Own: hook})
		if len(got) != len(untrusted) || len(got) > 0 && !strings.HasSuffix(got[0].Text, " for "+untrusted[0]+".") {
			t.Fatalf("%s, the faults are %v:\n%s", when, got, tree(t, m)[config])
		}
	}
	setUp(t, m, "codex")
	expect("after setup")

	replaceIn(t, m, hooks, `"Stop":[`, `"Stop":[`+theirHook+`,`)
	expect("behind a new group", "Stop")
	setUp(t, m, "codex")
	expect("after setup moved the trust")

	file := filepath.Join(string(m.Home), hooks)
	trustHeader := func(key string) string { return "[hooks.state." + strconv.Quote(key) + "]\n" }
	trust, _ := tomledit.FindTable(tree(t, m)[config], "hooks", "state", file+":pre_tool_use:0:0")
	writeFiles(t, m, files{config: tomledit.Cut(tree(t, m)[config], trust.Start, trust.End) + "\n" + trustHeader(file+":stop:3:0") + "trusted_hash = 'theirs'\n"})
	m.Hook = "/moved/sayso-hook"
	for range 2 {
		if plan := setUp(t, m, "codex"); len(plan.Notes) == 0 || !strings.Contains(plan.Notes[0], "removed its trust") {
			t.Errorf("notes: %q", plan.Notes)
		}
		expect("after the person removed it", "PreToolUse")
	}

	uninstall(t, m)
	if got := tree(t, m)[config]; got != trustHeader(file+":stop:2:0")+"trusted_hash = 'theirs'\n" {
		t.Errorf("the later group's trust did not move up:\n%s", got)
	}
}

func TestMirrorFollowsTheRules(t *testing.T) {
	m := newMachine(t, files{".gemini/antigravity-cli/settings.json": `{"permissions":{"allow":["command(make)"]}}`})
	setUp(t, m, "antigravity")
	mirror := func(list string, rules ...policy.Rule) string {
		check(t, m.Home.UpdatePermissions(func(p *policy.Permissions) error {
			p.Rules = rules
			return nil
		}))
		check(t, Mirror(m.Home))
		d, err := install.JSONFile{}.Parse([]byte(tree(t, m)[".gemini/antigravity-cli/settings.json"]))
		check(t, err)
		return d.Get("permissions", list).Raw
	}
	rule := func(decision policy.Decision, kind policy.Kind, how policy.MatchType, match string, exclusions ...string) policy.Rule {
		return policy.Rule{ID: match, Kind: kind, MatchType: how, Match: match, Decision: decision, Exclusions: exclusions}
	}
	if got := mirror("allow",
		rule(policy.Allow, policy.KindBash, policy.Prefix, "make"),
		rule(policy.Allow, policy.KindBash, policy.Prefix, "go test"),
		rule(policy.Allow, policy.KindBash, policy.Exact, "npm publish"),
		rule(policy.Allow, policy.KindBash, policy.Prefix, "docker", "docker rm"),
		rule(policy.Allow, policy.KindMCP, policy.Glob, "mcp__notes__*"),
	); !strings.HasSuffix(got, `"command(go test)","mcp(notes/*)"]`) || strings.Count(got, "command(") != 2 {
		t.Error(got)
	}
	if got := mirror("allow"); !strings.HasPrefix(got, `["command(make)"`) || strings.Contains(got, "go test") {
		t.Error(got)
	}
	if got := mirror("deny", rule(policy.Deny, policy.KindBash, policy.Prefix, "terraform apply")); !strings.Contains(got, "command(terraform apply)") || !strings.Contains(got, "/.ssh)") {
		t.Error(got)
	}
}

func TestTheAdministratorsHookReplacesThePersons(t *testing.T) {
	m := newMachine(t, livedIn)
	setUp(t, m, "claude")
	admin := m
	admin.Managed = true
	setUp(t, admin, "claude")
	setUp(t, m, "claude")
	if got := tree(t, m)[".claude/settings.json"]; got != livedIn[".claude/settings.json"] {
		t.Error(got)
	}
}

func TestUninstallFindsEveryFolderThatWasSetUp(t *testing.T) {
	m := newMachine(t, livedIn)
	before, work := tree(t, m), m
	work.Getenv = func(name string) string {
		return map[string]string{"CLAUDE_CONFIG_DIR": filepath.Join(string(m.Home), "work")}[name]
	}
	for _, machine := range []Machine{work, m} {
		if plan := setUp(t, machine, "claude"); len(plan.Changes) != 1 {
			t.Fatalf("changes: %+v", plan.Changes)
		}
	}
	uninstall(t, m)
	expectTree(t, m, before)
}

func TestStateVersions(t *testing.T) {
	sample, err := os.ReadFile("testdata/setup-v1.json")
	check(t, err)
	m := newMachine(t, files{".sayso/setup.json": string(sample)})
	if saved, err := m.readState(); err != nil || !saved.of("gemini")[0].PromptsEnded || len(saved.of("codex")[0].Trusted) == 0 {
		t.Errorf("got %+v, %v", saved, err)
	}
	writeFiles(t, m, files{".sayso/setup.json": `{"version": 2}`})
	if _, err := m.PlanInstall(Choice{Agents: everyAgent}); err == nil || !strings.Contains(err.Error(), "newer") {
		t.Errorf("got %v", err)
	}
}

func TestAnAgentThatCannotBeSetUpStopsNoOther(t *testing.T) {
	m := newMachine(t, files{".claude/settings.json": "{}", ".cursor/cli-config.json": "{}"})
	check(t, os.Symlink("gone.json", filepath.Join(string(m.Home), ".cursor", "hooks.json")))
	plan, err := m.PlanInstall(Choice{Agents: []string{"cursor", "claude", "codex"}})
	check(t, err)
	if len(plan.Problems) != 1 || !strings.Contains(plan.Problems[0], "links to gone.json") {
		t.Errorf("the problems are %q", plan.Problems)
	}
	writeFiles(t, m, files{".claude/settings.json": `{"model": "other"}`})
	if err := plan.Apply(); err == nil || !strings.Contains(err.Error(), "Claude Code is left as it is") {
		t.Errorf("got %v", err)
	}
	saved, err := m.readState()
	check(t, err)
	if hook, _ := m.InstalledHook("codex"); hook == nil || len(saved.Records) != 1 {
		t.Errorf("Codex has the hook %v, and the records are %+v", hook, saved.Records)
	}
}
