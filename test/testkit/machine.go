// Package testkit runs the real programs for tests, in a home of their own: a
// repository with a remote, a daemon, and stand-ins for agents. It imports the
// client, so tests of the packages below that use it from a _test package.
package testkit

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"sayso/backend/inbox/client"
	"sayso/backend/policy"
	"sayso/backend/store"
)

// Patience is how long a test waits for something that must happen, on a loaded machine.
const Patience = 90 * time.Second

// noBus keeps a test from the keychain and the notifications of the person who runs it.
const noBus = "disabled:"

// Machine is a home with one repository in it.
type Machine struct {
	Home store.Home
	// Repo has main checked out, with one commit that is pushed to Remote, its bare origin.
	Repo, Remote string
	// Env is the whole environment of the programs that the machine starts.
	Env []string
	// Bin is the folder of sayso and sayso-hook. It starts as this checkout's build.
	Bin    string
	Client *client.Client

	t testing.TB
}

// Result is how a program ended.
type Result struct {
	Stdout, Stderr string
	ExitCode       int
}

// New returns a machine, which the test's end removes with all that it started.
func New(t testing.TB) *Machine {
	t.Helper()
	return NewIn(t, t.TempDir())
}

// NewIn is New in a folder of the caller's choice.
func NewIn(t testing.TB, dir string) *Machine {
	t.Helper()
	dir, err := filepath.EvalSymlinks(dir)
	Check(t, err)
	// Unlike t.Setenv, this suits parallel tests. It is for a daemon that the test's own process hosts.
	Check(t, os.Setenv("DBUS_SESSION_BUS_ADDRESS", noBus)) //nolint:usetesting // see above
	home := filepath.Join(dir, "home")
	m := &Machine{Home: store.Home(home), Repo: filepath.Join(home, "app"), Remote: filepath.Join(dir, "origin.git"), t: t}
	m.Bin, m.Client = filepath.Dir(Program(t, "sayso")), client.New(m.Home)
	m.Env = []string{
		"HOME=" + home, "USERPROFILE=" + home, "USER=dev", "SYSTEMROOT=" + os.Getenv("SYSTEMROOT"),
		"PATH=" + m.Bin + string(os.PathListSeparator) + os.Getenv("PATH"),
		"DBUS_SESSION_BUS_ADDRESS=" + noBus, "GIT_CONFIG_NOSYSTEM=1",
		"GIT_AUTHOR_NAME=dev", "GIT_AUTHOR_EMAIL=dev@example.com", "GIT_COMMITTER_NAME=dev", "GIT_COMMITTER_EMAIL=dev@example.com",
	}
	Check(t, os.MkdirAll(m.Repo, 0o700))
	m.Git("init", "-q", "--bare", "-b", "main", m.Remote)
	m.Git("init", "-q", "-b", "main")
	m.Commit("README.md", "# App\n")
	m.Git("remote", "add", "origin", m.Remote)
	m.Git("push", "-q", "-u", "origin", "main")
	m.Git("remote", "set-head", "origin", "main")
	return m
}

// Command prepares a program to run in the repository. Sayso's own are found by name.
func (m *Machine) Command(program string, args ...string) *exec.Cmd {
	command := exec.Command(m.find(program), args...)
	command.Dir, command.Env = m.Repo, m.Env
	return command
}

func (m *Machine) find(program string) string {
	if program == "sayso" || program == "sayso-hook" {
		return filepath.Join(m.Bin, filepath.Base(Program(m.t, program)))
	}
	return program
}

// Run runs a program as the person.
func (m *Machine) Run(program string, args ...string) Result {
	m.t.Helper()
	var stdout, stderr strings.Builder
	command := m.Command(program, args...)
	command.Stdout, command.Stderr = &stdout, &stderr
	if err := command.Run(); !errors.As(err, new(*exec.ExitError)) {
		Check(m.t, err)
	}
	return Result{stdout.String(), stderr.String(), command.ProcessState.ExitCode()}
}

// Sayso runs a command that must succeed, and returns what it printed.
func (m *Machine) Sayso(args ...string) string {
	m.t.Helper()
	return m.succeed("sayso", args)
}

// Git runs a git command that must succeed, and returns what it printed.
func (m *Machine) Git(args ...string) string {
	m.t.Helper()
	return m.succeed("git", args)
}

func (m *Machine) succeed(program string, args []string) string {
	m.t.Helper()
	result := m.Run(program, args...)
	if result.ExitCode != 0 {
		m.t.Fatalf("%s %q: %+v", program, args, result)
	}
	return strings.TrimSpace(result.Stdout)
}

// Write writes a file, and returns its path. A relative name starts in the repository.
func (m *Machine) Write(name, text string) string {
	m.t.Helper()
	if !filepath.IsAbs(name) {
		name = filepath.Join(m.Repo, name)
	}
	Check(m.t, errors.Join(os.MkdirAll(filepath.Dir(name), 0o700), os.WriteFile(name, []byte(text), 0o600)))
	return name
}

// Commit writes a file in the repository and commits it.
func (m *Machine) Commit(name, text string) {
	m.t.Helper()
	m.Git("add", m.Write(name, text))
	m.Git("commit", "-q", "-m", "Change "+name)
}

// SetRules replaces the person's preset and own rules.
func (m *Machine) SetRules(preset string, rules ...policy.Rule) {
	m.t.Helper()
	Check(m.t, m.Home.UpdatePermissions(func(p *policy.Permissions) error {
		*p = policy.Permissions{Preset: preset, Rules: rules}
		return nil
	}))
}

// Check ends the test at an error.
func Check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Eventually waits until a condition holds, and ends the test if it never does.
func Eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for start := time.Now(); !holds(); time.Sleep(min(time.Millisecond+time.Since(start)/10, 100*time.Millisecond)) {
		if time.Since(start) > Patience {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}
