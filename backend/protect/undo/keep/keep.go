// Package keep is undo's part in the hook. It sees to it that, before a call runs, the store has all that the call could
// destroy, and it does as little of that as it can while the agent waits.
//
//   - A file tool gets a copy of its files, before and after.
//   - Any other call that may write needs a scan of the worktree that is up to date. A small worktree is checked on the
//     spot. A large one is left to a detached worker when a turn starts and after each such call, and the next such
//     call waits for that. On Linux the worker stays and watches, so that it need not scan.
//   - What a call is known to destroy is copied too wherever no scan has it, as outside the worktree.
package keep

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"sayso/backend/action"
	"sayso/backend/analysis/workspace"
	"sayso/backend/protect/undo/snapshot"
)

// Keeper keeps files for one start of the hook.
type Keeper struct {
	Store     *snapshot.Store
	Workspace *workspace.Workspace
	Call      *action.Call
	// Key returns a name for the call that is the same before and after it.
	Key    func() string
	Detach Detach
}

// Request is a call that is about to run.
type Request struct {
	// Text returns the call as the person will read it, with credentials masked.
	Text    func() string
	Actions []*action.Action
	// Undecided is set where the call goes to the agent's own prompt, which must not be kept waiting.
	Undecided bool
	// Accepted reports whether an action may run even if its files cannot be kept. With nil it is about the worktree.
	Accepted func(*action.Action) bool
}

// Outcome says what was kept for a call.
type Outcome struct {
	// ID is set for a call that is known to delete or discard something.
	ID string
	// Missed says what undo will not bring back.
	Missed string
}

// Before keeps what a call could destroy. It fails if that cannot be done, unless the request accepts the loss.
func (k *Keeper) Before(request Request) (Outcome, error) {
	r := reachOf(k.Call, request.Actions, k.Workspace)
	if len(r.roots)+len(r.targets) == 0 {
		return Outcome{}, nil
	}
	call := keeping{Keeper: k, Request: request, reach: r}
	return call.run()
}

// keeping is the work for one call.
type keeping struct {
	*Keeper
	Request
	reach
	trees  []*worktree
	missed string
}

// worktree is a worktree that the call may change.
type worktree struct {
	*snapshot.Tree
	// state is up to date, or nil.
	state  *snapshot.State
	large  bool
	copies snapshot.Copies
	tidy   bool
	// unkept are the files of the call's that the state has no copy of.
	unkept map[string]bool
	// losesFiles is set where the call is known to delete or discard some.
	losesFiles bool
}

func (k *keeping) run() (Outcome, error) {
	for _, root := range k.roots {
		tree := &worktree{Tree: k.Store.Tree(root)}
		k.trees = append(k.trees, tree)
		if err := k.tolerate(nil, k.freshen(tree)); err != nil {
			return Outcome{}, err
		}
	}
	losses := survey(k.Workspace, k.targets, k.budget())
	if len(k.trees) == 0 {
		if !slices.ContainsFunc(losses, loss.matters) {
			return Outcome{}, nil
		}
		k.trees = []*worktree{{Tree: k.Store.Tree(k.Workspace.Worktree())}}
		k.bounded = true
	}
	for _, l := range losses {
		if l.removes() {
			cmp.Or(k.treeOf(l.action.Path), k.trees[0]).losesFiles = true
		}
	}
	required, err := k.sort(losses)
	if err != nil {
		return Outcome{}, err
	}
	var outcome Outcome
	for _, tree := range slices.Backward(k.trees) {
		event := k.event(tree)
		if err := k.tolerate(required, k.note(tree, event, required)); err != nil {
			return Outcome{}, err
		}
		if tree.losesFiles {
			outcome.ID = event.ID
		}
	}
	outcome.Missed = k.missed
	return outcome, nil
}

// tolerate turns an error into a note if the loss is accepted, and otherwise says what it means for the call.
func (k *keeping) tolerate(a *action.Action, err error) error {
	switch {
	case err == nil:
		return nil
	case k.Undecided || k.Accepted(a):
		k.miss(a, err)
		return nil
	case a == nil:
		return fmt.Errorf("it could not be undone, since no snapshot of the worktree could be taken: %w", err)
	default:
		return fmt.Errorf("it %s, which could not be undone: %w", a, err)
	}
}

func (k *keeping) miss(a *action.Action, cause error) {
	what := "the worktree"
	if a != nil {
		what = action.Show(a.Path)
	}
	k.missed = cmp.Or(k.missed, fmt.Sprintf("Undo cannot bring back all of %s: %v.", what, cause))
}

// freshen makes sure that the last scan has all that earlier calls wrote.
func (k *keeping) freshen(tree *worktree) error {
	if k.bounded {
		return nil
	}
	freshness, state := tree.Check()
	tree.state, tree.large = state, freshness == snapshot.Large
	switch freshness {
	case snapshot.Current:
		return nil
	case snapshot.Stale:
		return k.scan(tree)
	default:
		return k.freshenLarge(tree)
	}
}

// freshenLarge waits for a worktree's watcher, or else for the scan that is due. Before a prompt it only sees to it
// that a worker is under way, which has the time until the person answers.
func (k *keeping) freshenLarge(tree *worktree) error {
	patience := callPatience
	if k.Undecided {
		patience = promptPatience
	}
	if awaitWatcher(tree.Tree, patience) == nil {
		return nil
	}
	if k.gitChangesFiles {
		return k.scan(tree)
	}
	if tree.HasOpenCall(k.Call.Session) {
		if err := k.scanLater(tree.Tree, false); err != nil {
			return err
		}
	}
	if k.Undecided || !tree.IsDue() {
		return nil
	}
	result, err := tree.Catch()
	tree.state, tree.tidy = result.State, result.TidyDue
	return err
}

// scan scans on the spot. Before a prompt it leaves what is slow to a worker, which has the time until the person answers.
func (k *keeping) scan(tree *worktree) error {
	if err := tree.Create(); err != nil {
		return err
	}
	effort := snapshot.Full
	if k.Undecided {
		effort = snapshot.Quick
	}
	result, err := snapshot.Result{}, snapshot.ErrSlow
	if !k.Undecided || !tree.large && !k.Workspace.GitHangs() {
		result, err = tree.Scan(effort)
	}
	if k.Undecided && errors.Is(err, snapshot.ErrSlow) {
		return k.scanLater(tree.Tree, false)
	}
	tree.state, tree.tidy = result.State, result.TidyDue
	tree.large = result.State != nil && result.IsLarge()
	return err
}

// scanLater leaves a worktree to its watcher, or to a new worker. Thorough asks for a scan even beside a watcher, which
// hears nothing of what another machine writes.
func (k *Keeper) scanLater(tree *snapshot.Tree, thorough bool) error {
	err := tree.MarkDue()
	if !nudgeWatcher(tree) {
		k.Detach(tree.Root, Watch)
	} else if thorough {
		k.Detach(tree.Root, Scan)
	}
	return err
}

func (k *keeping) event(tree *worktree) *snapshot.Event {
	event := &snapshot.Event{
		Kind: snapshot.Call, ID: snapshot.NewID(), Key: k.Key(), Agent: k.Call.Agent, Session: k.Call.Session,
		Paths: k.named, Bounded: k.bounded, Destroys: tree.losesFiles,
	}
	if len(k.trees) > 1 {
		event.Origin = snapshot.Name(k.trees[0].Root)
	}
	if !isFileTool(k.Call) {
		event.Text = k.Text()
	}
	return event
}

// note makes the copies, and then appends the event that names them.
func (k *keeping) note(tree *worktree, event *snapshot.Event, required *action.Action) error {
	if len(tree.copies.Seen)+len(tree.copies.Kept) > 0 {
		if err := tree.Create(); err != nil {
			return err
		}
		spool, unread, err := tree.Spool(&tree.copies)
		if err != nil || unread != nil && required != nil && !k.Undecided {
			return cmp.Or(err, unread)
		}
		if event.Spool = spool; unread != nil {
			k.miss(required, unread)
		}
		tree.tidy = tree.tidy || tree.SpoolsAreMany()
	}
	event.Time, event.Missed = time.Now().UnixNano(), k.missed
	tidy, err := tree.Append(event)
	if tidy || tree.tidy {
		k.Detach(tree.Root, Tidy)
	}
	return err
}
