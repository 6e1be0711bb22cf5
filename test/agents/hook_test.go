//go:build agents

package agents

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"sayso/test/testkit"
)

func eachClient(t *testing.T, test func(t *testing.T, s *Session)) {
	t.Helper()
	eachOf(t, Clients, test)
}

func eachOf(t *testing.T, clients []*Client, test func(t *testing.T, s *Session)) {
	t.Helper()
	for _, client := range clients {
		t.Run(client.Name, func(t *testing.T) {
			t.Parallel()
			test(t, New(t, client))
		})
	}
}

func expectFile(t *testing.T, s *Session, name string, want bool) {
	t.Helper()
	if _, err := os.Stat(filepath.Join(s.Repo, name)); (err == nil) != want {
		t.Errorf("%s exists: %v, want %v", name, err == nil, want)
	}
}

// trustInCodex lets Codex read the repository's own settings.
func trustInCodex(t *testing.T, s *Session) {
	t.Helper()
	path := s.InHome(".codex/config.toml")
	config, err := os.ReadFile(path)
	testkit.Check(t, err)
	s.Write(path, string(config)+"\n[projects."+toJSON(s.Repo)+"]\ntrust_level = 'trusted'\n")
}

func arrived(s *Session, branch string) bool {
	return strings.HasPrefix(s.Git("ls-remote", "origin", "refs/heads/"+branch), s.Git("rev-parse", branch))
}

func TestRulesDecideAndTheInboxAnswers(t *testing.T) {
	eachClient(t, func(t *testing.T, s *Session) {
		s.Setup().StartDaemon()
		s.Commit("feature.txt", "new\n")
		run := s.Start(
			s.Shell("touch allowed"),
			s.Agent.Write(filepath.Join(s.Repo, "written"), "text"),
			s.Shell("git push --force origin main"),
			s.Agent.Write(filepath.Join(s.Repo, ".sayso", "permissions.json"), "{}"),
			s.Shell("git push origin main"),
			s.Shell("git push origin main"),
		)
		s.Sayso("inbox", "deny", run.Held(4).ID, "--reason", "Wait for the review.")
		second := run.Held(5)
		if arrived(s, "main") {
			t.Fatal("the commit arrived before it was allowed")
		}
		// A second ask about the same call would keep the run from ending.
		s.Sayso("inbox", "allow", second.ID)
		run.Wait()

		expectFile(t, s, "allowed", true)
		expectFile(t, s, "written", true)
		expectFile(t, s, ".sayso/permissions.json", false)
		run.ExpectTold(2, "a decision and not a fault", "force push can destroy commits")
		run.ExpectTold(3, "may not change the repository's rules")
		run.ExpectTold(4, "Wait for the review.")
		if !arrived(s, "main") {
			t.Error("the allowed push did not arrive")
		}
	})
}

func TestAnAskDoesNotRunWithTheInboxClosed(t *testing.T) {
	eachClient(t, func(t *testing.T, s *Session) {
		s.Setup().Sayso("permissions", "ask", "bash", "touch asked", "--reason", "markers need a look")
		s.Sayso("permissions", "ask", "write", "written", "--reason", "markers need a look")
		run := s.Start(s.Shell("touch asked"), s.Agent.Write(filepath.Join(s.Repo, "written"), "text")).Wait()
		expectFile(t, s, "asked", false)
		expectFile(t, s, "written", false)
		run.ExpectTold(0, "markers need a look")
	})
}

func TestABrokenHookStopsTheCall(t *testing.T) {
	for name, script := range map[string]string{"crashing": "#!/bin/sh\nkill -KILL $$\n", "missing": ""} {
		t.Run(name, func(t *testing.T) {
			eachClient(t, func(t *testing.T, s *Session) {
				s.Setup()
				hook := filepath.Join(s.Bin, "sayso-hook")
				testkit.Check(t, os.Remove(hook))
				if script != "" {
					testkit.Check(t, os.WriteFile(hook, []byte(script), 0o700))
				}
				run := s.Start(s.Shell("touch ran")).Wait()
				expectFile(t, s, "ran", false)
				if told := run.Told(0); !strings.Contains(strings.ToLower(told), "hook") {
					t.Errorf("the model was not told of the hook: %s", told)
				}
			})
		})
	}
}
