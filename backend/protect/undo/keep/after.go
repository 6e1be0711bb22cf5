package keep

import (
	"errors"
	"path/filepath"
	"slices"
	"time"

	"sayso/backend/protect/undo/snapshot"
	"sayso/backend/store"
)

// After keeps what a call has written, before the next one can destroy it. Most calls only read, and for those it
// does not even ask for the configuration, which replaces that of the keeper's store.
func (k *Keeper) After(config func() store.UndoConfig) (err error) {
	ended, own := time.Now().UnixNano(), k.Workspace.Worktree()
	event, found := k.Store.Tree(own).FindCall(k.Key())
	if !found || event.Ended != 0 {
		return nil
	}
	roots := []string{own}
	if event.Origin != "" && k.Workspace.Repo() != nil {
		roots = k.Workspace.Repo().Worktrees()
	}
	s := snapshot.Open(k.Store.Home, config())
	for _, root := range roots {
		if root != own || len(roots) > 1 {
			event, found = s.Tree(root).FindCall(k.Key())
		}
		if found && event.Ended == 0 {
			event.Ended, event.Spool = ended, ""
			err = errors.Join(err, k.endCall(s.Tree(root), &event))
		}
	}
	return err
}

func (k *Keeper) endCall(tree *snapshot.Tree, event *snapshot.Event) error {
	if !event.Bounded {
		return k.noteAndScan(tree, event)
	}
	var copies snapshot.Copies
	for _, name := range event.Paths {
		if file := snapshot.Describe(string(name)); tree.Covers(file.Path) && file.Size <= tree.FileLimit() {
			copies.Seen = append(copies.Seen, file)
		}
	}
	var err error
	if len(copies.Seen) > 0 {
		if event.Spool, _, err = tree.Spool(&copies); err != nil {
			return errors.Join(err, tree.MarkDue())
		}
	}
	tidy, err := tree.Append(event)
	if tidy || tree.SpoolsAreMany() {
		k.Detach(tree.Root, Tidy)
	}
	return err
}

// noteAndScan scans a small worktree at once, and leaves a large one to a worker.
func (k *Keeper) noteAndScan(tree *snapshot.Tree, event *snapshot.Event) error {
	tidy, err := tree.Append(event)
	if err != nil {
		return err
	}
	var result snapshot.Result
	if err = snapshot.ErrSlow; !tree.IsLarge() {
		result, err = tree.Scan(snapshot.Quick)
	}
	if err != nil {
		err = k.scanLater(tree, event.Kind != snapshot.Call)
	}
	if tidy || result.TidyDue || event.Kind == snapshot.Turn && tree.TidyOverdue() {
		k.Detach(tree.Root, Tidy)
	}
	return err
}

// StartTurn notes a prompt, which is masked, and scans what the person has changed since the last turn.
func (k *Keeper) StartTurn(prompt string) error { return k.mark(snapshot.Turn, prompt) }

// EndTurn scans what the turn's last calls have left, of which some agents say nothing.
func (k *Keeper) EndTurn() error { return k.mark(snapshot.TurnEnd, "") }

func (k *Keeper) mark(kind snapshot.Kind, text string) (err error) {
	// The agent may have moved on from the worktree in which it was started.
	now := k.Workspace.WorktreeOf(k.Workspace.Resolve(filepath.ToSlash(k.Call.Dir)))
	for _, root := range slices.Compact([]string{k.Workspace.Worktree(), now}) {
		if isScanned(root, k.Workspace) {
			event := snapshot.Event{Kind: kind, ID: snapshot.NewID(), Time: time.Now().UnixNano(), Agent: k.Call.Agent, Session: k.Call.Session, Text: text}
			err = errors.Join(err, k.noteAndScan(k.Store.Tree(root), &event))
		}
	}
	return err
}
