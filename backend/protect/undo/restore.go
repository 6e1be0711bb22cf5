package undo

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"os"
	"path"
	"time"

	"sayso/backend/action"
	"sayso/backend/analysis/workspace"
	"sayso/backend/internal/fsys"
	"sayso/backend/protect/undo/snapshot"
	"sayso/backend/store"
)

// The words with which the command of a restore's or a rewind's own step starts.
const (
	restoreVerb = "restore "
	rewindVerb  = "rewind to before "
)

// Restore puts back what a call or a turn replaced or removed. It overwrites no newer work, so it is harmless to repeat.
// Progress may be nil.
func Restore(ctx context.Context, home store.Home, target Target, progress Progress) (*Report, error) {
	s, err := choose(home, target, true)
	if err != nil {
		return nil, err
	}
	defer s.Close()
	changes := netChanges(s.tree, s.steps)
	p := s.newPlacer(ctx, progress)
	p.mayReplace = (&olderWork{home: home, changes: changes, commits: map[[2]string]map[string]snapshot.Committed{}}).holds
	p.LeftOut = append(p.LeftOut, neverKept(s.tree, s.steps)...)
	_, err = s.asStep(restoreVerb, func() {
		p.putAll(changes)
		s.restoreGit(p, changes)
		p.finish()
	})
	switch err = cmp.Or(ctx.Err(), err); {
	case err != nil || len(p.Failed) > 0:
		return &p.Report, err
	case s.version1 != "":
		return &p.Report, markRestored1(s.version1)
	default:
		return &p.Report, s.tree.MarkRestored(s.ids())
	}
}

// asStep has what a restore or a rewind does recorded as a step of its own, and returns that step's ID.
func (s *selection) asStep(verb string, do func()) (id string, err error) {
	if s.version1 != "" {
		do()
		return "", nil
	}
	event := snapshot.Event{Kind: snapshot.Undo, ID: snapshot.NewID(), Time: time.Now().UnixNano(), Text: verb + s.ID}
	// Should this process be killed, the next call has to scan first.
	if _, err := s.tree.Append(&event); err != nil || s.tree.MarkDue() != nil {
		return "", cmp.Or(err, errors.New("undo's folder cannot be written"))
	}
	do()
	event.Ended = time.Now().UnixNano()
	if _, err = s.tree.Append(&event); err == nil {
		_, err = s.tree.Scan(snapshot.Final)
	}
	return event.ID, err
}

// neverKept lists what steps destroyed of which no version was noted.
func neverKept(tree *snapshot.Tree, steps []*snapshot.Step) (omissions []Omission) {
	seen := map[Omission]bool{}
	add := func(omission Omission) {
		if !seen[omission] {
			omissions, seen[omission] = append(omissions, omission), true
		}
	}
	for _, step := range steps {
		if step.Missed != "" {
			add(Omission{Reason: step.Missed})
		}
		for _, name := range step.Rebuilt {
			if dir := tree.Absolute(string(name)); !snapshot.Describe(dir).Exists {
				add(Omission{dir, "a build or an install makes it again"})
			}
		}
	}
	return omissions
}

// olderWork tells what a restore may replace.
type olderWork struct {
	home    store.Home
	changes []change
	// commits has the files of each worktree and commit that was asked about.
	commits   map[[2]string]map[string]snapshot.Committed
	workspace *workspace.Workspace
}

// holds reports whether nothing would be lost with what is now at a change's path: it is empty, or it differs only by
// the mode that the change gave it, or it is what was committed before the change, as a discard leaves it.
func (o *olderWork) holds(c *change, now snapshot.File) bool {
	if now.IsFolder() || now.Blob == c.Before.Blob {
		return now.Same(c.After)
	}
	if now.Size == 0 && (c.unscanned || now.Same(c.After)) {
		return true
	}
	committed := o.committed(c)
	if committed == "" || committed == now.Blob {
		return committed != ""
	}
	// Git may have checked the file out with other line ends.
	text, err := fsys.ReadFile(now.Path, store.MaxFileSize)
	return err == nil && !now.IsLink() && now.Same(c.After) && blobOf(bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n"))) == committed
}

func (o *olderWork) committed(c *change) string {
	if o.workspace == nil {
		o.workspace = workspace.New(workspace.Options{Home: string(o.home), StartDir: path.Dir(c.path)})
	}
	repo := o.workspace.RepoAt(path.Dir(c.path))
	if repo == nil {
		return ""
	}
	// A step notes the commit of its own worktree alone.
	commit := "HEAD"
	if c.head != "" && repo.Commit(c.head) != "" {
		commit = c.head
	}
	key := [2]string{repo.Worktree, commit}
	if _, asked := o.commits[key]; !asked {
		var names []string
		for i := range o.changes {
			if name, inside := action.Below(repo.Worktree, o.changes[i].path); inside && name != "" {
				names = append(names, name)
			}
		}
		o.commits[key] = snapshot.NewRepository(repo).Committed(commit, names)
	}
	name, _ := action.Below(repo.Worktree, c.path)
	return o.commits[key][name].Object
}

// Dropped says what a drop removed.
type Dropped struct {
	ID    string `json:"id"`
	Files int    `json:"files"`
	// Stays lists the files that still have some of that content, so that snapshots of them keep it.
	Stays []string `json:"stays"`
}

// Drop removes from the disk the copies of what a call or a turn replaced or removed, whichever other snapshots share them.
func Drop(home store.Home, target Target) (*Dropped, error) {
	s, err := choose(home, target, true)
	if err != nil {
		return nil, err
	}
	defer s.Close()
	dropped := &Dropped{ID: s.ID, Files: s.Files, Stays: []string{}}
	if s.version1 != "" {
		return dropped, os.RemoveAll(s.version1)
	}
	if _, err := open(home); err != nil {
		return nil, err
	}
	purged := map[string]bool{}
	for _, step := range s.steps {
		for _, blob := range step.Destroyed() {
			purged[blob] = true
		}
	}
	for _, file := range s.state.Files {
		if purged[file.Blob] {
			dropped.Stays = append(dropped.Stays, s.tree.Absolute(file.Path))
		}
	}
	if err := s.tree.MarkDropped(s.ids()); err != nil {
		return nil, err
	}
	// On Windows a pack cannot be removed while it is being read.
	err, s.content = s.content.Close(), nil
	return dropped, errors.Join(err, s.tree.Tidy(purged))
}
