// Package setup installs Sayso's hook into each coding agent's settings, and
// takes it out again. Every change is first a Plan, which the person can read.
package setup

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"sayso/backend/agents/agent"
	"sayso/backend/store"
)

// Machine is where hooks are installed.
type Machine struct {
	Home store.Home
	// Hook is the path of the hook's program, or "" where it was not found.
	Hook string
	// Getenv finds the agents' folders where the person has moved them.
	Getenv func(name string) string
	// Managed selects the administrator's locations, which hold for all users.
	Managed bool
	// Root, where it is set, stands for the top of the file system in those locations.
	Root string
}

// ThisMachine returns the machine as this process sees it.
func ThisMachine(home store.Home) Machine {
	return Machine{Home: home, Hook: findHook(), Getenv: os.Getenv}
}

// findHook looks beside this program. It prefers a link on the PATH to the same
// file, since a package manager keeps that link through an upgrade.
func findHook() string {
	self, _ := os.Executable()
	beside, _ := exec.LookPath(filepath.Join(filepath.Dir(self), agent.Program))
	onPath, _ := exec.LookPath(agent.Program)
	if !filepath.IsAbs(onPath) {
		return beside
	}
	besideInfo, _ := os.Stat(beside)
	onPathInfo, _ := os.Stat(onPath)
	if beside == "" || os.SameFile(besideInfo, onPathInfo) {
		return onPath
	}
	return beside
}

// Agent is a coding agent, as setup finds it.
type Agent struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	// Detected is set when its program or its settings are on the machine.
	Detected bool `json:"detected"`
	// Program is its command on the PATH, or "".
	Program string `json:"program,omitempty"`
	// Installed is set when its settings name Sayso's hook.
	Installed bool `json:"installed"`
	// Managed is set when the administrator's settings do.
	Managed bool `json:"managed"`
	// Offer describes the setting that ends its double prompts. It is "" for an agent that needs none.
	Offer string `json:"offer,omitempty"`
	// PromptsEnded is set when the person took the offer.
	PromptsEnded bool `json:"prompts_ended"`
	// Untested is set where Sayso follows the agent's documentation but has not been run with it.
	Untested bool `json:"untested"`
}

// Covered reports whether the agent has a hook, the person's or the administrator's.
func (a Agent) Covered() bool { return a.Installed || a.Managed }

// Title returns the name under which people know an agent, or else its ID.
func Title(id string) string {
	if t, err := findTarget(id); err == nil {
		return t.name
	}
	return id
}

// AgentIDs lists the agents that Sayso supports.
func AgentIDs() []string {
	var ids []string
	for _, t := range targets {
		ids = append(ids, t.id)
	}
	return ids
}

// AgentID returns the ID of the agent that a person names.
func AgentID(name string) (string, error) {
	t, err := findTarget(name)
	if err != nil {
		return "", err
	}
	return t.id, nil
}

// Agents lists every agent that Sayso supports. It reads their settings, and starts nothing.
func (m Machine) Agents() []Agent {
	saved, _ := m.readState() // a plan names this error
	var agents []Agent
	for _, t := range targets {
		hook, _ := m.InstalledHook(t.id)
		a := Agent{ID: t.id, Name: t.name, Installed: hook != nil, Managed: m.ManagedHook(t.id) != nil,
			Offer: t.offer, PromptsEnded: m.newJob(t, saved).record.PromptsEnded, Untested: t.untested}
		for _, program := range t.programs {
			if a.Program == "" {
				a.Program, _ = exec.LookPath(program)
			}
		}
		a.Detected = a.Program != "" || a.Installed || slices.ContainsFunc(t.traces, func(trace string) bool {
			return exists(filepath.Join(m.userDir(t), trace))
		})
		agents = append(agents, a)
	}
	return agents
}

// target is what setup knows about one agent.
type target struct {
	id, name string
	programs []string
	// folder holds the agent's settings. It lies in home, or where variable says.
	folder, variable string
	// inVariable is what follows the variable's value.
	inVariable string
	// traces are paths in the folder that show that the agent has been used.
	traces   []string
	offer    string
	untested bool
	// parts lists the files to change. The first one holds the hook's command.
	parts func(*job) []part
}

var targets = []*target{&claude, &codex, &gemini, &opencode, &copilot, &antigravity, &cursor}

// findTarget accepts an agent's ID, its name or the name of its program.
func findTarget(name string) (*target, error) {
	word := strings.ReplaceAll(strings.ToLower(strings.TrimSpace(name)), "-", " ")
	for _, t := range targets {
		if word == t.id || word == strings.ToLower(t.name) || slices.Contains(t.programs, name) {
			return t, nil
		}
	}
	return nil, fmt.Errorf("%q is no agent: use one of %s", name, strings.Join(AgentIDs(), ", "))
}

// Dir is the folder of an agent's settings.
func (m Machine) Dir(id string) string {
	t, _ := findTarget(id)
	if m.Managed && agent.SystemDir(t.id) != "" {
		return m.inRoot(agent.SystemDir(t.id))
	}
	return m.userDir(t)
}

func (m Machine) userDir(t *target) string {
	if moved := m.Getenv(t.variable); filepath.IsAbs(moved) {
		return filepath.Join(moved, t.inVariable)
	}
	return filepath.Join(string(m.Home), t.folder)
}

// stateDir holds the backups, and the record of what setup did.
func (m Machine) stateDir() string {
	switch {
	case !m.Managed:
		return m.Home.Dir()
	case runtime.GOOS == "windows":
		return m.inRoot(`C:\ProgramData\Sayso`)
	default:
		return m.inRoot("/etc/sayso")
	}
}

func (m Machine) inRoot(path string) string {
	if m.Root == "" {
		return path
	}
	return filepath.Join(m.Root, strings.TrimPrefix(path, filepath.VolumeName(path)))
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
