//go:build agents

// Package agents runs real coding agents through Sayso. Each gets a home of its
// own, an emptied environment, and a scripted model on loopback.
package agents

import (
	"fmt"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"sayso/backend/inbox"
	"sayso/test/testkit"
)

// patience is how long a run may take, on a loaded machine.
const patience = 3 * testkit.Patience

// Session is a machine with one real agent on its PATH.
type Session struct {
	*testkit.Machine
	// Agent is the client that runs.
	Agent    *Client
	ModelURL string
	// Bin is first on the PATH, and has links to the agent and to sayso-hook.
	Bin string

	model *model
	t     testing.TB
}

// New returns a session in which Sayso is not set up yet.
func New(t testing.TB, client *Client) *Session {
	t.Helper()
	return On(t, testkit.New(t), client)
}

// On is New on a machine that the caller has made.
func On(t testing.TB, machine *testkit.Machine, client *Client) *Session {
	t.Helper()
	s := &Session{Machine: machine, Agent: client, Bin: t.TempDir(), model: &model{}, t: t}
	server := httptest.NewServer(s.model)
	t.Cleanup(server.Close)
	s.ModelURL = server.URL
	testkit.Check(t, os.Symlink(client.Program(t), filepath.Join(s.Bin, client.ID)))
	testkit.Check(t, os.Symlink(testkit.Program(t, "sayso-hook"), filepath.Join(s.Bin, "sayso-hook")))
	for i, variable := range s.Env {
		if path, found := strings.CutPrefix(variable, "PATH="); found {
			s.Env[i] = "PATH=" + s.Bin + string(os.PathListSeparator) + path
		}
	}
	s.Env = append(s.Env, "SHELL=/bin/bash")
	client.configure(s)
	return s
}

// InHome names a file in the session's home.
func (s *Session) InHome(name string) string { return filepath.Join(string(s.Home), name) }

// Setup runs sayso setup for the agent, and ends its double prompts.
func (s *Session) Setup(args ...string) *Session {
	s.t.Helper()
	s.Sayso(append([]string{"setup", "--yes", "--end-prompts", "--agent", s.Agent.ID}, args...)...)
	return s
}

// Shell is the step that runs a command.
func (s *Session) Shell(command string) Step { return s.Agent.Shell(command) }

// Run is one task of an agent.
type Run struct {
	session *Session
	output  string
	done    chan struct{}
	command *exec.Cmd
}

// Start gives the agent a task, for which the model plays the script.
func (s *Session) Start(script ...Step) *Run {
	s.t.Helper()
	return s.StartCommand(s.AgentCommand(), script...)
}

// AgentCommand prepares the command that Start runs, with further arguments.
func (s *Session) AgentCommand(args ...string) *exec.Cmd {
	return s.Command(filepath.Join(s.Bin, s.Agent.ID), slices.Concat(s.Agent.Args, args)...)
}

// StartCommand is Start with any command that leads to the agent, such as one of sayso run.
func (s *Session) StartCommand(command *exec.Cmd, script ...Step) *Run {
	s.t.Helper()
	s.model.play(script)
	output, err := os.CreateTemp(s.t.TempDir(), "output")
	testkit.Check(s.t, err)
	defer output.Close()
	command.Stdout, command.Stderr, command.SysProcAttr = output, output, &syscall.SysProcAttr{Setpgid: true}
	testkit.Check(s.t, command.Start())
	r := &Run{session: s, output: output.Name(), done: make(chan struct{}), command: command}
	go func() {
		_ = command.Wait() // Wait looks at the status
		close(r.done)
	}()
	s.t.Cleanup(func() {
		r.Kill()
		if s.t.Failed() {
			s.t.Logf("%s printed:\n%s", s.Agent.Name, r.Output())
			for i, request := range s.model.heard() {
				if i > 0 {
					s.t.Logf("after step %d the model was told:\n%.2000s", i-1, news(request))
				}
			}
		}
	})
	return r
}

// Kill ends the agent with no chance to tidy up.
func (r *Run) Kill() {
	select {
	case <-r.done:
	default:
		_ = syscall.Kill(-r.command.Process.Pid, syscall.SIGKILL)
		<-r.done
	}
}

// Wait returns once the agent has ended, which it must do without an error.
func (r *Run) Wait() *Run {
	t := r.session.t
	t.Helper()
	select {
	case <-r.done:
	case <-time.After(patience):
		t.Fatalf("%s did not finish", r.session.Agent.Name)
	}
	if !r.command.ProcessState.Success() {
		t.Fatalf("%s ended with %v", r.session.Agent.Name, r.command.ProcessState)
	}
	return r
}

// Held returns the group of the one ask that the run comes to wait for after a step, counted from zero.
func (r *Run) Held(step int) inbox.Group {
	t := r.session.t
	t.Helper()
	return r.session.WaitFor(fmt.Sprintf("the ask of step %d", step), func(snapshot inbox.Snapshot) bool {
		select {
		case <-r.done:
			t.Fatalf("%s ended without waiting", r.session.Agent.Name)
		default:
		}
		return snapshot.Waiting() == 1 && len(r.session.model.heard()) == step+1
	}).Groups[0]
}

// Output is what the agent has printed so far.
func (r *Run) Output() string {
	output, _ := os.ReadFile(r.output)
	return string(output)
}

// Told returns what the model was told after a step of the latest script, counted from zero.
func (r *Run) Told(step int) string {
	r.session.t.Helper()
	requests := r.session.model.heard()
	if step+1 >= len(requests) {
		r.session.t.Fatalf("the model heard nothing after step %d", step)
	}
	return news(requests[step+1])
}

// ExpectTold fails the test unless the model was told all of these after a step.
func (r *Run) ExpectTold(step int, texts ...string) {
	r.session.t.Helper()
	for _, text := range texts {
		if !strings.Contains(r.Told(step), text) {
			r.session.t.Errorf("after step %d the model was not told %q", step, text)
		}
	}
}

// Requests returns the JSON of each request that offered tools, for a look at the system prompt or the tools.
func (r *Run) Requests() []string {
	var requests []string
	for _, request := range r.session.model.heard() {
		requests = append(requests, request.Raw)
	}
	return requests
}
