package keep

import (
	"cmp"
	"errors"
	"fmt"
	"path"

	"sayso/backend/action"
	"sayso/backend/analysis/workspace"
	"sayso/backend/protect/undo/snapshot"
)

// How many entries are looked at for one call: before it runs, before the agent's own prompt, and for a card.
const (
	allEntries   = 500_000
	quickEntries = 2000
	cardEntries  = 10_000
)

func (k *keeping) budget() int {
	if k.Undecided {
		return quickEntries
	}
	return allEntries
}

// loss is what one action would destroy.
type loss struct {
	action *action.Action
	files  []snapshot.File
	// err says why the files are not all.
	err error
	// minor is set where the call runs even if the files cannot be kept.
	minor bool
}

func (l loss) matters() bool { return len(l.files) > 0 || l.err != nil }

// removes reports whether the action takes files away, and does not just give them other content.
func (l loss) removes() bool {
	return len(l.files) > 0 && (l.action.Change != action.Edit && l.action.Change != action.Overwrite || l.action.Cleans() || movesOrCopies(l.action.Owner))
}

func sizeOf(files []snapshot.File) (size int64) {
	for i := range files {
		size += files[i].Size
	}
	return size
}

// surveyor finds the files that a call's targets reach.
type surveyor struct {
	workspace     *workspace.Workspace
	budget, limit int
	seen          map[string]bool
	// rebuilt remembers for a folder whether it lies in one that a tool makes again.
	rebuilt map[string]bool
}

var errUnknownFiles = errors.New("its files are not known beforehand")

// tooMany is the error of a survey that ran out of its budget.
type tooMany int //nolint:errname // It reads well as a conversion.

func (n tooMany) Error() string { return fmt.Sprintf("it has more than %d files", int(n)) }

func survey(w *workspace.Workspace, targets []*action.Action, budget int) (losses []loss) {
	s := surveyor{workspace: w, budget: budget, limit: budget, seen: map[string]bool{}, rebuilt: map[string]bool{}}
	for _, a := range targets {
		l := loss{action: a}
		if !action.Known(a.Path) {
			l.err, l.minor = errUnknownFiles, a.Provenance.Has(action.Guessed)
		} else if w.Exists(a.Path) && s.isWorthKeeping(a) {
			// Temporary files are seldom missed, moved ones seldom collide, and an edit leaves most of a file.
			l.minor = w.Place(a.Path).Has(action.InTemp) || movesListing(a) || a.Provenance.Has(action.Guessed) || a.Change == action.Edit && a.Tree == nil
			s.collect(&l)
		}
		losses = append(losses, l)
	}
	return losses
}

func (s *surveyor) isWorthKeeping(a *action.Action) bool {
	place := s.workspace.Place(a.Path)
	// Agents send output to the same temporary file again and again.
	isScratchOutput := place.Has(action.InTemp) && (a.Change == action.Edit || a.Change == action.Overwrite && !movesOrCopies(a.Owner))
	return !place.Has(action.InCache) && !isScratchOutput
}

func (s *surveyor) collect(l *loss) {
	switch a := l.action; {
	case a.Change == action.Discard:
		files, err := s.workspace.LostChanges(a)
		l.err = err
		s.addAll(l, files)
	case a.Cleans():
		files, err := s.workspace.Untracked(a)
		for _, file := range files {
			if !s.inRebuilt(file) {
				s.walk(l, snapshot.Describe(file))
			}
		}
		l.err = cmp.Or(l.err, err)
	case !s.workspace.IsDir(a.Path):
		s.add(l, snapshot.Describe(a.Path))
	case a.Tree == nil || s.inRebuilt(a.Path):
		// Only an empty folder goes without a recursive flag.
	case a.Tree.Whole() && !a.Tree.FollowsLinks:
		s.walk(l, snapshot.Describe(a.Path))
	default:
		files, complete := s.workspace.FirstFiles(a, s.limit)
		if s.addAll(l, files); !complete {
			l.err = tooMany(s.limit)
		}
	}
}

// inRebuilt looks no higher than a worktree, which may itself lie in such a folder.
func (s *surveyor) inRebuilt(dir string) bool {
	answer, known := s.rebuilt[dir]
	if !known && dir != path.Dir(dir) && dir != s.workspace.Worktree() && dir != s.workspace.Home() {
		answer = s.inRebuilt(path.Dir(dir)) || snapshot.IsRebuilt(dir)
		s.rebuilt[dir] = answer
	}
	return answer
}

func (s *surveyor) walk(l *loss, file snapshot.File) {
	if file.IsFolder() && file.Path != l.action.Path && snapshot.IsRebuilt(file.Path) || !s.add(l, file) || !file.IsFolder() {
		return
	}
	for _, entry := range snapshot.DescribeAll(file.Path, int64(s.budget)+1) {
		if s.walk(l, entry); l.err != nil {
			return
		}
	}
}

func (s *surveyor) addAll(l *loss, files []string) {
	for _, file := range files {
		if l.err == nil && !s.inRebuilt(path.Dir(file)) {
			s.add(l, snapshot.Describe(file))
		}
	}
}

// add reports whether the file was new, and within the budget.
func (s *surveyor) add(l *loss, file snapshot.File) bool {
	if s.seen[file.Path] || !file.Exists {
		return false
	}
	if s.budget--; s.budget < 0 {
		l.err = tooMany(s.limit)
		return false
	}
	s.seen[file.Path], l.files = true, append(l.files, file)
	return true
}
