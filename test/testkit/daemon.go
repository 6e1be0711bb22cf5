package testkit

import (
	"fmt"
	"os"
	"os/exec"

	"sayso/backend/inbox"
	"sayso/backend/inbox/ipc"
)

// Daemon is a running "sayso daemon".
type Daemon struct {
	command *exec.Cmd
	log     string
}

// StartDaemon starts a daemon, and waits until one answers.
func (m *Machine) StartDaemon() *Daemon {
	m.t.Helper()
	d := m.SpawnDaemon()
	m.WaitFor("the daemon to start", func(inbox.Snapshot) bool { return true })
	return d
}

// SpawnDaemon starts a daemon, and does not wait for it.
func (m *Machine) SpawnDaemon() *Daemon {
	m.t.Helper()
	log, err := os.CreateTemp(m.t.TempDir(), "daemon")
	Check(m.t, err)
	defer log.Close()
	d := &Daemon{m.Command("sayso", "daemon"), log.Name()}
	d.command.Stdout, d.command.Stderr = log, log
	Check(m.t, d.command.Start())
	m.t.Cleanup(d.Kill)
	return d
}

// PID is the daemon's process.
func (d *Daemon) PID() int { return d.command.Process.Pid }

// Output is what the daemon has printed so far.
func (d *Daemon) Output() string {
	text, _ := os.ReadFile(d.log)
	return string(text)
}

// Kill ends the daemon with no chance to tidy up.
func (d *Daemon) Kill() { d.end(os.Kill) }

// Stop ends the daemon as Ctrl+C does.
func (d *Daemon) Stop() { d.end(os.Interrupt) }

func (d *Daemon) end(signal os.Signal) {
	if d.command.Process.Signal(signal) != nil {
		_ = d.command.Process.Kill() // Windows has no other signal.
	}
	_ = d.command.Wait() // It may have been ended before.
}

// WaitFor returns the first snapshot of the inbox for which a condition holds.
func (m *Machine) WaitFor(what string, holds func(inbox.Snapshot) bool) (snapshot inbox.Snapshot) {
	m.t.Helper()
	Eventually(m.t, what, func() bool {
		var err error
		snapshot, err = m.Client.Snapshot(m.t.Context())
		return err == nil && holds(snapshot)
	})
	return snapshot
}

// WaitForAsks returns the inbox once exactly count asks wait in it.
func (m *Machine) WaitForAsks(count int) inbox.Snapshot {
	m.t.Helper()
	return m.WaitFor(fmt.Sprint(count, " asks"), func(s inbox.Snapshot) bool { return s.Waiting() == count })
}

// Answer gives an answer that must be taken.
func (m *Machine) Answer(answer inbox.Answer) inbox.Result {
	m.t.Helper()
	result, err := m.Client.Answer(m.t.Context(), answer)
	Check(m.t, err)
	return result
}

// Reload tells the daemon that rules or settings have changed.
func (m *Machine) Reload() {
	m.t.Helper()
	Check(m.t, ipc.Call(m.t.Context(), m.Home, ipc.Reload, "", nil, nil))
}
