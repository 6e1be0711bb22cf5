package undo

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"os"
	"path"
	"slices"

	"sayso/backend/action"
	"sayso/backend/protect/undo/snapshot"
	"sayso/backend/store"
)

// Preview says what a rewind would do.
type Preview struct {
	Snapshot Snapshot `json:"snapshot"`
	// Files have the status that the rewind would give them: a file that comes back is Added.
	Files []FileChange `json:"files"`
	// Git says what would come back in git's own data.
	Git     []string   `json:"git"`
	LeftOut []Omission `json:"left_out"`
	// Notes say what else the person should know first.
	Notes []string `json:"notes"`
	// Fingerprint changes when the rewind would do anything else.
	Fingerprint string `json:"fingerprint"`
}

// IsEmpty reports whether the rewind would change nothing.
func (p *Preview) IsEmpty() bool { return len(p.Files)+len(p.Git) == 0 }

// rewind is a planned rewind.
type rewind struct {
	*selection
	Preview
	// changes lead from what the rewind puts back, as Before, to what is there now.
	changes []change
	items   []snapshot.GitItem
}

// PlanRewind says what Rewind would do now.
func PlanRewind(home store.Home, target Target) (*Preview, error) {
	r, err := planRewind(home, target)
	if err != nil {
		return nil, err
	}
	return &r.Preview, r.Close()
}

// ErrChanged means that a rewind would no longer do what its preview said.
var ErrChanged = errors.New("the worktree has changed since the preview, so nothing was done: look at it again")

// Rewind puts a worktree back as it was before a call or a turn. What it replaces is kept, so that it can be undone in
// turn. With a preview's fingerprint it does nothing unless it would do just that. Progress may be nil.
func Rewind(ctx context.Context, home store.Home, target Target, fingerprint string, progress Progress) (*Report, error) {
	r, err := planRewind(home, target)
	if err != nil {
		return nil, err
	}
	defer r.Close()
	if fingerprint != "" && fingerprint != r.Fingerprint {
		return nil, ErrChanged
	}
	p := r.newPlacer(ctx, progress)
	if p.LeftOut = r.LeftOut; r.IsEmpty() {
		return &p.Report, nil
	}
	// What is replaced must be what the scan has just kept.
	p.mayReplace = func(c *change, now snapshot.File) bool { return !c.unscanned && c.After.IsKept() && now.Same(c.After) }
	p.Undo, err = r.asStep(rewindVerb, func() {
		r.removeNewer(p)
		p.putAll(r.changes)
		if g := r.gitRestorer(); ctx.Err() == nil && g.prepare(p, r.items, r.since) {
			g.putAll(p, r.items)
		}
		p.finish()
	})
	// Files that were only added where scans do not look leave no step to take back.
	if len(r.items) == 0 && !slices.ContainsFunc(r.changes, func(c change) bool { return !c.unscanned }) {
		p.Undo = ""
	}
	return &p.Report, cmp.Or(ctx.Err(), err)
}

func planRewind(home store.Home, target Target) (*rewind, error) {
	s, err := choose(home, target, true)
	if err != nil {
		return nil, err
	}
	r := &rewind{selection: s, Preview: Preview{Snapshot: s.Snapshot, Files: []FileChange{}, Git: []string{}, LeftOut: []Omission{}}}
	if s.version1 != "" {
		err = errors.New("this copy was made before Sayso took snapshots of whole worktrees, so it can only be restored")
	} else {
		err = r.plan()
	}
	if err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return r, nil
}

func (r *rewind) plan() error {
	changes := netChanges(r.tree, r.since)
	var blobs []string
	for i := range changes {
		if blob := changes[i].Before.Blob; blob != "" {
			blobs = append(blobs, blob)
		}
	}
	has, err := r.content.Has(blobs)
	if err != nil {
		return err
	}
	sum := sha256.New()
	for _, c := range changes {
		if c.unscanned {
			c.After = hashed(snapshot.Describe(c.path)).Version
		}
		if problem := obstacle(&c, has); problem != nil {
			r.LeftOut = append(r.LeftOut, Omission{c.path, problem.Error()})
		} else if !c.Before.Same(c.After) {
			r.changes = append(r.changes, c)
			fmt.Fprintln(sum, c.path, c.Before.Mode, c.Before.Blob, c.After.Mode, c.After.Blob)
		}
	}
	for i := range r.changes {
		if !isImplied(r.changes, i) {
			r.Files = append(r.Files, r.outcomeOf(&r.changes[i]))
		}
	}
	r.LeftOut = append(r.LeftOut, neverKept(r.tree, r.since)...)
	r.items = r.gitRestorer().lacking(r.since)
	for _, item := range r.items {
		r.Git = append(r.Git, describeItem(item))
	}
	fmt.Fprintln(sum, r.items)
	r.Notes, r.Fingerprint = r.notes(), hex.EncodeToString(sum.Sum(nil)[:16])
	return nil
}

func obstacle(c *change, has map[string]bool) error {
	switch {
	case c.Before.Same(c.After):
		return nil
	case !c.Before.IsKept():
		return errNeverKept
	case c.Before.HasContent() && !has[c.Before.Blob]:
		return snapshot.ErrGone
	case !c.Before.Exists && !c.After.IsKept():
		return errors.New("it is too large for snapshots, so removing it could not be undone")
	default:
		return nil
	}
}

func (r *rewind) outcomeOf(c *change) FileChange {
	file := r.fileChange(c.path, c.After, c.Before)
	if c.After.HasContent() && (c.unscanned || !c.After.IsKept()) {
		file.Status, file.Note = Added, "beside the newer one, of which no copy is kept"
	}
	return file
}

func (r *rewind) notes() []string {
	notes := []string{}
	first := r.steps[0]
	var byPerson, byOthers bool
	for _, step := range r.since {
		if len(step.Changes) > 0 {
			byPerson = byPerson || step.Kind == snapshot.Outside && first.Kind != snapshot.Outside
			byOthers = byOthers || step.Kind == snapshot.Call && (step.Session != first.Session || step.Agent != first.Agent)
		}
	}
	if byPerson {
		notes = append(notes, "It also takes back changes that no agent's call made, which may be your own.")
	}
	if byOthers {
		notes = append(notes, "It also takes back what other sessions have changed in this worktree since.")
	}
	if now := r.state.Git; first.Head != "" && now.Head != first.Head {
		const short = 10
		notes = append(notes, fmt.Sprintf("It changes files, and no commit or checked-out branch. Back then %s was at %s.",
			cmp.Or(first.Branch, "HEAD"), first.Head[:short]))
	}
	return notes
}

// removeNewer removes what was not there before, and what has to make way for another type of file. A folder stays
// unless that empties it.
func (r *rewind) removeNewer(p *placer) {
	for i := len(r.changes) - 1; i >= 0 && p.ctx.Err() == nil; i-- {
		c := &r.changes[i]
		if !c.After.Exists || c.Before.Exists && c.Before.IsFolder() == c.After.IsFolder() || !p.mayReplace(c, snapshot.File{Version: c.After}) {
			continue
		}
		if !snapshot.Describe(c.path).Exists {
			continue
		}
		dir, err := p.folder(path.Dir(c.path), 0o777)
		switch now := hashed(snapshot.Describe(c.path)); {
		case err != nil:
			p.note(c.path, err)
		case now.IsFolder() && dir.path == path.Dir(c.path):
			r.removeFolder(p, c.path)
		case dir.path != path.Dir(c.path) || !p.mayReplace(c, now):
			p.LeftOut = append(p.LeftOut, Omission{c.path, "it has changed just now"})
		default:
			if err = os.Remove(c.path); err == nil {
				p.Removed++
			}
			p.note(c.path, err)
		}
	}
}

func (r *rewind) removeFolder(p *placer, dir string) {
	if os.Remove(dir) == nil {
		delete(p.folders, dir)
	} else if !slices.ContainsFunc(p.LeftOut, func(o Omission) bool { return action.Within(dir, o.Path) }) {
		p.LeftOut = append(p.LeftOut, Omission{dir, "it still holds files of which no copy is kept"})
	}
}
