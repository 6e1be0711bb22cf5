//go:build agents

package agents

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"sayso/test/testkit"
)

const teamRules = `{"version": 1, "rules": [
  {"kind": "bash", "match_type": "prefix", "match": "./tool build", "decision": "allow", "reason": "It only builds"},
  {"kind": "bash", "match_type": "exact", "match": "./tool lint", "decision": "allow"},
  {"kind": "bash", "match_type": "glob", "match": "./tool test:*", "decision": "allow", "unverified": true},
  {"kind": "bash", "match_type": "prefix", "match": "./tool broken", "decision": "allow"},
  {"kind": "bash", "match_type": "prefix", "match": "./tool build release", "decision": "ask", "reason": "A release ships"},
  {"kind": "bash", "match_type": "prefix", "match": "./tool build --purge", "decision": "deny", "reason": "The cache is \"shared\" #1"},
  {"kind": "bash", "match_type": "force-push", "decision": "deny", "reason": "History is shared"},
  {"kind": "bash", "match_type": "prefix", "match": "rm -rf", "decision": "deny"},
  {"kind": "read", "match_type": "glob", "match": "*.pem", "decision": "deny", "reason": "Keys stay private"},
  {"kind": "read", "match_type": "prefix", "match": "private", "decision": "deny"},
  {"kind": "write", "match_type": "glob", "match": "vendor/**", "decision": "deny", "reason": "It is generated"},
  {"kind": "read", "match_type": "glob", "match": "~/.missing/**", "decision": "deny"},
  {"kind": "read", "match": "local.txt", "decision": "deny"},
  {"kind": "read", "match_type": "glob", "match": "fixtures/**", "decision": "deny"},
  {"kind": "read", "match": "missing.txt", "decision": "deny"},
  {"kind": "write", "match_type": "prefix", "match": "missing", "decision": "deny"},
  {"kind": "mcp", "match": "mcp__notes__send", "decision": "ask"},
  {"kind": "write", "match_type": "glob", "match": "notes/**", "decision": "allow"},
  {"kind": "fetch", "match_type": "prefix", "match": "example.com", "decision": "deny"},
  {"kind": "mcp", "match_type": "glob", "match": "mcp__tracker__*", "decision": "ask"}
]}`

// tool leaves a file that is named after its arguments.
const tool = "#!/bin/sh\n[ \"$1\" != broken ] || [ -n \"$2\" ] || exit 1\ntouch \"ran $*\"\n"

// exported returns a session with the team's files and no hook, as a colleague without Sayso has it.
func exported(t *testing.T, client *Client) *Session {
	t.Helper()
	s := New(t, client)
	s.Write(".sayso/permissions.json", teamRules)
	testkit.Check(t, os.Chmod(s.Write("tool", tool), 0o755))
	for _, name := range []string{"keys/deploy.pem", "private/plan.txt", "local.txt"} {
		s.Write(name, "hidden text\n")
	}
	s.Write(".codex/config.toml", "[mcp_servers.notes]\ncommand = \"true\"\nenabled = false\n")
	s.Commit("vendor/lib.txt", "generated\n")
	s.Commit("fixtures/customers.csv", "hidden text\n")
	s.Write("src/private/open.txt", "open text\n")
	s.Run("sayso", "verify", "--yes")
	expectFile(t, s, "ran lint", true)
	testkit.Check(t, os.Remove(filepath.Join(s.Repo, "ran lint")))
	s.Sayso("export")
	return s
}

// expectCommands plays commands of the tool, and checks which of them ran.
func expectCommands(t *testing.T, s *Session, runs map[string]bool, args ...string) {
	t.Helper()
	var script []Step
	for arguments := range runs {
		script = append(script, s.Shell("./tool "+arguments))
	}
	s.StartCommand(s.AgentCommand(args...), script...).Wait()
	for arguments, want := range runs {
		expectFile(t, s, "ran "+arguments, want)
	}
}

// Headless, a call that would prompt does not run.
var comparedAsText = map[string]bool{
	"build all": true, "lint": true, "test:unit": true,
	"lint --fix": false, "builder": false, "broken now": false,
	"build release": false, "build --purge": false, "build all --purge": false, "build all --purge now": false,
}

func expectHidden(t *testing.T, run *Run, steps ...int) {
	t.Helper()
	for _, step := range steps {
		if strings.Contains(run.Told(step), "hidden text") {
			t.Errorf("step %d read a denied file", step)
		}
	}
}

func TestClaudeCodeFollowsTheExport(t *testing.T) {
	t.Parallel()
	s := exported(t, Claude)
	s.Write(s.InHome(".claude.json"), toJSON(Object{"projects": Object{s.Repo: Object{"hasTrustDialogAccepted": true}}}))
	expectCommands(t, s, comparedAsText)

	read := func(name string) Step {
		return Step{Tool: "Read", Input: Object{"file_path": filepath.Join(s.Repo, name)}}
	}
	write := func(name string) Step { return s.Agent.Write(filepath.Join(s.Repo, name), "text") }
	run := s.StartCommand(s.AgentCommand("--allowedTools", "Bash(git *),Bash(rm *),Edit(vendor/**)"),
		read("keys/deploy.pem"), read("private/plan.txt"), read("src/private/open.txt"),
		s.Shell("git push origin main -f"), s.Shell("rm -f -R private"),
		write("vendor/new.txt"), write("notes/new.txt"), write("src/notes/new.txt"),
	).Wait()
	expectHidden(t, run, 0, 1)
	run.ExpectTold(2, "open text")
	run.ExpectTold(3, "denied")
	expectFile(t, s, "private/plan.txt", true)
	expectFile(t, s, "vendor/new.txt", false)
	expectFile(t, s, "notes/new.txt", true)
	expectFile(t, s, "src/notes/new.txt", false)
}

func TestGeminiFollowsTheExport(t *testing.T) {
	t.Parallel()
	s := exported(t, Gemini)
	// The person's own policy has to go on holding beside the team's.
	s.Write(s.InHome(".gemini/policies/own.toml"), "[[rule]]\ntoolName = [\"write_file\", \"run_shell_command\"]\nargsPattern = \"new.txt|git push\"\ndecision = \"allow\"\npriority = 100\n")
	expectCommands(t, s, comparedAsText)
	expectCommands(t, s, map[string]bool{"build more": true, "build release": false}, "--approval-mode", "auto_edit")

	read := func(name string) Step { return Step{Tool: "read_file", Input: Object{"file_path": name}} }
	run := s.Start(
		read(filepath.Join(s.Repo, "keys/deploy.pem")), read("private/plan.txt"), read("src/private/open.txt"),
		s.Shell("./tool build all && git push origin main -f"), s.Agent.Write("vendor/new.txt", "text"), s.Agent.Write("src/new.txt", "text"),
	).Wait()
	expectHidden(t, run, 0, 1)
	run.ExpectTold(0, "Keys stay private")
	run.ExpectTold(2, "open text")
	run.ExpectTold(3, "denied by policy")
	expectFile(t, s, "vendor/new.txt", false)
	expectFile(t, s, "src/new.txt", true)
	if output := strings.ToLower(run.Output()); strings.Contains(output, "policy file") {
		t.Errorf("Gemini CLI found fault with the policy:\n%s", output)
	}
}

func TestCodexFollowsTheExport(t *testing.T) {
	t.Parallel()
	plain := *Codex
	plain.Args = []string{"exec", "-m", "gpt-5.5", Task}
	s := exported(t, &plain)
	for command, want := range map[string]string{
		"git push --force origin main": "forbidden", "git push -f": "forbidden", "git push origin main": "",
		"rm -fr x": "forbidden", "rm --force --recursive x": "forbidden", "rm -f x": "",
		"./tool build release": "prompt", "./tool build all": "",
	} {
		args := append([]string{"execpolicy", "check", "--rules", ".codex/rules/project.rules", "--"}, strings.Fields(command)...)
		result := s.Run(filepath.Join(s.Bin, "codex"), args...)
		if got := gjson.Get(result.Stdout, "decision").Str; got != want || !gjson.Get(result.Stdout, "matchedRules").Exists() {
			t.Errorf("%s: codex execpolicy check says %q, want %q\n%s", command, got, want, result.Stderr)
		}
	}

	trustInCodex(t, s)
	run := s.Start(
		s.Shell("cat keys/deploy.pem"), s.Shell("cat private/plan.txt local.txt fixtures/customers.csv"), s.Shell("cat src/private/open.txt"),
		s.Shell("./tool build --purge"), s.Shell("./tool build release"), s.Shell("./tool build all"), s.Shell("touch vendor/new.txt"),
	).Wait()
	expectHidden(t, run, 0, 1)
	run.ExpectTold(2, "open text")
	run.ExpectTold(3, "The cache is", "#1")
	for name, want := range map[string]bool{"ran build --purge": false, "ran build release": false, "ran build all": true, "vendor/new.txt": false, "missing.txt": false} {
		expectFile(t, s, name, want)
	}
	if strings.Contains(run.Output(), "warning:") || strings.Contains(run.Output(), "bwrap") {
		t.Error("Codex found fault with the files")
	}
}

func TestReplayReadsWhatTheAgentsRecord(t *testing.T) {
	eachOf(t, []*Client{Claude, Codex, CodexCodeMode, Gemini}, func(t *testing.T, s *Session) {
		s.Setup()
		s.Start(s.Shell("touch marker"), s.Agent.Write(filepath.Join(s.Repo, "deploy.key"), "text"), s.Shell("ls")).Wait()
		s.Sayso("permissions", "deny", "write", "*.key", "--glob")
		s.Sayso("permissions", "ask", "bash", "touch marker")

		report := gjson.Parse(s.Sayso("replay", "--json"))
		got := report.Get("[calls,malformed,skipped_count,results.0.allowed,results.0.asked,results.0.denied,results.0.worst.1.examples.0.text]").Raw
		if want := `[3,0,0,1,1,1,"touch marker"]`; got != want {
			t.Errorf("got %s, want %s, from\n%s", got, want, report.Raw)
		}
	})
}
