//go:build unix

package testkit

import (
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"syscall"
	"time"
)

// Pipes stand in for the input and output of a program that is no child of the test.
type Pipes struct {
	// Dir holds the named pipes "in" and "out".
	Dir     string
	In, Out *os.File
}

// NewPipes returns open pipes, which the test's end closes.
func (m *Machine) NewPipes() Pipes {
	m.t.Helper()
	dir := m.t.TempDir()
	open := func(name string) *os.File {
		path := filepath.Join(dir, name)
		made := syscall.Mkfifo(path, 0o600)
		file, err := os.OpenFile(path, os.O_RDWR, 0)
		Check(m.t, errors.Join(made, err))
		m.t.Cleanup(func() { file.Close() })
		return file
	}
	return Pipes{dir, open("in"), open("out")}
}

// Launch starts a stand-in for Claude Code with "sayso run", as the child of an
// agent or, with nil, as the person. Env holds further variables, as NAME=VALUE.
func (m *Machine) Launch(by *Agent, session, profile string, env ...string) *Agent {
	m.t.Helper()
	pipes := m.NewPipes()
	script := "#!/bin/sh\ncd \"${0%/*}\" && exec <in >out && : >started && cd - >/dev/null && exec \"$STAND_IN\"\n"
	Check(m.t, os.WriteFile(filepath.Join(pipes.Dir, "claude.txt"), []byte(script), 0o600))
	// A file that this process had open for writing could be busy when it is started.
	m.succeed("install", []string{filepath.Join(pipes.Dir, "claude.txt"), filepath.Join(pipes.Dir, "claude")})
	path := "PATH=" + pipes.Dir + ":" + filepath.Dir(Program(m.t, "sayso")) + ":" + os.Getenv("PATH")
	args := slices.Concat(env, []string{path, "STAND_IN=" + Program(m.t, "standin"), "sayso", "run"})
	if profile != "" {
		args = append(args, "--profile", profile)
	}
	a := &Agent{Session: session, machine: m, orders: json.NewEncoder(pipes.In), running: map[int]*Pending{}}
	if by == nil {
		a.command = m.Command("env", args...)
		a.command.Stderr = os.Stderr
		Check(m.t, a.command.Start())
	} else {
		a.command = &exec.Cmd{Process: m.processOf(by.Start("", "env", args...))}
	}
	m.t.Cleanup(a.Kill)
	go a.readReports(pipes.Out)
	Eventually(m.t, "the agent to start", func() bool { return exists(filepath.Join(pipes.Dir, "started")) })
	return a
}

func (m *Machine) processOf(pending *Pending) *os.Process {
	m.t.Helper()
	select {
	case pid := <-pending.pid:
		pending.pid <- pid
		process, err := os.FindProcess(pid)
		Check(m.t, err)
		return process
	case <-time.After(Patience):
		m.t.Fatal("gave up waiting for the agent's program to start")
		return nil
	}
}
