// Package store reads and writes the files in ~/.sayso. Every file is
// versioned, and is replaced atomically under a lock. A file that is damaged or
// newer than this program is never rewritten.
package store

import (
	"os"
	"path/filepath"

	"sayso/backend/internal/process"
)

// Home is the user's home folder.
type Home string

// Dir is Sayso's folder.
func (h Home) Dir() string { return filepath.Join(string(h), ".sayso") }

// Path names a file in Sayso's folder.
func (h Home) Path(names ...string) string {
	return filepath.Join(h.Dir(), filepath.Join(names...))
}

// Create makes Sayso's folder, for the user alone.
func (h Home) Create() error { return os.MkdirAll(h.Dir(), 0o700) }

// SeenAgents remembers the running agents, whose descendants may not answer.
func (h Home) SeenAgents() process.Agents { return process.Agents(h.Path("run", "agents")) }
