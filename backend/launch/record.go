// Package launch keeps what is bound to each running agent, in a folder of
// ~/.sayso/launches that is named after the agent's process. A process finds
// the record of its agent by its own ancestry. The hook links this package.
package launch

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"sayso/backend/engine"
	"sayso/backend/policy"
	"sayso/backend/process"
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
	// ByAgent is set where another agent started this one.
	ByAgent bool `json:"by_agent,omitempty"`
	// Supervises is set where the agents that this one launches are its workers.
	Supervises bool `json:"supervises,omitempty"`
	// Sayso is the program that made the launch, in Dir, where Commit was checked out.
	Sayso  string `json:"sayso,omitempty"`
	Dir    string `json:"dir,omitempty"`
	Commit string `json:"commit,omitempty"`
	// SentBack counts how often the agent was sent back since it last passed the gate.
	SentBack int `json:"sent_back,omitempty"`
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
	dir, err := os.Open(home.Path(folder))
	if errors.Is(err, fs.ErrNotExist) {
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
