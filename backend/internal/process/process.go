// Package process finds processes and their ancestors. The hook links it.
package process

import (
	"os"
	"strings"
)

// ID names one process for good: a pid can be used again, but not with the same start time.
type ID struct {
	PID int `json:"pid"`
	// Start is in the system's own unit, and does not move when the clock is set.
	Start uint64 `json:"start"`
}

// Process is a running process.
type Process struct {
	ID
	Parent int
	// title is the system's short name for the process.
	title string
	// session is the pid that leads the process's session, or zero where the system does not tell.
	session int
}

// Self returns this process.
func Self() (Process, error) { return Find(os.Getpid()) }

// Alive reports whether the process still runs.
func (id ID) Alive() bool {
	found, err := Find(id.PID)
	return err == nil && found.ID == id
}

// maxDepth ends a walk through parents that were replaced while it ran.
const maxDepth = 512

// Ancestry returns the process with a pid and then its ancestors, the nearest
// first. It is empty if there is no such process.
func Ancestry(pid int) []Process {
	var line []Process
	for pid > 0 && len(line) < maxDepth {
		found, err := Find(pid)
		// A parent that is younger than its child has only inherited the pid.
		if err != nil || len(line) > 0 && found.Start > line[len(line)-1].Start {
			break
		}
		line, pid = append(line, found), found.Parent
	}
	return line
}

// Agent returns the agent behind the hook with a pid: its nearest ancestor that
// is not a shell. There is none where Sayso itself started the hook, as a test,
// or where the agent was killed and another process has adopted the hook.
func Agent(hook int) (Process, bool) {
	line := Ancestry(hook)
	for i := 1; i < len(line) && !line[i].adopted(line[i-1]); i++ {
		switch line[i].Name() {
		case "sh", "bash", "dash", "ash", "zsh", "ksh", "mksh", "fish", "csh", "tcsh", "nu", "busybox",
			"cmd", "powershell", "pwsh", "sayso-hook":
		case "sayso", "sayso-desktop":
			return Process{}, false
		default:
			// A process closes its files before it hands on its children, so this must be asked last.
			if hook == os.Getpid() && Abandoned() {
				return Process{}, false
			}
			return line[i], true
		}
	}
	return Process{}, false
}

// adopted reports whether p is known to have inherited its child, and not to have started it.
func (p Process) adopted(child Process) bool {
	// A child stays in the session of the parent that started it, unless it begins its own.
	return p.isReaper() || child.session != child.PID && child.session != p.session
}

// isReaper reports whether p is one of the processes that adopt orphans. All that
// the person starts descends from them, so they never count as agents.
func (p Process) isReaper() bool {
	switch p.Name() {
	case "init", "systemd", "launchd", "upstart", "tini", "tini-static", "docker-init", "dumb-init", "catatonit", "conmon", "runsvdir", "s6-svscan":
		return true
	default:
		return p.PID == 1
	}
}

// Name is the name of the process's program, in lower case and without folder or .exe.
func (p Process) Name() string {
	program := p.program()
	return strings.TrimSuffix(strings.ToLower(program[strings.LastIndexAny(program, `/\`)+1:]), ".exe")
}
