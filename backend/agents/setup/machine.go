// Package setup installs Sayso's hook into each coding agent's settings, and
// takes it out again. Every change is first a Plan, which the person can read.
package setup

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"sayso/backend/agents/agent"
	"sayso/backend/agents/kit"
	"sayso/backend/agents/supported"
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
	// macOS runs an app that was not moved after its download from a folder that goes when it quits.
	if strings.Contains(self, "/AppTranslocation/") {
		return ""
	}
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
	if d, err := supported.Find(id); err == nil {
		return d.Name
	}
	return id
}

// Agents lists every agent that Sayso supports. It reads their settings, and starts nothing.
func (m Machine) Agents() []Agent {
	var agents []Agent
	for _, d := range supported.All {
		agents = append(agents, m.find(d))
	}
	return agents
}

func (m Machine) find(d *kit.Descriptor) Agent {
	hook, _ := m.InstalledHook(d.ID)
	a := Agent{
		ID: d.ID, Name: d.Name, Installed: hook != nil, Managed: m.ManagedHook(d.ID) != nil,
		Offer: d.Install.Offer, PromptsEnded: m.Job(d).Record.PromptsEnded, Untested: d.Untested,
	}
	for _, program := range d.Programs {
		if a.Program == "" {
			a.Program, _ = exec.LookPath(program)
		}
	}
	a.Detected = a.Program != "" || a.Installed || slices.ContainsFunc(d.Folder.Traces, func(trace string) bool {
		return exists(filepath.Join(d.Folder.Personal(m.Home, m.Getenv), trace))
	})
	return a
}

// Dir is the folder of an agent's settings.
func (m Machine) Dir(d *kit.Descriptor) string {
	if m.Managed && d.Folder.HasSystem() {
		return m.inRoot(d.Folder.System.Here())
	}
	return d.Folder.Personal(m.Home, m.Getenv)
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
