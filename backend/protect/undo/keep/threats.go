package keep

import (
	"path"
	"slices"

	"sayso/backend/action"
)

// threats returns the actions that destroy files, with the paths that those files
// have before the call. It touches no file.
func threats(actions []*action.Action) []*action.Action {
	// Going backwards, each move meets all that can still happen to what it moves.
	var found, merges []*action.Action
	for i, a := range slices.Backward(actions) {
		switch {
		case !writesHere(a):
		case a.Change == action.Move:
			found = append(found, beforeMove(a, destination(a, actions[i+1:]), found, merges)...)
		case a.Change == action.Delete, a.Change == action.Discard, a.Cleans(),
			a.Change == action.Overwrite && (action.Known(a.Path) && a.Tree == nil || movesOrCopies(a.Owner)):
			found = append(found, a)
		case a.Change == action.Edit && runs(a.Owner, "cp", "rsync"):
			merges = append(merges, a)
		}
	}
	slices.Reverse(found)
	return found
}

func writesHere(a *action.Action) bool {
	return a.Kind == action.Write && !a.Provenance.Has(action.Remote) && (a.Via == "" || action.Known(a.Path))
}

// destination returns the write that receives what a move takes away, or nil if none is known.
func destination(move *action.Action, following []*action.Action) *action.Action {
	if len(following) == 0 {
		return nil
	}
	if to := following[0]; to.Owner == move.Owner && (to.Change == action.Overwrite || to.Change == action.Edit) && action.Known(to.Path) {
		return to
	}
	return nil
}

// maxTraced keeps a chain of moves from multiplying its threats.
const maxTraced = 8

// beforeMove traces what later actions do at a move's destination back to its source.
func beforeMove(move, to *action.Action, later ...[]*action.Action) []*action.Action {
	if movesListing(move) {
		return []*action.Action{move}
	}
	var traced []*action.Action
	for _, list := range later {
		for _, a := range list {
			// One command does not overwrite what it has just moved.
			if a.Owner == move.Owner && (a == to || a.Change == action.Overwrite) {
				continue
			}
			if to == nil || len(traced) == maxTraced || !action.Known(a.Path) || action.Within(a.Path, to.Path) {
				return []*action.Action{move}
			}
			if below, inside := action.Below(to.Path, a.Path); inside {
				earlier := *a
				if earlier.Path = path.Join(move.Path, below); a.Change == action.Edit {
					earlier.Tree = &action.Tree{}
				}
				traced = append(traced, &earlier)
			}
		}
	}
	return traced
}

// movesListing reports whether a move takes files one by one from a listing, so that two may land on one name.
func movesListing(a *action.Action) bool {
	return a.Change == action.Move && runs(a.Owner, "mv") && action.Known(a.Path) && slices.Contains(a.Owner.Argv, action.Hole)
}

func movesOrCopies(run *action.Action) bool {
	return runs(run, "mv", "cp", "install", "rsync", "ln", "git")
}

func runs(a *action.Action, programs ...string) bool {
	return a != nil && len(a.Argv) > 0 && slices.Contains(programs, action.ProgramName(a.Argv[0]))
}
