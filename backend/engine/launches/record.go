// Package launches keeps what is bound to each running agent, in a folder of
// ~/.sayso/launches that is named after the agent's process. A process finds
// the record of its agent by its own ancestry. The hook links this package.
package launches

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"sayso/backend/engine"
	"sayso/backend/internal/fsys"
	"sayso/backend/internal/process"
	"sayso/backend/policy"
	"sayso/backend/store"
)

const (
	folder     = "launches"
	recordName = "record.json"
	version    = 1

	// Variable names the launch to the agent's descendants, for those that leave its tree of processes.
	Variable = "SAYSO_LAUNCH"
	// Briefing is the file in a launch's folder whose text the hook gives the agent when its session starts.
	Briefing = "briefing.md"
)

// Record is what is known about one running agent. For an agent that sayso run
// did not start, its Launch is empty.
type Record struct {
	Version int        `json:"version"`
	Process process.ID `json:"process"`
	// Namespace is where Process has its meaning, on Linux.
	Namespace string        `json:"namespace,omitempty"`
	Launch    engine.Launch `json:"launch,omitzero"`
	// Agent is the agent's name.
	Agent string `json:"agent,omitempty"`
	// ByAgent is set where another agent started this one.
	ByAgent bool `json:"by_agent,omitempty"`
	// AsSupervisor is set where the profile makes the agent a supervisor. One with no
	// profile is a supervisor while the MCP Server from its own settings runs.
	AsSupervisor bool       `json:"as_supervisor,omitempty"`
	Server       process.ID `json:"server,omitzero"`
	// Sayso is the program that made the launch, in Dir, where Commit was checked out.
	Sayso  string `json:"sayso,omitempty"`
	Dir    string `json:"dir,omitempty"`
	Commit string `json:"commit,omitempty"`
	// SentBack counts how often the agent was sent back since it last passed the gate.
	SentBack int `json:"sent_back,omitempty"`
}

// Supervises reports whether the agents that this one launches are its workers.
func (r *Record) Supervises() bool { return r.AsSupervisor || r.Server.PID != 0 && r.Server.Alive() }

// Title names the agent to a person, as in "supervisor (claude, process 4121)".
func (r *Record) Title() string {
	if r.Launch.Profile == "" {
		return fmt.Sprintf("%s (process %d)", r.Agent, r.Process.PID)
	}
	return fmt.Sprintf("%s (%s, process %d)", r.Launch.Profile, r.Agent, r.Process.PID)
}

const nameFormat = "%d-%d"

// Name is the ID of the launch whose agent is a process.
func Name(id process.ID) string { return fmt.Sprintf(nameFormat, id.PID, id.Start) }

// Running reports whether the agent of a launch still runs.
func Running(name string) bool {
	var id process.ID
	_, err := fmt.Sscanf(name, nameFormat, &id.PID, &id.Start)
	return err == nil && id.Alive()
}

// Folder is where a launch keeps its files.
func Folder(home store.Home, id process.ID) string { return home.Path(folder, Name(id)) }

// list costs one system call while no launch runs, since the folder is then missing.
func list(home store.Home) ([]string, error) {
	dir, err := fsys.OpenFolder(home.Path(folder))
	if fsys.IsMissing(err) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	defer dir.Close()
	return dir.Readdirnames(-1)
}

func read(home store.Home, name string) (*Record, error) {
	path := home.Path(folder, name, recordName)
	var record Record
	err := store.ReadJSON(path, version, &record)
	if err == nil && Name(record.Process) != name {
		err = fmt.Errorf("%s is missing or damaged", path)
	}
	if err != nil {
		return nil, fmt.Errorf("the record of this agent's launch could not be read, so start the agent anew: %w", err)
	}
	return &record, nil
}

// Of returns the record of the nearest agent from which a process descends, or nil.
func Of(home store.Home, pid int) (*Record, error) {
	names, err := list(home)
	if len(names) == 0 {
		return nil, err
	}
	return nearest(home, pid, names)
}

func nearest(home store.Home, pid int, names []string) (*Record, error) {
	for _, ancestor := range process.Ancestry(pid) {
		if name := Name(ancestor.ID); slices.Contains(names, name) {
			return read(home, name)
		}
	}
	return nil, nil
}

// Current returns the record of the agent from which this process comes, or nil.
func Current(home store.Home) (*Record, error) {
	names, err := list(home)
	if len(names) == 0 {
		return nil, err
	}
	if record, err := nearest(home, os.Getpid(), names); record != nil || err != nil {
		return record, err
	}
	if name := os.Getenv(Variable); slices.Contains(names, name) {
		return inherited(home, name)
	}
	prune(home, names)
	return nil, nil
}

// Caller is Current for a command. An agent that only its hooks have seen gets an empty record, so nil means the person.
func Caller(home store.Home) (*Record, error) {
	record, err := Current(home)
	if record != nil || err != nil {
		return record, err
	}
	if agent, found := home.SeenAgents().Among(process.Ancestry(os.Getppid())); found {
		return &Record{Process: agent.ID}, nil
	}
	return nil, nil
}

// Workers returns the records of a supervisor's workers that still run.
func Workers(home store.Home, supervisor string) []*Record {
	names, _ := list(home) // the supervisor's own record was just read from there
	var workers []*Record
	for _, name := range slices.Sorted(slices.Values(names)) {
		if record, err := read(home, name); err == nil && record.Launch.Supervisor == supervisor && Running(name) {
			workers = append(workers, record)
		}
	}
	return workers
}

// inherited reads a record that only the environment names, and so takes from it nothing that loosens.
func inherited(home store.Home, name string) (*Record, error) {
	record, err := read(home, name)
	if err != nil {
		return nil, err
	}
	config, err := home.Config()
	if !Tightens(config.Approvals, record.Launch.Mode) {
		record.Launch.Mode = ""
	}
	record.Launch.Supervisor = ""
	return record, err
}

// Tightens reports whether a change of mode lets nothing more through. Off
// leaves every call to the agent, so only rules is sure to be stricter.
func Tightens(from, to policy.Mode) bool {
	return to == from || to == policy.ModeRules || to == policy.ModeAuto && from == policy.ModeYolo
}

// Update changes the record of a process, which starts out empty.
func Update(home store.Home, id process.ID, change func(*Record)) error {
	record := Record{Version: version, Process: id, Namespace: namespace()}
	lock, err := home.Lock(folder)
	if err != nil {
		return err
	}
	defer lock.Close()
	path := filepath.Join(Folder(home, id), recordName)
	if err := store.ReadJSON(path, version, &record); err != nil {
		return err
	}
	change(&record)
	return store.WriteJSON(path, record, 0o600)
}

// namespace is empty on a system that has none.
func namespace() string {
	name, _ := os.Readlink("/proc/self/ns/pid")
	return name
}

// Prune removes the records of agents that have ended.
func Prune(home store.Home) {
	if names, err := list(home); err == nil {
		prune(home, names)
	}
}

// prune is housekeeping: what it fails to remove does no harm, and is tried again.
func prune(home store.Home, names []string) {
	ended := slices.DeleteFunc(names, Running)
	if len(ended) == 0 {
		return
	}
	lock, err := home.Lock(folder)
	if err != nil {
		return
	}
	defer lock.Close()
	for _, name := range ended {
		// An agent in another container may well be running.
		if record, err := read(home, name); err != nil || record.Namespace == namespace() {
			_ = os.RemoveAll(home.Path(folder, name))
		}
	}
	_ = os.Remove(home.Path(folder))
}
