package view

import (
	"context"
	"path/filepath"
	"slices"
	"time"

	"github.com/fsnotify/fsnotify"

	"sayso/backend/agents/doctor"
	"sayso/backend/agents/setup"
	"sayso/backend/policy"
	"sayso/backend/protect/sandbox"
	"sayso/backend/store"
)

// Status is what holds for the whole app.
type Status struct {
	Mode policy.Mode `json:"mode"`
	// Modes are those that may be picked.
	Modes         []policy.Mode `json:"modes"`
	Notifications bool          `json:"notifications"`
	Agents        []setup.Agent `json:"agents"`
	// Unprotected says why agents run without rules. It is empty while they do not.
	Unprotected string `json:"unprotected"`
	// Outages are the agents that were set up, and whose hook would not run.
	Outages []doctor.Outage `json:"outages"`
	// Problems keep the policy from loading. Notices are about the desktop, and can be dismissed.
	Problems []string `json:"problems"`
	Notices  []string `json:"notices"`
	// Receipt is what the latest answer saved, or nil.
	Receipt *Receipt `json:"receipt"`
	// FirstStart is set until a hook is installed or the wizard was closed.
	FirstStart bool `json:"first_start"`
}

// refresh reads the status anew. Each new status also has the window's screens fetch their data again.
func (m *Model) refresh() {
	m.change(func() {
		// A damaged file gives the defaults here, and is among the overview's problems.
		config, _ := m.home.Config()
		overview := m.manager.Overview(nil)
		status := Status{
			Mode: overview.Mode, Modes: m.manager.Modes(), Notifications: config.Notifications,
			Agents: setup.ThisMachine(m.home).Agents(), Problems: overview.Problems, Notices: m.listNotices(),
			Receipt: m.standingReceipt(),
		}
		if status.Mode == policy.ModeAuto {
			if confinement := sandbox.Status(); !confinement.Available {
				status.Notices = append(status.Notices, confinement.Detail)
			}
		}
		status.Outages = m.outages(status.Agents)
		status.FirstStart = !doctor.AnySetUp(status.Agents, status.Outages) && !m.welcomed()
		status.Unprotected = doctor.Unprotected(status.Agents, status.Outages, status.Mode)
		m.status = new(shown(status))
	})
}

func (m *Model) outages(agents []setup.Agent) []doctor.Outage {
	return shown(doctor.Doctor{Machine: setup.ThisMachine(m.home)}.Outages(agents))
}

// hookCheckInterval is how soon the tray notices a hook that was switched off. The agents'
// folders are not watched, since they change with every message.
const hookCheckInterval = 15 * time.Second

func (m *Model) watchHooks(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(hookCheckInterval):
		}
		if _, status := m.current(); !slices.Equal(status.Outages, m.outages(setup.ThisMachine(m.home).Agents())) {
			m.refresh()
		}
	}
}

// watchFiles refreshes when any program, this one included, changes rules or settings.
func (m *Model) watchFiles(ctx context.Context) {
	watcher, err := fsnotify.NewWatcher()
	if err == nil {
		defer watcher.Close()
		err = m.home.Create()
	}
	if err == nil {
		err = watcher.Add(m.home.Dir())
	}
	if err != nil {
		m.Notify("files", "Changes to rules and settings show only when you come back to this window: "+err.Error())
		return
	}
	m.refresh()
	for {
		select {
		case <-ctx.Done():
			return
		case <-watcher.Errors: //nolint:errcheck // whatever was missed, reading anew mends it
			m.refresh()
		case event := <-watcher.Events:
			if kind := filepath.Ext(event.Name); kind == ".json" || kind == ".toml" {
				m.refresh()
			}
		}
	}
}

// SetMode switches the mode, and returns a line that the person should read, or "".
func (m *Model) SetMode(mode policy.Mode) (string, error) {
	change, err := m.manager.SetMode(mode)
	return shown(change.Notice), err
}

const (
	desktopName    = "desktop.json"
	desktopVersion = 1
)

// desktopFile is what the window remembers.
type desktopFile struct {
	Version  int  `json:"version"`
	Welcomed bool `json:"welcomed"`
}

func (m *Model) welcomed() bool {
	var file desktopFile
	// A file that cannot be read could not be written either, and the wizard would return at every start.
	return store.ReadJSON(m.home.Path(desktopName), desktopVersion, &file) != nil || file.Welcomed
}
