package setup

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"path/filepath"
	"slices"

	"sayso/backend/store"
)

const (
	stateName    = "setup.json"
	stateVersion = 1
)

// state is what setup has done, so that uninstall can take back exactly that.
type state struct {
	Version int      `json:"version"`
	Records []record `json:"records"`
}

// of returns an agent's records. There are several where the person has set it up with several folders.
func (s *state) of(id string) []record {
	return slices.DeleteFunc(slices.Clone(s.Records), func(r record) bool { return r.Agent != id })
}

func (s *state) forget(r *record) {
	s.Records = slices.DeleteFunc(s.Records, func(other record) bool { return other.Agent == r.Agent && other.Dir == r.Dir })
}

// record is the installation in one folder of one agent.
type record struct {
	Agent string `json:"agent"`
	// Dir is the folder of the agent's settings, which a later environment may not name.
	Dir          string `json:"dir"`
	PromptsEnded bool   `json:"prompts_ended,omitempty"`
	// Originals are the files as they were before setup first changed them, by path.
	Originals map[string]original `json:"originals,omitempty"`
	// Folders were created by setup, the deepest first.
	Folders []string `json:"folders,omitempty"`
	// Replaced holds the earlier value of each setting that setup changed, or null where there was none.
	Replaced map[string]json.RawMessage `json:"replaced,omitempty"`
	// Trusted holds the hash that Codex last trusted for each event.
	Trusted map[string]string `json:"trusted,omitempty"`
	// Listed holds the entries that setup added to each list, such as the rules that Antigravity mirrors.
	Listed map[string][]string `json:"listed,omitempty"`
}

type original struct {
	// Backup is the name of its copy, or "" where there was no file.
	Backup string `json:"backup,omitempty"`
	// Rest is the digest of what setup wrote, less Sayso's entries. While the
	// file still gives this digest, nobody else has changed it.
	Rest string `json:"rest"`
}

func (m Machine) statePath() string { return filepath.Join(m.stateDir(), stateName) }

func (m Machine) backupPath(name string) string { return filepath.Join(m.stateDir(), "backups", name) }

func (m Machine) readState() (state, error) {
	s := state{Version: stateVersion}
	err := store.ReadJSON(m.statePath(), stateVersion, &s)
	return s, err
}

func digest(content []byte) string {
	sum := sha256.Sum256(content)
	return hex.EncodeToString(sum[:])
}

// put sets an entry of a map that may be nil.
func put[V any](entries *map[string]V, key string, value V) {
	if *entries == nil {
		*entries = map[string]V{}
	}
	(*entries)[key] = value
}
