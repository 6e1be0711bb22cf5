package setup

import (
	"path/filepath"
	"slices"

	"sayso/backend/agents/kit/install"
	"sayso/backend/store"
)

const (
	stateName    = "setup.json"
	stateVersion = 1
)

// state is what setup has done, so that uninstall can take back exactly that.
type state struct {
	Version int              `json:"version"`
	Records []install.Record `json:"records"`
}

// of returns an agent's records. There are several where the person has set it up with several folders.
func (s *state) of(id string) []install.Record {
	return slices.DeleteFunc(slices.Clone(s.Records), func(r install.Record) bool { return r.Agent != id })
}

func (s *state) forget(r *install.Record) {
	s.Records = slices.DeleteFunc(s.Records, func(other install.Record) bool { return other.Agent == r.Agent && other.Dir == r.Dir })
}

func (m Machine) statePath() string { return filepath.Join(m.stateDir(), stateName) }

func (m Machine) backupPath(name string) string { return filepath.Join(m.stateDir(), "backups", name) }

func (m Machine) readState() (state, error) {
	s := state{Version: stateVersion}
	err := store.ReadJSON(m.statePath(), stateVersion, &s)
	return s, err
}
