package command

import (
	"maps"
	"strings"

	"sayso/backend/action"
)

// Git is what a call has done to git's own state. It never changes: each
// method returns another. A nil *Git is the state in which nothing was done.
type Git struct {
	// branches maps a worktree to the branch that it was switched to.
	branches map[string]string
	// settings has its keys in lower case.
	settings map[string]string
	// worktrees is the set of those that were added.
	worktrees map[string]bool
}

// Branch returns the branch that a worktree was switched to. That is "" for a detached head.
func (g *Git) Branch(worktree string) (branch string, switched bool) {
	branch, switched = g.orEmpty().branches[worktree]
	return branch, switched
}

// WithBranch switches a worktree to a branch.
func (g *Git) WithBranch(worktree, branch string) *Git {
	if !action.Known(worktree) {
		return g
	}
	changed := g.orEmpty()
	changed.branches = with(changed.branches, worktree, branch)
	return &changed
}

// Setting returns the value that the call has given one of git's settings.
func (g *Git) Setting(key string) (value string, isSet bool) {
	value, isSet = g.orEmpty().settings[strings.ToLower(key)]
	return value, isSet
}

// WithSetting gives one of git's settings a value.
func (g *Git) WithSetting(key, value string) *Git {
	changed := g.orEmpty()
	changed.settings = with(changed.settings, strings.ToLower(key), value)
	return &changed
}

// InAddedWorktree returns a resolved file's path below a worktree that the call has added, if it lies in one.
func (g *Git) InAddedWorktree(file string) (below string, found bool) {
	for dir := range g.orEmpty().worktrees {
		if path, within := action.Below(dir, file); within && (!found || len(path) < len(below)) {
			below, found = path, true
		}
	}
	return below, found
}

// WithWorktree adds a worktree at a resolved path.
func (g *Git) WithWorktree(dir string) *Git {
	changed := g.orEmpty()
	changed.worktrees = with(changed.worktrees, dir, true)
	return &changed
}

// merge returns one state that stands for both. A branch or a setting on which they disagree
// becomes unknown, but a setting that only one has counts, since it is what may do harm.
func (g *Git) merge(other *Git) *Git {
	if g == other {
		return g
	}
	merged := Git{map[string]string{}, map[string]string{}, map[string]bool{}}
	for _, sides := range [][2]*Git{{g, other}, {other, g}} {
		one, opposite := sides[0].orEmpty(), sides[1]
		for worktree, branch := range one.branches {
			if theirs, switched := opposite.Branch(worktree); !switched || theirs != branch {
				branch = action.Hole
			}
			merged.branches[worktree] = branch
		}
		for key, value := range one.settings {
			if theirs, isSet := opposite.Setting(key); isSet && theirs != value {
				value = action.Hole
			}
			merged.settings[key] = value
		}
		maps.Copy(merged.worktrees, one.worktrees)
	}
	return &merged
}

func (g *Git) orEmpty() Git {
	if g == nil {
		return Git{}
	}
	return *g
}

// maxGitChanges bounds each of the maps, which are copied for every change.
const maxGitChanges = 4 * maxPlan

// with returns a copy of a map that has one more entry.
func with[V any](m map[string]V, key string, value V) map[string]V {
	if _, replaces := m[key]; !replaces && len(m) >= maxGitChanges {
		return m
	}
	changed := make(map[string]V, len(m)+1)
	maps.Copy(changed, m)
	changed[key] = value
	return changed
}
