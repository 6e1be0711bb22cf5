package undo

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"sayso/backend/action"
	"sayso/backend/analysis/workspace"
	"sayso/backend/protect/undo/snapshot"
	"sayso/backend/store"
)

// Last is the ID of the latest call or rewind that changed something.
const Last = "last"

// Target names a snapshot.
type Target struct {
	ID string `json:"id"`
	// Dir narrows Last to the worktree that holds it, if undo knows that worktree.
	Dir string `json:"dir"`
	// Turn widens a call to its turn.
	Turn bool `json:"turn"`
}

// worktreeAt returns the worktree that holds a folder: the innermost that has a record, unless a repository lies within that.
func worktreeAt(home store.Home, dir string, trees []*snapshot.Tree) (root string) {
	w := workspace.New(workspace.Options{Home: string(home), StartDir: dir})
	dir = w.Resolve(filepath.ToSlash(dir))
	for _, tree := range trees {
		if action.Within(tree.Root, dir) && len(tree.Root) > len(root) {
			root = tree.Root
		}
	}
	if root == "" || w.Repo() != nil && len(w.Worktree()) > len(root) {
		return w.Worktree()
	}
	return root
}

// content is where the bytes of versions come from.
type content interface {
	Copy(w io.Writer, blob string) error
	Has(blobs []string) (map[string]bool, error)
	io.Closer
}

// selection is a snapshot that is open for reading. Nothing is tidied away until it is closed.
type selection struct {
	Snapshot
	tree  *snapshot.Tree
	state *snapshot.State
	// steps are those of the call or turn, and since all of the worktree's from the first of those on.
	steps, since []*snapshot.Step
	content      content
	// version1 is the folder of a snapshot in the first format.
	version1 string
	lock     io.Closer
}

func (s *selection) Close() error {
	if s.content != nil {
		_ = s.content.Close() // All that was read from it has been checked.
	}
	return s.lock.Close()
}

func notFound(id string) error {
	return fmt.Errorf(`nothing is kept under the ID %q. Snapshots go after 7 days; "sayso undo list" shows what is left`, id)
}

// resolve finds the snapshot that a target means.
func resolve(home store.Home, target Target) (Snapshot, error) {
	s, _ := open(home)
	dir := ""
	if trees := s.Trees(); target.ID == Last && target.Dir != "" {
		root := worktreeAt(home, target.Dir, trees)
		// In a repository in which no agent has worked, "last" must not reach for another one.
		inRepository := workspace.New(workspace.Options{Home: string(home), StartDir: target.Dir}).Repo() != nil
		if inRepository || root != "" && slices.ContainsFunc(trees, func(tree *snapshot.Tree) bool { return tree.Root == root }) {
			dir = target.Dir
		}
	}
	snapshots, err := List(home, dir)
	find := func(id string) int {
		return slices.IndexFunc(snapshots, func(s Snapshot) bool {
			isRewind := s.Kind == snapshot.Undo && strings.HasPrefix(s.Command, rewindVerb) && !target.Turn
			return s.ID == id || id == Last && (s.Kind == snapshot.Call && !s.Pending || isRewind)
		})
	}
	i := find(target.ID)
	switch {
	case i < 0 && err != nil:
		return Snapshot{}, err
	case i < 0 && target.ID == Last:
		return Snapshot{}, errors.New(`no call has changed anything here; "sayso undo list" shows what there is elsewhere`)
	case i < 0:
		return Snapshot{}, notFound(target.ID)
	case target.Turn && snapshots[i].Kind != snapshot.Turn:
		if i = find(snapshots[i].Turn); i < 0 {
			return Snapshot{}, errors.New("that call belongs to no turn, since its agent did not say when the turn started")
		}
	}
	return snapshots[i], nil
}

// choose opens a snapshot. With fresh it scans the worktree first.
func choose(home store.Home, target Target, fresh bool) (*selection, error) {
	found, err := resolve(home, target)
	if err != nil {
		return nil, err
	}
	s, _ := open(home)
	chosen := &selection{Snapshot: found, tree: s.Tree(found.Repository)}
	if chosen.lock, err = s.Lock(); err != nil {
		return nil, err
	}
	old := s.Version1()
	if i := slices.IndexFunc(old, func(v snapshot.Version1) bool { return v.ID == found.ID }); i >= 0 {
		err = chosen.loadVersion1(old[i].Dir)
	} else {
		err = chosen.load(fresh)
	}
	if err != nil {
		return nil, errors.Join(err, chosen.Close())
	}
	return chosen, nil
}

func (s *selection) load(fresh bool) (err error) {
	if fresh {
		var result snapshot.Result
		result, err = s.tree.Scan(snapshot.Final)
		s.state = result.State
	} else {
		s.state, err = s.tree.State()
	}
	if err != nil {
		return err
	}
	steps, err := s.tree.Steps()
	if err != nil {
		return err
	}
	turns := turnsOf(steps)
	for i := range steps {
		step := &steps[i]
		if (step.ID == s.ID || turns[step.ID] == s.ID) && !step.Dropped {
			s.steps = append(s.steps, step)
		}
		if len(s.steps) > 0 {
			s.since = append(s.since, step)
		}
	}
	if len(s.steps) == 0 {
		return notFound(s.ID)
	}
	reader, err := s.tree.NewReader(s.state)
	if err == nil {
		s.content = reader
	}
	return err
}

func (s *selection) ids() (ids []string) {
	for _, step := range s.steps {
		ids = append(ids, step.ID)
	}
	return ids
}

// change is what several steps did to one path, from the first version to the last.
type change struct {
	// path is absolute.
	path          string
	Before, After snapshot.Version
	// unscanned is set where scans do not look, so that After is not known.
	unscanned bool
	// head is the commit that was checked out before the change.
	head string
}

// netChanges lists the paths that end up different, each folder before what lies in it.
func netChanges(tree *snapshot.Tree, steps []*snapshot.Step) []change {
	var changes []change
	places := map[string]int{}
	add := func(next change) {
		if i, known := places[next.path]; !known {
			places[next.path], changes = len(changes), append(changes, next)
		} else if !next.unscanned {
			changes[i].After, changes[i].unscanned = next.After, false
		}
	}
	for _, step := range steps {
		for _, c := range step.Kept {
			add(change{path: string(c.Path), Before: c.Before, unscanned: true, head: step.Head})
		}
		for _, c := range step.Changes {
			add(change{path: tree.Absolute(string(c.Path)), Before: c.Before, After: c.After, head: step.Head})
		}
	}
	changes = slices.DeleteFunc(changes, func(c change) bool { return c.Before.Same(c.After) })
	slices.SortFunc(changes, func(a, b change) int { return strings.Compare(a.path, b.path) })
	return changes
}

// firstItems returns git's items as they were before the first of some steps changed them.
func firstItems(steps []*snapshot.Step) (items []snapshot.GitItem) {
	seen := map[string]bool{}
	for _, step := range steps {
		for _, item := range step.Git {
			if !seen[item.Key()] {
				items, seen[item.Key()] = append(items, item), true
			}
		}
	}
	return items
}
