package process

import (
	"errors"
	"fmt"
	"hash/fnv"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Agents is a folder that remembers which processes are agents. It has a
// file for each, so hooks need no lock and a new daemon knows what the old one did.
type Agents string

const (
	sessionPrefix = "session-"
	sessionLife   = 24 * time.Hour
)

// Remember notes that a process is an agent, with a session that was started in a folder.
func (a Agents) Remember(agent ID, folder string) error {
	if slices.Contains(a.Folders(agent), folder) {
		return nil
	}
	a.forgetEnded()
	return appendTo(a.file(agent), folder+"\x00")
}

// RememberOwn is Remember for the agent behind this process, which is a hook of a session.
func (a Agents) RememberOwn(session, folder string) error {
	if agent, found := Agent(os.Getpid()); found {
		if err := a.Remember(agent.ID, folder); err != nil {
			return err
		}
	}
	return appendTo(a.sessionFile(session, folder), "")
}

// Knows reports, in one system call, whether RememberOwn was called for a session.
func (a Agents) Knows(session, folder string) bool { return exists(a.sessionFile(session, folder)) }

// Folders lists where an agent's sessions were started, the oldest first.
func (a Agents) Folders(agent ID) []string {
	list, _ := os.ReadFile(a.file(agent))
	return strings.FieldsFunc(string(list), func(r rune) bool { return r == 0 })
}

// Among returns the first of some processes that is an agent.
func (a Agents) Among(processes []Process) (Process, bool) {
	for _, p := range processes {
		// Older hooks could take the process that adopted them for their agent.
		if exists(a.file(p.ID)) && !p.isReaper() {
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

func (a Agents) sessionFile(session, folder string) string {
	hash := fnv.New64a()
	_, _ = hash.Write([]byte(session + "\x00" + folder))
	return filepath.Join(string(a), sessionPrefix+strconv.FormatUint(hash.Sum64(), 16))
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

func appendTo(path, text string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	_, err = file.WriteString(text)
	return errors.Join(err, file.Close())
}
