package command

import (
	"slices"

	"sayso/backend/action"
)

// Ref names a branch, a tag or a detached head in one repository.
type Ref struct{ Repository, Name string }

// Tip is where a ref points in the middle of a call. It is spelled in revisions as they
// stood before the call, so that noting it needs no git. The zero Tip is a ref that is gone.
type Tip struct {
	// Base is the commit on which the rest builds. It is a Hole where that is not known.
	Base string
	// Merged are the revisions that the call merges in, and New stands for the commits that it makes.
	Merged, New []string
	// Doubtful is set where Merged and New happen on only some of the ways here.
	Doubtful bool
}

// UnknownTip is that of a ref which could point anywhere.
func UnknownTip() Tip { return Tip{Base: action.Hole} }

// IsKnown reports whether the tip's base is known.
func (t Tip) IsKnown() bool { return action.Known(t.Base) }

// merge returns one tip that stands for both.
func (t Tip) merge(other Tip) Tip {
	if t.Base != other.Base {
		return UnknownTip()
	}
	differs := !slices.Equal(t.Merged, other.Merged) || !slices.Equal(t.New, other.New)
	return Tip{
		Base: t.Base, Merged: union(t.Merged, other.Merged), New: union(t.New, other.New),
		Doubtful: t.Doubtful || other.Doubtful || differs,
	}
}

func union(a, b []string) []string {
	return append(slices.Clip(a), slices.DeleteFunc(slices.Clone(b), func(item string) bool { return slices.Contains(a, item) })...)
}

// Work is what a call has done with the uncommitted changes of a worktree.
type Work struct {
	State WorkState
	// Undone is a revision whose commits a reset has turned into uncommitted changes, or "".
	Undone string
}

// WorkState says where the changes to tracked files are.
type WorkState int8

// The states of work, ordered by how much a discard would lose.
const (
	// Committed and Stashed leave the worktree clean.
	Committed WorkState = iota - 3
	Stashed
	// Staged has every change in the index.
	Staged
	AsFound
	// Unstashed holds an earlier stash too, which is then kept nowhere else.
	Unstashed
)

// IsClean reports whether the call has put every change to a tracked file in a safe place.
func (w Work) IsClean() bool { return w.State <= Stashed }

// merge returns the work that has more to lose.
func (w Work) merge(other Work) Work {
	merged := Work{max(w.State, other.State), max(w.Undone, other.Undone)}
	if w.Undone != "" && other.Undone != "" && w.Undone != other.Undone {
		merged.Undone = action.Hole
	}
	return merged
}
