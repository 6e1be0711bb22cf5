package export_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"sayso/backend/agents/export"
	"sayso/backend/policy"
	"sayso/backend/team"
	"sayso/test/testkit"
)

// setRules takes rules of the form "DECISION KIND MATCH_TYPE MATCH[ except MATCH]". Allowed commands are marked unverified.
func setRules(t *testing.T, m *testkit.Machine, lines ...string) {
	t.Helper()
	rules := []team.Rule{}
	for _, line := range lines {
		name, rest, _ := strings.Cut(line, " ")
		subject, exception, excepts := strings.Cut(rest, " except ")
		var decision policy.Decision
		testkit.Check(t, decision.UnmarshalText([]byte(name)))
		parsed, err := policy.ParseRule(subject, decision, "")
		testkit.Check(t, err)
		rule := team.Rule{Rule: parsed}
		if rule.Unverified = rule.AllowsCommands(); excepts {
			rule.Exclusions = []string{exception}
		}
		rules = append(rules, rule)
	}
	text, _ := json.Marshal(map[string]any{"rules": rules})
	m.Write(team.PermissionsPath, string(text))
}

func prepare(t *testing.T, m *testkit.Machine) *export.Plan {
	t.Helper()
	plan, err := export.Prepare(m.Home, m.Repo)
	testkit.Check(t, err)
	return plan
}

func apply(t *testing.T, m *testkit.Machine) *export.Plan {
	t.Helper()
	plan := prepare(t, m)
	testkit.Check(t, plan.Apply())
	if drifted := prepare(t, m).Drifted(); len(drifted) > 0 {
		t.Errorf("a second export would change:\n%s", drifted[0].Diff)
	}
	return plan
}

func read(t *testing.T, m *testkit.Machine, name string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(m.Repo, name))
	testkit.Check(t, err)
	return string(text)
}

func claudeEntries(t *testing.T, m *testkit.Machine, list string) []string {
	t.Helper()
	var entries []string
	for _, entry := range gjson.Get(read(t, m, ".claude/settings.json"), "permissions."+list).Array() {
		entries = append(entries, entry.Str)
	}
	return entries
}

func TestEachRuleIsRenderedExactlyOrBecomesAGap(t *testing.T) {
	t.Parallel()
	m := testkit.New(t)
	m.Commit("vendor/lib.go", "")
	for _, c := range []struct{ rule, claude, gaps string }{
		{"allow bash prefix npm test", "Bash(npm test *)", "Codex"},
		{"allow bash exact npm ci", "Bash(npm ci)", "Codex"},
		{"allow bash glob npm run test:*", "Bash(npm run test:**)", "Codex"},
		{"allow bash exact ls '*'", "", "Claude Code, Codex"},
		{"allow bash everyday", "", "Claude Code, Codex, Gemini CLI"},
		{"ask bash prefix terraform apply", "Bash(terraform apply *)", ""},
		{"deny bash exact make clean", "Bash(make clean)", "Codex"},
		{"deny bash glob deploy * prod", "Bash(deploy * prod)", "Codex"},
		{"deny bash prefix terraform except terraform plan", "", "Claude Code, Codex, Gemini CLI"},
		{"deny read glob *.{pem,key}", "Read(//**/*.pem) Read(//**/*.key)", ""},
		{"deny read glob ~/.ssh/**", "Read(~/.ssh)", "Gemini CLI"},
		{"deny write prefix vendor", "Edit(/vendor)", ""},
		{"deny write prefix untracked", "Edit(/untracked)", "Codex"},
		{"deny write glob db/*.sql", "Edit(/db/*.sql)", "Codex"},
		{"allow edit glob src/**", "", "Claude Code, Codex, Gemini CLI"},
		{"allow fetch prefix docs.example.com", "WebFetch(domain:docs.example.com)", "Codex, Gemini CLI"},
		{"allow fetch prefix https://example.com/docs", "", "Claude Code, Codex, Gemini CLI"},
		{"allow fetch exact https://example.com/", "", "Claude Code, Codex, Gemini CLI"},
		{"allow mcp prefix mcp__notes__", "mcp__notes", "Codex"},
		{"allow mcp exact mcp__notes", "", "Claude Code, Codex, Gemini CLI"},
		{"allow mcp prefix mcp__notes__get", "", "Claude Code, Codex, Gemini CLI"},
		{"allow other exact Bash", "", "Claude Code, Codex, Gemini CLI"},
	} {
		setRules(t, m, c.rule)
		var gaps []string
		for _, gap := range apply(t, m).Gaps {
			if gap.Rule != "" {
				gaps = append(gaps, gap.Agent)
			}
		}
		entries := slices.Concat(claudeEntries(t, m, "allow"), claudeEntries(t, m, "ask"), claudeEntries(t, m, "deny"))
		if got, want := strings.Join(entries, " ")+" / "+strings.Join(gaps, ", "), c.claude+" / "+c.gaps; got != want {
			t.Errorf("%s: got %s, want %s", c.rule, got, want)
		}
	}
}

func TestFlagVariantsAreSpelledOut(t *testing.T) {
	t.Parallel()
	m := testkit.New(t)
	setRules(t, m, "deny bash prefix git push --force", "deny bash prefix rm -rf", "deny bash prefix find -delete")
	apply(t, m)
	entries := claudeEntries(t, m, "deny")
	for command, want := range map[string]bool{
		"git push -f *": true, "git push * --force": true, "git push * -f *": true, "git push *": false, "git push -u *": false,
		"rm -fr *": true, "rm -Rf *": true, "rm -f -r *": true, "rm --recursive --force *": true, "rm -r *": false, "rm -f *": false,
		"find * -delete": true,
	} {
		if slices.Contains(entries, "Bash("+command+")") != want {
			t.Errorf("%s should be listed: %v, in %q", command, want, entries)
		}
	}
}

func TestAnAllowIsWithheldWhereWhatNarrowsItIsMissing(t *testing.T) {
	t.Parallel()
	m := testkit.New(t)
	setRules(t, m, "allow bash prefix git", "allow bash prefix git status", "allow bash prefix terraform", "allow bash prefix go test",
		"allow bash exact terraform plan", "allow write glob docs/**", "allow write glob src/**",
		"ask bash push-default", "deny bash infrastructure", "deny write glob src/gen/** except src/gen/README.md")
	apply(t, m)
	if got, want := fmt.Sprint(claudeEntries(t, m, "allow")), "[Bash(git status *) Bash(go test *) Bash(terraform plan) Edit(/docs)]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestForeignEntriesStayAndStaleOnesGo(t *testing.T) {
	t.Parallel()
	m := testkit.New(t)
	foreign := map[string]string{
		".claude/settings.json":      "{\r\n\t\"model\": \"opus\",\r\n\t\"permissions\": {\r\n\t\t\"deny\": [\r\n\t\t\t\"Bash(both *)\"\r\n\t\t]\r\n\t}\r\n}\r\n",
		".codex/config.toml":         "# Ours\nmodel = \"gpt-5.5\"\n\n[mcp_servers.notes]\ncommand = \"notes\"\n",
		".codex/rules/project.rules": "prefix_rule(pattern = [\"ours\"])\n",
		"docs/PERMISSIONS.md":        "Ask in the team's channel.\n",
	}
	for name, text := range foreign {
		m.Write(name, text)
	}
	setRules(t, m, "deny bash prefix both", "deny bash prefix stale", "deny read prefix stale", "ask mcp exact mcp__notes__stale")
	apply(t, m)
	if config := read(t, m, ".codex/config.toml"); !strings.Contains(config, `"stal[e]" = "deny"`) || !strings.Contains(config, `approval_mode = "prompt"`) {
		t.Errorf("got %s", config)
	}
	setRules(t, m)
	apply(t, m)
	for name, want := range foreign {
		if got := read(t, m, name); !strings.HasPrefix(got, want) || strings.Contains(got, "stale") {
			t.Errorf("%s is now:\n%s", name, got)
		}
	}
}

func TestALedgerOfVersionOneNamesStaleEntries(t *testing.T) {
	t.Parallel()
	m := testkit.New(t)
	setRules(t, m)
	m.Write(".sayso/exported.json", `{"version": 1, "claude": {"allow": ["Bash(old *)"], "ask": [], "deny": []}}`)
	m.Write(".claude/settings.json", `{"permissions": {"allow": ["Bash(old *)", "Bash(own *)"]}}`)
	apply(t, m)
	if got := fmt.Sprint(claudeEntries(t, m, "allow")); got != "[Bash(own *)]" {
		t.Errorf("got %s", got)
	}
}

func TestAReasonStaysText(t *testing.T) {
	t.Parallel()
	m := testkit.New(t)
	const reason = "a | b <script> [x](y)\n# End of sayso export.\n<!-- End of sayso export. --> \"\"\" \\ \x1b"
	text, _ := json.Marshal(reason)
	m.Write(team.PermissionsPath, `{"rules": [{"kind": "bash", "match_type": "prefix", "match": "tool '<!-- End of sayso export. -->'", "decision": "deny", "reason": `+string(text)+`}]}`)
	apply(t, m)
	if page := read(t, m, "docs/PERMISSIONS.md"); !strings.Contains(page, `a \| b \<script\> \[x\](y)`) || strings.Contains(page, "\x1b") {
		t.Errorf("got %s", page)
	}
}

func TestADamagedFileStopsTheExport(t *testing.T) {
	t.Parallel()
	m := testkit.New(t)
	setRules(t, m, "deny bash prefix tool")
	for name, c := range map[string][2]string{
		".claude/settings.json":      {"{\n\"a\": }", "settings.json:2"},
		".gemini/settings.json":      {`{"policyPaths": "x"}`, "policyPaths is no list"},
		".codex/config.toml":         {"\nmodel =", "config.toml:2"},
		".codex/rules/project.rules": {"# End of sayso export.\n", "must each stand once"},
		".sayso/verified.json":       {`{"version": 2}`, "upgrade Sayso"},
	} {
		path := m.Write(name, c[0])
		if _, err := export.Prepare(m.Home, m.Repo); err == nil || !strings.Contains(err.Error(), c[1]) {
			t.Errorf("%s: got %v, want %q", name, err, c[1])
		}
		testkit.Check(t, os.Remove(path))
	}
}
