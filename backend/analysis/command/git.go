package command

import (
	"iter"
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
	// tips holds the refs that were made, moved or deleted.
	tips map[Ref]Tip
	// work is by worktree.
	work map[string]Work
	// fetched is the set of remote-tracking branches that were fetched. A name that ends in "*" stands for all.
	fetched map[Ref]bool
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

// Tip returns where a ref points by now, and whether the call has changed that.
func (g *Git) Tip(ref Ref) (tip Tip, changed bool) {
	if tip, changed = g.orEmpty().tips[ref]; !changed {
		tip = Tip{Base: ref.Name}
	}
	return tip, changed
}

// Tips yields the refs that the call has changed.
func (g *Git) Tips() iter.Seq2[Ref, Tip] { return maps.All(g.orEmpty().tips) }

// WithTip points a ref elsewhere.
func (g *Git) WithTip(ref Ref, tip Tip) *Git {
	changed := g.orEmpty()
	changed.tips = with(changed.tips, ref, tip)
	return &changed
}

// Work returns what has become of a worktree's uncommitted changes.
func (g *Git) Work(worktree string) Work { return g.orEmpty().work[worktree] }

// WithWork notes what becomes of a worktree's uncommitted changes.
func (g *Git) WithWork(worktree string, work Work) *Git {
	if !action.Known(worktree) || g.Work(worktree) == work {
		return g
	}
	changed := g.orEmpty()
	changed.work = with(changed.work, worktree, work)
	return &changed
}

// Fetched reports whether the call may have fetched into a ref.
func (g *Git) Fetched(ref Ref) bool {
	for fetched := range g.orEmpty().fetched {
		start, isPattern := strings.CutSuffix(fetched.Name, "*")
		if fetched == ref || isPattern && fetched.Repository == ref.Repository && strings.HasPrefix(ref.Name, start) {
			return true
		}
	}
	return false
}

// WithFetched notes a fetch into a ref, or into all that start alike.
func (g *Git) WithFetched(ref Ref) *Git {
	if g.Fetched(ref) {
		return g
	}
	changed := g.orEmpty()
	changed.fetched = with(changed.fetched, ref, true)
	return &changed
}

// merge returns one state that stands for both. A branch or a setting on which they disagree
// becomes unknown, but a setting that only one has counts, since it is what may do harm.
func (g *Git) merge(other *Git) *Git {
	if g == other {
		return g
	}
	merged := Git{map[string]string{}, map[string]string{}, map[string]bool{}, map[Ref]Tip{}, map[string]Work{}, map[Ref]bool{}}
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
		for ref, tip := range one.tips {
			theirs, _ := opposite.Tip(ref)
			merged.tips[ref] = tip.merge(theirs)
		}
		for worktree, work := range one.work {
			merged.work[worktree] = work.merge(opposite.Work(worktree))
		}
		maps.Copy(merged.worktrees, one.worktrees)
		maps.Copy(merged.fetched, one.fetched)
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
func with[K comparable, V any](m map[K]V, key K, value V) map[K]V {
	if _, replaces := m[key]; !replaces && len(m) >= maxGitChanges {
		return m
	}
	changed := make(map[K]V, len(m)+1)
	maps.Copy(changed, m)
	changed[key] = value
	return changed
}
