//go:build agents

package agents

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"time"

	"sayso/test/testkit"
)

// SubTask is what a subagent is asked to do.
const SubTask = "Do the subtask."

// Terminal is an agent's interactive session, in a tmux server of its own.
type Terminal struct {
	session *Session
	socket  string
}

// Open starts the agent as a person does, with a task for which the model plays the script.
func (s *Session) Open(script ...Step) *Terminal {
	s.t.Helper()
	s.model.play(script)
	// The path of a socket has to be short.
	dir, err := os.MkdirTemp("", "tmux")
	testkit.Check(s.t, err)
	term := &Terminal{s, filepath.Join(dir, "socket")}
	s.Env = append(s.Env, "LANG=C.UTF-8", "CLAUDE_CODE_TMPDIR="+dir)
	start := []string{"-u", "-f", os.DevNull, "new-session", "-d", "-P", "-F", "#{pane_pid}", "-x", "160", "-y", "50", filepath.Join(s.Bin, s.Agent.ID)}
	pid, err := strconv.Atoi(strings.TrimSpace(term.tmux(append(start, s.interactiveArgs()...)...)))
	testkit.Check(s.t, err)
	s.t.Cleanup(func() {
		if s.t.Failed() {
			s.t.Logf("the terminal shows:\n%s", term.Screen())
		}
		_ = syscall.Kill(-pid, syscall.SIGKILL)
		// A hook outlives its agent, and would write into the home while that is being removed.
		testkit.Eventually(s.t, "the hooks to end", func() bool { return s.Run("pgrep", "-f", "sayso-hook .*"+string(s.Home)).ExitCode != 0 })
		_ = os.RemoveAll(dir)
	})
	return term
}

// interactiveArgs also answers what the agent would ask on its first start.
func (s *Session) interactiveArgs() []string {
	switch s.Agent.ID {
	case "claude":
		s.Write(s.InHome(".claude.json"), toJSON(Object{
			"hasCompletedOnboarding": true, "customApiKeyResponses": Object{"approved": []string{"dummy"}},
			"projects": Object{s.Repo: Object{"hasTrustDialogAccepted": true}},
		}))
		return []string{Task, "--model", "sonnet", "--permission-mode", "manual"}
	case "codex":
		config, err := os.ReadFile(s.InHome(".codex/config.toml"))
		testkit.Check(s.t, err)
		s.Write(s.InHome(".codex/config.toml"), fmt.Sprintf("%s\n[projects.%q]\ntrust_level = 'trusted'\n\n[notice.model_migrations]\n'gpt-5.5' = 'gpt-6-sol'\n", config, s.Repo))
		return []string{"-m", "gpt-5.5", "-a", "on-request", "-s", "workspace-write", Task}
	case "copilot":
		s.Write(s.InHome(".copilot/config.json"), toJSON(Object{"trustedFolders": []string{s.Repo}}))
		return []string{"-i", Task}
	case "gemini":
		return []string{"-m", "gemini-2.5-pro", "-i", Task}
	default:
		return []string{"--prompt", Task}
	}
}

// Subagent is the step with which Claude Code starts a subagent in the background, for which the model plays the script.
func (s *Session) Subagent(script ...Step) Step {
	s.model.subagent = &model{script: script}
	return Step{Tool: "Agent", Input: Object{"description": "Help", "prompt": SubTask, "subagent_type": "general-purpose", "run_in_background": true}}
}

func (term *Terminal) tmux(args ...string) string {
	term.session.t.Helper()
	result := term.session.Run("tmux", append([]string{"-S", term.socket}, args...)...)
	if result.ExitCode != 0 {
		term.session.t.Fatalf("tmux %q: %s", args, result.Stderr)
	}
	return result.Stdout
}

// Screen is what the terminal shows.
func (term *Terminal) Screen() string {
	return strings.TrimSpace(term.session.Run("tmux", "-S", term.socket, "capture-pane", "-p").Stdout)
}

// Shows reports whether all the texts are on the screen.
func (term *Terminal) Shows(texts ...string) bool {
	screen := term.Screen()
	for _, text := range texts {
		if !strings.Contains(screen, text) {
			return false
		}
	}
	return true
}

// WaitFor returns once all the texts are on the screen. With -v it prints that.
func (term *Terminal) WaitFor(texts ...string) {
	term.session.t.Helper()
	testkit.Eventually(term.session.t, fmt.Sprintf("the terminal to show %q", texts), func() bool { return term.Shows(texts...) })
	term.session.t.Logf("with %q:\n%s", texts, term.Screen())
}

// Press sends keys, as tmux names them.
func (term *Terminal) Press(keys ...string) {
	term.session.t.Helper()
	term.tmux(append([]string{"send-keys"}, keys...)...)
}

// PressUntil presses a key, and again each second until a condition holds. A prompt drops the keys of its first moments.
func (term *Terminal) PressUntil(key string, holds func() bool) {
	term.session.t.Helper()
	var pressed time.Time
	testkit.Eventually(term.session.t, key+" to take effect", func() bool {
		if holds() {
			return true
		}
		if time.Since(pressed) > time.Second {
			term.Press(key)
			pressed = time.Now()
		}
		return false
	})
}

// PauseModel keeps the agent from its next step, whose prompt a late key would answer.
func (term *Terminal) PauseModel() (resume func()) {
	term.session.model.mu.Lock()
	return term.session.model.mu.Unlock
}

// Enter types a line. It waits to see the text, since an Enter that comes with it would count as pasted.
func (term *Terminal) Enter(text, shownAs string) {
	term.session.t.Helper()
	term.Press("-l", text)
	term.WaitFor(shownAs)
	term.Press("Enter")
}

// Told waits for what the model is told after a step, counted from zero.
func (term *Terminal) Told(step int) string {
	term.session.t.Helper()
	heard := term.session.model.heard
	testkit.Eventually(term.session.t, fmt.Sprint("the result of step ", step), func() bool { return len(heard()) > step+1 })
	return news(heard()[step+1])
}
