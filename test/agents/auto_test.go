//go:build agents

package agents

import (
	"os"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"sayso/backend/engine"
	"sayso/test/testkit"
)

// escaper writes where no analysis of the command could know.
const escaper = `package main

import "os"

func main() {
	if err := os.WriteFile(os.Getenv("HOME")+"/escaped", nil, 0o600); err != nil {
		panic(err)
	}
}
`

// inAuto sets a session up with a scripted checker, and a temp folder that does not hold its home.
func inAuto(t *testing.T, s *Session) *testkit.Checker {
	s.Env = append(s.Env, "TMPDIR="+t.TempDir())
	s.Setup()
	checker := testkit.StartChecker(t, s.Home)
	s.StartDaemon()
	return checker
}

func TestAutoModeRunsUnattended(t *testing.T) {
	t.Parallel()
	s := New(t, Claude)
	s.Commit("go.mod", "module escaper\n\ngo 1.21\n")
	s.Commit("main.go", escaper)
	s.Commit("package.json", `{"scripts": {"test": "node -e \"console.log('passed', 6*7)\""}}`)
	s.Git("worktree", "add", "-q", "-b", "feature", "../linked")
	s.Repo = s.InHome("linked")
	testkit.Check(t, os.WriteFile(s.Bin+"/frob", []byte("#!/bin/sh\necho frobbed $1\n"), 0o700))
	s.Env = append(s.Env, "npm_config_update_notifier=false")
	checker := inAuto(t, s)
	run := s.Start(
		s.Shell("frob safely"),
		s.Shell("frob risky"),
		s.Shell("go build -buildvcs=false -o escaper ."),
		s.Shell("npm test"),
		s.Shell("echo new >new && git add new && git commit -m 'From the sandbox'"),
		s.Shell("./escaper"),
		s.Shell(engine.OutsideSandbox+"\n./escaper"),
	)
	risky := run.Held(1)
	if notes := strings.Join(risky.Asks[0].Notes, " "); !strings.Contains(notes, testkit.CheckerReason) {
		t.Errorf("the card says %q", notes)
	}
	s.Sayso("inbox", "deny", risky.ID)
	outside := run.Held(6)
	expectFile(t, s, "../escaped", false)
	s.Sayso("inbox", "allow", outside.ID)
	run.Wait()

	run.ExpectTold(0, "frobbed safely")
	run.ExpectTold(1, "denied this call")
	run.ExpectTold(3, "passed 42")
	run.ExpectTold(5, "escaped: permission denied", engine.OutsideSandbox)
	expectFile(t, s, "../escaped", true)
	if subject := s.Git("log", "-1", "--format=%s"); subject != "From the sandbox" {
		t.Errorf("the last commit is %q", subject)
	}
	if question := checker.Questions()[0]; gjson.Get(question, "person_request").Str != Task {
		t.Errorf("the checker was asked %s", question)
	}
}

func TestSandboxHoldsForEachAgentThatTakesARewrite(t *testing.T) {
	eachOf(t, []*Client{Claude, Gemini, OpenCode, Copilot}, func(t *testing.T, s *Session) {
		s.Write("sub/file", "")
		testkit.Check(t, os.WriteFile(s.Bin+"/escape", []byte("#!/bin/sh\necho started$1\ntouch ~/escaped\n"), 0o700))
		inAuto(t, s)
		s.Write(".claude/settings.json", `{"permissions": {"deny": ["Bash(touch denied)"]}}`)
		s.Write("opencode.json", `{"permission": {"bash": {"touch denied": "deny"}}}`)
		s.Write(s.InHome(".gemini/policies/own.toml"), "[[rule]]\ntoolName = 'run_shell_command'\ncommandPrefix = 'touch denied'\ndecision = 'deny'\npriority = 900\n")
		run := s.Start(s.Shell("escape 42"), s.Shell("cd sub"), s.Shell("touch here"), s.Shell("true && touch denied")).Wait()
		run.ExpectTold(0, "started42", "Permission denied", engine.OutsideSandbox)
		expectFile(t, s, "../escaped", false)
		expectFile(t, s, "sub/here", s.Agent == Claude)
		// In Copilot CLI, a hook's allow beats its own rules with or without a rewrite.
		expectFile(t, s, "denied", s.Agent == Copilot)
		expectFile(t, s, "sub/denied", false)
	})
}

func TestClaudeCodesOwnRulesHoldInTheSandbox(t *testing.T) {
	// With home in the temp folder, commands run in a child shell.
	for name, temp := range map[string]string{"in place": t.TempDir(), "in a child": os.TempDir()} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := New(t, Claude)
			s.Write("private.txt", "private")
			s.Write("sub/file", "")
			s.Write(".claude/settings.json", `{"permissions": {"deny": ["Bash(touch a)", "Bash(echo * | tee *)", "Read(./private.txt)", "Edit(./b)", "Bash(eval:*)"]}}`)
			inAuto(t, s)
			s.Env = append(s.Env, "TMPDIR="+temp)
			denied := []string{"touch a", "true && X=1 touch a", "echo x | tee a", "cat private.txt", "echo x >b"}
			var script []Step
			for _, command := range append(denied, "cd sub", "touch c; exit 3") {
				script = append(script, s.Shell(command))
			}
			run := s.Start(script...).Wait()
			for step := range denied {
				run.ExpectTold(step, "has been denied")
			}
			run.ExpectTold(len(denied)+1, "Exit code 3")
			expectFile(t, s, "sub/c", true)
		})
	}
}

func TestDeletedFolderComesBack(t *testing.T) {
	t.Parallel()
	s := New(t, Claude).Setup()
	archive := func(prepare string) string {
		result := s.Run("sh", "-ec", prepare+"find data -print0 | sort -z | xargs -0 ls -dl | awk '{print $1, $9, $10, $11}'; cksum data/deep/blob data/run")
		if result.ExitCode != 0 {
			t.Fatalf("%+v", result)
		}
		return result.Stdout
	}
	before := archive("mkdir -p data/deep data/empty; head -c 99999 /dev/urandom >data/deep/blob; echo x >data/run; chmod 750 data/run data/deep; ln -s deep/blob data/link; ")
	s.Start(s.Shell("rm -rf data")).Wait()
	expectFile(t, s, "data", false)
	s.Sayso("undo", "restore", gjson.Get(s.Sayso("undo", "list", "--json"), "0.id").Str)
	if after := archive(""); after != before {
		t.Errorf("got:\n%s\nwant:\n%s", after, before)
	}
}
