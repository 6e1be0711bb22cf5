package git

import (
	"cmp"
	"path"
	"slices"

	"sayso/backend/action"
	"sayso/backend/analysis/command"
	"sayso/backend/analysis/program"
	"sayso/backend/analysis/word"
)

// The commands that throw away uncommitted changes.

// discard adds the loss of uncommitted changes in what the pathspecs reach.
func discard(c *program.Call, specs []word.Word, how program.Access) {
	if c.Has("pathspec-from-file") {
		specs = word.List(":(from a file)")
	}
	if len(specs) == 0 || c.Has("ours", "theirs") {
		return
	}
	if slices.ContainsFunc(specs, func(spec word.Word) bool { return spec.Is(wholeWorktree) || spec.Is(".") }) {
		discardPlanned(c, worktree(c))
	}
	if c.Plan().Git().Work(worktree(c)).IsClean() {
		return
	}
	how.Kind, how.Change, how.KeepsLink = action.Write, action.Discard, true
	eachPathspec(c, specs, action.Tree{}, func(name word.Word, tree *action.Tree) {
		how.Tree = tree
		c.Touch(name, how)
	})
}

// discardAll is the side effect of a forced command, which has a guard of its own.
func discardAll(c *program.Call) {
	if isOutOfSight(c) {
		discardUnseen(c)
		return
	}
	discard(c, word.List(wholeWorktree), program.Access{Provenance: action.Incidental})
}

func checkout(c *program.Call) {
	revisions, specs := c.Operands, []word.Word(nil)
	switch {
	case c.Dashes >= 0:
		revisions, specs = c.Operands[:c.Dashes], c.Operands[c.Dashes:]
	case c.Has("b", "B", "orphan") || len(c.Operands) == 0:
	case isPathspec(c, c.Operands[0]):
		revisions, specs = nil, c.Operands
	default:
		revisions, specs = c.Operands[:1], c.Operands[1:]
	}
	if c.Has("force") {
		c.Harm(action.ForceCheckout)
	}
	if c.Has("patch") {
		specs = program.OrHere(specs)
	}
	if len(specs) == 0 && !c.Has("pathspec-from-file") {
		switchBranch(c)
	} else {
		discard(c, specs, program.Access{KeepsIndex: len(revisions) == 0})
	}
}

func restore(c *program.Call) {
	noteUnstaging(c)
	if !c.Has("staged") || c.Has("worktree") {
		discard(c, c.Operands, program.Access{KeepsIndex: !c.Has("staged", "source")})
	}
}

// isOutOfSight reports whether git works on files of which Sayso cannot tell what is committed.
func isOutOfSight(c *program.Call) bool {
	_, known := c.Disk().Resolve(word.Of("."))
	gitDir := ownFlag(c, "git-dir").Or(c.Env().Assigned("GIT_DIR"))
	separate := !gitDir.IsEmpty() && path.Base(gitDir.Text()) != ".git" ||
		!ownFlag(c, "work-tree").Or(c.Env().Assigned("GIT_WORK_TREE")).IsEmpty() && repository(c) == nil
	// In a folder that the call has made, git may find a repository of its own or the one above.
	isNew := !c.Disk().Exists(word.Of(".")) && !isInNewCheckout(c)
	return !known || (separate || isNew) && !inScratchRepo(c)
}

// discardUnseen adds a loss that cannot be measured, about which the guards then ask.
func discardUnseen(c *program.Call) {
	c.Add(action.Action{Kind: action.Write, Change: action.Discard, Path: action.Hole, Named: action.Hole, Provenance: action.Incidental})
}

// discardPlanned adds the loss of the work that the call itself has first put into a worktree.
func discardPlanned(c *program.Call, dir string) {
	work := c.Plan().Git().Work(dir)
	if work.State == command.Unstashed && !inScratchRepo(c) {
		c.HarmBy(action.LosesStash, "discards the stash that it has just taken out")
	}
	if work.Undone != "" {
		var lost losses
		lost.add(c, "the worktree", command.Tip{Base: work.Undone}, command.Tip{})
		lost.report(c)
	}
}

func reset(c *program.Call) {
	target := c.Operand(0)
	namesFiles := c.Has("patch") || len(c.Operands) > 1 || c.Dashes == 0 && len(c.Operands) > 0 || !c.Has("hard") && c.Disk().Exists(target)
	moves := !namesFiles && !target.IsEmpty() && !target.Fits("HEAD|@")
	switch {
	case c.Has("hard"):
		c.Harm(action.ResetHard)
		discardAll(c)
		if moves {
			moveRef(c, headRef(c), tipOf(c, target.Text()))
		}
		return
	case !c.Has("soft", "mixed", "keep", "merge") && c.Dashes != 0 && target.IsAnything():
		c.MayHarm(action.ResetHard)
		discard(c, word.List(wholeWorktree), program.Access{Provenance: action.Incidental | action.Uncertain})
	}
	noteUnstaging(c)
	work := c.Plan().Git().Work(worktree(c))
	if moves {
		before := tipAt(c, headRef(c))
		if work.Undone = cmp.Or(work.Undone, before.Base); len(before.New) > 0 {
			work.Undone = action.Hole
		}
		setTip(c, headRef(c), tipOf(c, target.Text()))
		work.State = max(work.State, command.AsFound)
	}
	c.Plan().NoteGit(c.Plan().Git().WithWork(worktree(c), work))
}

// checkoutIndex overwrites files with what the index holds.
func checkoutIndex(c *program.Call) {
	specs := c.Operands
	if c.Has("all", "stdin") {
		specs = word.List(".")
	}
	discard(c, specs, program.Access{KeepsIndex: true, Provenance: action.Incidental})
}

// discardInSubmodules follows a forced update or removal of submodules.
func discardInSubmodules(c *program.Call) {
	repo := repository(c)
	if repo == nil {
		discardAll(c)
		return
	}
	for _, submodule := range repo.Submodules(repo.Worktree) {
		isNamed := func(spec word.Word) bool {
			dir, known := c.Disk().Resolve(spec)
			return !known || spec.ContainsAny(":*?") || action.Within(dir, submodule.Worktree)
		}
		if len(c.Operands) == 0 || slices.ContainsFunc(c.Operands, isNamed) {
			discard(c, word.List(submodule.Worktree), program.Access{Provenance: action.Incidental})
		}
	}
}
