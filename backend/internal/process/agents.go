package process

import (
	"fmt"
	"hash/fnv"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

// Agents is a folder that remembers which processes are agents. It has an empty
// file for each, so hooks need no lock and a new daemon knows what the old one did.
type Agents string

const (
	sessionPrefix = "session-"
	sessionLife   = 24 * time.Hour
)

// Remember notes that a process is an agent.
func (a Agents) Remember(agent ID) error {
	if exists(a.file(agent)) {
		return nil
	}
	a.forgetEnded()
	return touch(a.file(agent))
}

// RememberOwn notes the agent behind this process, which is a hook of a session.
func (a Agents) RememberOwn(session string) error {
	if agent, found := Agent(os.Getpid()); found {
		if err := a.Remember(agent.ID); err != nil {
			return err
		}
	}
	return touch(a.sessionFile(session))
}

// Knows reports, in one system call, whether RememberOwn was called for a session.
func (a Agents) Knows(session string) bool { return exists(a.sessionFile(session)) }

// Among returns the first of some processes that is an agent.
func (a Agents) Among(processes []Process) (Process, bool) {
	for _, p := range processes {
		if exists(a.file(p.ID)) {
			return p, true
		}
	}
	return Process{}, false
}

func (a Agents) forgetEnded() {
	entries, _ := os.ReadDir(string(a))
	for _, entry := range entries {
		var ended bool
		if strings.HasPrefix(entry.Name(), sessionPrefix) {
			info, err := entry.Info()
			ended = err == nil && time.Since(info.ModTime()) > sessionLife
		} else {
			pid, start, _ := strings.Cut(entry.Name(), "-")
			var id ID
			id.PID, _ = strconv.Atoi(pid)
			id.Start, _ = strconv.ParseUint(start, 10, 64)
			ended = !id.Alive()
		}
		if ended {
			_ = os.Remove(filepath.Join(string(a), entry.Name()))
		}
	}
}

func (a Agents) file(agent ID) string {
	return filepath.Join(string(a), fmt.Sprintf("%d-%d", agent.PID, agent.Start))
}

func (a Agents) sessionFile(session string) string {
	hash := fnv.New64a()
	_, _ = hash.Write([]byte(session))
	return filepath.Join(string(a), sessionPrefix+strconv.FormatUint(hash.Sum64(), 16))
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

func touch(path string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return os.WriteFile(path, nil, 0o600)
}
