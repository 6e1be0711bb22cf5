package shell

import (
	"os"
	"path"
	"slices"
	"strings"

	"sayso/backend/action"
	"sayso/backend/analysis/workspace"
	"sayso/backend/internal/fsys"
)

// maxScript is the largest file that is read in order to look through it.
const maxScript = 1 << 20

// Planned is a kind of change that a call makes to the machine before its later commands run.
type Planned uint8

// The kinds of planned change, each with what its value holds.
const (
	MadeFolder Planned = iota
	WroteFile          // the content
	CopiedFile         // the resolved source
	MadeLink           // the target
	Removed
	SwitchedBranch // the branch; the path is the worktree
)

// change is one planned change, linked to the ones before it.
type change struct {
	kind        Planned
	path, value string
	// doubtful is set where the change happened on only some of the ways here.
	doubtful bool
	earlier  *change
	length   int
	hasLinks bool
}

// maxPlan bounds the changes that are remembered. Past it, only those that can hide harm are.
const maxPlan = 512

func (c *change) then(next change) *change {
	next.earlier, next.length, next.hasLinks = c, c.len()+1, next.kind == MadeLink || c != nil && c.hasLinks
	return &next
}

func (c *change) len() int {
	if c == nil {
		return 0
	}
	return c.length
}

// Plan returns the state after a change to a resolved path.
func (s *State) Plan(kind Planned, file, value string) *State {
	if !action.Known(file) || s.plan.len() > maxPlan && (kind == MadeFolder || s.plan.len() > 4*maxPlan) {
		return s
	}
	earlier := s.plan
	if earlier != nil && earlier.kind == kind && earlier.path == file {
		earlier = earlier.earlier
	}
	return s.with(func(s *State) { s.plan = earlier.then(change{kind: kind, path: file, value: value}) })
}

func mergePlans(a, b *change) *change {
	var differing []change
	for a != b {
		if a.len() < b.len() {
			a, b = b, a
		}
		if !slices.ContainsFunc(differing, func(c change) bool { return c.kind == a.kind && c.path == a.path && c.value == a.value }) {
			differing = append(differing, *a)
		}
		a = a.earlier
	}
	for _, c := range slices.Backward(differing) {
		c.doubtful = true
		a = a.then(c)
	}
	return a
}

// latest returns the last change that decides what lies at a path.
func (c *change) latest(file string) *change {
	for ; c != nil; c = c.earlier {
		switch {
		case c.kind == SwitchedBranch:
		case c.path == file, c.kind == Removed && action.Within(c.path, file), c.kind == MadeFolder && action.Within(file, c.path):
			return c
		}
	}
	return nil
}

// Branch returns the branch that the call has switched a worktree to.
func (s *State) Branch(worktree string) (string, bool) {
	for c := s.plan; c != nil; c = c.earlier {
		if c.kind == SwitchedBranch && c.path == worktree {
			if c.doubtful {
				return action.Hole, true
			}
			return c.value, true
		}
	}
	return "", false
}

// Abs puts a name below the working folder.
func (s *State) Abs(name string) string {
	if strings.HasPrefix(name, action.Hole) {
		return name
	}
	return workspace.Join(s.dir, name)
}

// Resolve follows the symlinks in a known name, those that the call makes too.
func (sh *Shell) Resolve(s *State, name string) string {
	var links map[string]string
	for c := s.plan; c != nil && c.hasLinks; c = c.earlier {
		if c.kind == MadeLink && s.plan.latest(c.path) == c {
			if links == nil {
				links = map[string]string{}
			}
			links[c.path] = c.value
		}
	}
	return sh.workspace.ResolveWith(s.Abs(name), links)
}

// IsDir tells whether a folder will lie at a resolved path. One that is missing
// now is only Maybe, since any program may make it.
func (sh *Shell) IsDir(s *State, file string) action.Answer {
	switch c := s.plan.latest(file); {
	case c == nil && sh.workspace.Exists(file):
		return action.Is(sh.workspace.IsDir(file))
	case c != nil && c.kind == MadeFolder && !c.doubtful:
		return action.Yes
	default:
		return action.Maybe
	}
}

// exists tells whether something will lie at a known name.
func (sh *Shell) exists(s *State, name string) action.Answer {
	file := sh.Resolve(s, name)
	switch c := s.plan.latest(file); {
	case c == nil:
		return action.Is(sh.workspace.Exists(file))
	case c.doubtful:
		return action.Maybe
	default:
		return action.Is(c.kind != Removed)
	}
}

// IsRemoved reports whether the call has certainly taken a resolved path away, and put nothing in its place.
func (sh *Shell) IsRemoved(s *State, file string) bool {
	c := s.plan.latest(file)
	return c != nil && c.kind == Removed && !c.doubtful
}

// IsOwnFile reports whether a resolved file exists only because the call has written it.
func (sh *Shell) IsOwnFile(s *State, file string) bool {
	c := s.plan.latest(file)
	if c == nil || sh.workspace.Exists(file) {
		return false
	}
	// What was moved here is as old as its source.
	return c.kind == WroteFile || c.kind == CopiedFile && sh.IsOwnFile(&State{scalars: scalars{plan: c.earlier}}, c.value)
}

// Content returns what a resolved file will hold, and whether the call itself wrote it.
// It is a Hole for a file that cannot be read.
func (sh *Shell) Content(s *State, file string) (content string, written bool) {
	for c := s.plan.latest(file); c != nil; c = c.earlier.latest(file) {
		if c.kind == WroteFile {
			return c.value, true
		}
		if c.kind != CopiedFile {
			break
		}
		file = c.value
	}
	data, err := fsys.ReadFile(sh.workspace.OnDisk(file), maxScript)
	if sh.Spend(len(data) >> 10); err != nil {
		return action.Hole, false
	}
	// A real NUL would read as a Hole, which is right for a binary.
	return string(data), false
}

// Names lists, in order, what will lie in a resolved folder.
func (sh *Shell) Names(s *State, dir string) []string {
	var names []string
	if folder, err := os.Open(sh.workspace.OnDisk(dir) + "/"); err == nil {
		names, _ = folder.Readdirnames(-1)
		folder.Close()
	}
	for c := s.plan; c != nil; c = c.earlier {
		if below, within := action.Below(dir, c.path); within && below != "" && c.kind < Removed {
			// Only mkdir makes the folders on the way.
			if name, _, deeper := strings.Cut(below, "/"); !deeper || c.kind == MadeFolder {
				names = append(names, name)
			}
		}
	}
	sh.Spend(len(names))
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool { return sh.IsRemoved(s, path.Join(dir, name)) })
}

// Write returns the state after text is put into a resolved file.
func (sh *Shell) Write(s *State, file string, content Stream, appends bool) *State {
	if !appends && content.File != "" {
		return s.Plan(CopiedFile, file, content.File)
	}
	if appends && (s.plan.latest(file) != nil || sh.workspace.Exists(file)) {
		before, _ := sh.Content(s, file)
		content = Stream{Text: before}.append(content)
	}
	return s.Plan(WroteFile, file, content.Text)
}
