package command

import (
	"maps"
	"slices"

	"sayso/backend/action"
	"sayso/backend/analysis/word"
)

// Plan is what a call does to the machine before its later commands run. It never
// changes: each method returns another. Plans with the same history are ==.
type Plan struct {
	files *change
	// Git is nil until the call changes something in a repository.
	Git *Git
}

// Planned is a kind of change to a file.
type Planned uint8

// The kinds of planned change, each with what its value holds.
const (
	MadeFolder Planned = iota
	WroteFile          // the content
	CopiedFile         // the resolved source
	MadeLink           // the target
	Removed
)

// change is one planned change, linked to the ones before it.
type change struct {
	kind  Planned
	path  string
	value word.Word
	// doubtful is set where the change happened on only some of the ways here.
	doubtful bool

	earlier  *change
	length   int
	hasLinks bool
}

// maxPlan is how many new folders are remembered. Other changes can hide harm, so four times as many of them are.
const maxPlan = 512

// Len counts the changes to files.
func (p Plan) Len() int { return p.files.len() }

// With returns the plan after a change to a resolved path.
func (p Plan) With(kind Planned, file string, value word.Word) Plan {
	if !action.Known(file) || p.Len() > maxPlan && (kind == MadeFolder || p.Len() > 4*maxPlan) {
		return p
	}
	earlier := p.files
	if earlier != nil && earlier.kind == kind && earlier.path == file {
		earlier = earlier.earlier
	}
	p.files = earlier.then(change{kind: kind, path: file, value: value})
	return p
}

// Changes reports whether the plan has a say in what lies at a resolved path.
func (p Plan) Changes(file string) bool { return p.files.latest(file) != nil }

// Removes reports whether the plan certainly takes a resolved path away, and puts nothing in its place.
func (p Plan) Removes(file string) bool {
	c := p.files.latest(file)
	return c != nil && c.kind == Removed && !c.doubtful
}

// DiffersOnlyInCommits reports whether both plans change the same files, and leave git on the same branches with the same settings.
func (p Plan) DiffersOnlyInCommits(other Plan) bool {
	one, two := p.Git.orEmpty(), other.Git.orEmpty()
	return p.files == other.files && maps.Equal(one.branches, two.branches) && maps.Equal(one.settings, two.settings)
}

// Merge returns one plan that stands for both: what only one of them does becomes doubtful.
func (p Plan) Merge(other Plan) Plan {
	a, b := p.files, other.files
	var differing []change
	for a != b {
		if a.len() < b.len() {
			a, b = b, a
		}
		if !slices.ContainsFunc(differing, a.isSame) {
			differing = append(differing, *a)
		}
		a = a.earlier
	}
	for _, c := range slices.Backward(differing) {
		c.doubtful = true
		a = a.then(c)
	}
	return Plan{a, p.Git.merge(other.Git)}
}

func (c *change) isSame(other change) bool {
	return c.kind == other.kind && c.path == other.path && c.value.Equal(other.value)
}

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

// latest returns the last change that decides what lies at a path.
func (c *change) latest(file string) *change {
	for ; c != nil; c = c.earlier {
		if c.path == file || c.kind == Removed && action.Within(c.path, file) || c.kind == MadeFolder && action.Within(file, c.path) {
			return c
		}
	}
	return nil
}

// links returns the symlinks that the plan makes, each with its target.
func (p Plan) links() map[string]string {
	var links map[string]string
	for c := p.files; c != nil && c.hasLinks; c = c.earlier {
		if c.kind == MadeLink && p.files.latest(c.path) == c {
			if links == nil {
				links = map[string]string{}
			}
			links[c.path] = c.value.Text()
		}
	}
	return links
}
