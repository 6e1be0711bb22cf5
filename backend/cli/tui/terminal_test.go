//go:build unix

package tui_test

import (
	"path/filepath"
	"strings"
	"testing"
	"time"

	"sayso/backend/policy"
	"sayso/test/testkit"
)

// terminal is "sayso inbox" in a tmux server of its own.
type terminal struct {
	t       *testing.T
	machine *testkit.Machine
	socket  string
}

func openInbox(t *testing.T, machine *testkit.Machine) *terminal {
	term := &terminal{t, machine, filepath.Join(string(machine.Home), "tmux")}
	term.tmux("-u", "-f", "/dev/null", "new-session", "-d", "-x", "100", "-y", "30", testkit.Program(t, "sayso"), "inbox")
	t.Cleanup(term.quit)
	term.waitFor("nothing waiting")
	return term
}

func (term *terminal) tmux(args ...string) string {
	term.t.Helper()
	result := term.machine.Run("tmux", append([]string{"-S", term.socket}, args...)...)
	if result.ExitCode != 0 {
		term.t.Fatalf("tmux %v: %s", args, result.Stderr)
	}
	return result.Stdout
}

func (term *terminal) shows(text string) bool {
	return strings.Contains(term.tmux("capture-pane", "-p"), text)
}

func (term *terminal) waitFor(text string) {
	term.t.Helper()
	testkit.Eventually(term.t, "the screen shows "+text, func() bool { return term.shows(text) })
}

// answer presses keys as a person would who reads first, and again if the guard turns them down.
func (term *terminal) answer(pending *testkit.Pending, keys ...string) {
	term.t.Helper()
	testkit.Eventually(term.t, "the keys answer", func() bool {
		select {
		case <-pending.Done():
			return true
		case <-time.After(time.Second):
			if !term.shows("nothing waiting") {
				term.tmux(append([]string{"send-keys"}, keys...)...)
			}
			return false
		}
	})
	term.waitFor("nothing waiting")
}

func (term *terminal) quit() {
	term.tmux("send-keys", "C-c")
	testkit.Eventually(term.t, "the inbox ends", func() bool {
		return term.machine.Run("tmux", "-S", term.socket, "has-session").ExitCode != 0
	})
}

func TestTerminalHostsTheDaemonAndAnswersHeldHooks(t *testing.T) {
	machine := testkit.New(t)
	machine.SetRules("standard")
	term, agent := openInbox(t, machine), machine.Agent("s1")

	once := agent.Fetch("https://example.com/guide")
	term.waitFor("https://example.com/guide")
	term.answer(once, "1", "Enter")
	once.Expect(policy.Allow)

	refused := agent.Fetch("https://example.com/guide")
	term.waitFor("1 waiting")
	term.tmux("send-keys", "-l", "2 copies are on disk")
	term.answer(refused, "Enter")
	if reply := refused.Expect(policy.Deny); !strings.Contains(reply.Reason, "2 copies are on disk") {
		t.Errorf("the words did not reach the agent: %q", reply.Reason)
	}

	always := agent.Fetch("https://example.com/guide")
	term.waitFor("2 Always allow fetching from example.com")
	term.answer(always, "2", "Enter")
	always.Expect(policy.Allow)
	agent.Fetch("https://example.com/other").Expect(policy.Allow)

	term.waitFor("Saved: allow fetching from example.com, in app, until revoked.")
	term.tmux("send-keys", "C-z")
	term.waitFor("Taken back")
	agent.Fetch("https://example.com/other")
	term.waitFor("1 waiting")
}

func TestTerminalTurnsARecentDenyIntoAnException(t *testing.T) {
	machine := testkit.New(t)
	secret := map[string]any{"file_path": machine.Write(".env", "KEY=1\n")}
	term, agent := openInbox(t, machine), machine.Agent("s1")

	agent.Call("Read", secret).Expect(policy.Deny)
	term.waitFor("Refused:")
	term.tmux("send-keys", "Down", "Enter")
	term.waitFor("Add an exception")
	term.tmux("send-keys", "Down", "Down", "Enter")
	term.waitFor("No longer refused")
	agent.Call("Read", secret).Expect(policy.Allow)
	agent.Call("Read", map[string]any{"file_path": machine.Write("api/.env", "KEY=2\n")}).Expect(policy.Deny)

	term.waitFor("Ctrl+Z")
	term.tmux("send-keys", "C-z")
	term.waitFor("Taken back")
	agent.Call("Read", secret).Expect(policy.Deny)
}
