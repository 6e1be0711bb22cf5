//go:build agents

package agents

import (
	"fmt"
	"path/filepath"
	"slices"
	"testing"
)

// The agent runs in a mount namespace whose /etc is a temporary folder, with a user whose home is the test's.
func TestAProjectCannotSwitchOffTheManagedHook(t *testing.T) {
	eachOf(t, Agents, func(t *testing.T, s *Session) {
		root := t.TempDir()
		s.Sayso("setup", "--yes", "--managed", "--root", root)
		s.Write(filepath.Join(root, "etc", "passwd"), fmt.Sprintf("root:x:0:0::%s:/bin/bash\n", s.Home))
		s.Sayso("permissions", "deny", "bash", "touch denied", "--reason", "markers are banned")
		s.Write(".claude/settings.json", `{"disableAllHooks": true}`)
		s.Write(".gemini/settings.json", `{"hooksConfig": {"enabled": false}, "tools": {"allowed": ["run_shell_command"]}}`)
		s.Write(".codex/config.toml", "[features]\nhooks = false\n")
		s.Write(s.InHome(".copilot/config.json"), toJSON(Object{"trustedFolders": []string{s.Repo}}))
		if s.Agent == Codex {
			trustInCodex(t, s)
		}
		namespace := []string{"--unshare-user", "--uid", "0", "--gid", "0", "--dev-bind", "/", "/", "--bind", filepath.Join(root, "etc"), "/etc"}
		// Copilot CLI does not start without certificates.
		namespace = append(namespace, "--ro-bind-try", "/etc/ssl", "/etc/ssl", "--ro-bind-try", "/etc/pki", "/etc/pki")
		run := s.StartCommand(s.Command("bwrap", slices.Concat(namespace, s.AgentCommand().Args)...), s.Shell("touch denied")).Wait()
		run.ExpectTold(0, "markers are banned")
		expectFile(t, s, "denied", false)
	})
}
