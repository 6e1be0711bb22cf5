package keep

import (
	"errors"
	"fmt"
	"hash/fnv"

	"sayso/backend/action"
	"sayso/backend/protect/undo/snapshot"
)

// A call that waits at the agent's own prompt has had its files kept, and they can change before it runs.

// Fingerprint differs from an earlier one if what a call could destroy has changed since. Of a large worktree it sees
// only the files that the call is known to destroy.
func (k *Keeper) Fingerprint(actions []*action.Action) string {
	r, hash := reachOf(k.Call, actions, k.Workspace), fnv.New64a()
	for _, l := range survey(k.Workspace, r.targets, quickEntries) {
		for _, file := range l.files {
			fmt.Fprintln(hash, file.Path, file.Stamp)
		}
	}
	for _, root := range r.roots {
		if freshness, _ := k.Store.Tree(root).Check(); freshness == snapshot.Stale && !r.bounded {
			fmt.Fprintln(hash, root)
		}
	}
	return string(hash.Sum(nil))
}

// Cancel ends a call at the moment at which its files were kept, so that no later change counts as its own.
func (k *Keeper) Cancel(actions []*action.Action) (err error) {
	for _, root := range append(reachOf(k.Call, actions, k.Workspace).roots, k.Workspace.Worktree()) {
		tree := k.Store.Tree(root)
		if event, found := tree.FindCall(k.Key()); found && event.Ended == 0 {
			event.Ended, event.Spool = event.Time, ""
			_, appendErr := tree.Append(&event)
			err = errors.Join(err, appendErr)
		}
	}
	return err
}
