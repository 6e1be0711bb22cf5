package git

import (
	"slices"
	"strconv"
	"strings"

	"sayso/backend/action"
	"sayso/backend/analysis/command"
	"sayso/backend/analysis/program"
	"sayso/backend/analysis/word"
	"sayso/backend/analysis/workspace"
)

// Where refs point in the middle of a call. Nothing here starts git, since every commit and push passes through it.

const (
	branchPrefix = "refs/heads/"
	remotePrefix = "refs/remotes/"
	tagPrefix    = "refs/tags/"
)

// history is the repository whose refs a command works on, also in a worktree that the call has only just added.
func history(c *program.Call) *workspace.Repo {
	if dir, known := c.Disk().Resolve(word.Of(".")); known {
		if _, isAdded := c.Plan().Git().InAddedWorktree(dir); isAdded {
			return c.Workspace().Repo()
		}
	}
	return repository(c)
}

func refNamed(c *program.Call, name string) command.Ref {
	if repo := history(c); repo != nil {
		return command.Ref{Repository: repo.CommonDir, Name: name}
	}
	return command.Ref{Repository: worktree(c), Name: name}
}

// headRef names the ref that a commit would move.
func headRef(c *program.Call) string {
	if branch := Branch(c); branch != "" {
		return branchPrefix + branch
	}
	return detachedHead(c, worktree(c))
}

// detachedHead names the head of a worktree that is on no branch.
func detachedHead(c *program.Call, dir string) string {
	if repo := c.Workspace().RepoAt(dir); repo != nil && repo.Worktree == dir {
		return repo.HeadName()
	}
	return dir + "/HEAD"
}

func tipAt(c *program.Call, ref string) command.Tip {
	tip, _ := c.Plan().Git().Tip(refNamed(c, ref))
	return tip
}

func setTip(c *program.Call, ref string, tip command.Tip) {
	if action.Known(ref) {
		c.Plan().NoteGit(c.Plan().Git().WithTip(refNamed(c, ref), tip))
	}
}

// tipOf reads a revision such as "HEAD~2" as git will, after what the call has done so far.
func tipOf(c *program.Call, revision string) command.Tip {
	name, suffix := revision, ""
	if at := strings.IndexAny(revision, "~^"); at >= 0 {
		name, suffix = revision[:at], revision[at:]
	}
	switch {
	case name == "HEAD" || name == "@":
		return stepBack(tipAt(c, headRef(c)), suffix)
	case word.Fits(name, "@{u}|@{upstream}|@{push}"):
		return command.Tip{Base: Branch(c) + revision}
	case name == "-" || name == "FETCH_HEAD" || c.Plan().Git() != nil && (name == "ORIG_HEAD" || strings.Contains(name, "@{")):
		return command.UnknownTip()
	}
	for _, prefix := range []string{"", tagPrefix, branchPrefix, remotePrefix} {
		if tip, changed := c.Plan().Git().Tip(refNamed(c, prefix+name)); changed {
			return stepBack(tip, suffix)
		}
	}
	return command.Tip{Base: revision}
}

// stepBack follows a suffix such as "~2" or "^^", first through the commits that the call has made.
func stepBack(tip command.Tip, suffix string) command.Tip {
	if suffix == "" {
		return tip
	}
	steps := len(suffix)
	if count, err := strconv.Atoi(strings.TrimPrefix(suffix, "~")); err == nil && count >= 0 {
		steps = count
	} else if strings.Trim(suffix, "~^") != "" {
		steps = -1
	}
	switch {
	case len(tip.New)+len(tip.Merged) == 0:
		return command.Tip{Base: tip.Base + suffix}
	case steps < 0 || tip.Doubtful || len(tip.Merged) > 0:
		return command.UnknownTip()
	case steps <= len(tip.New):
		return command.Tip{Base: tip.Base, New: tip.New[:len(tip.New)-steps]}
	default:
		return command.Tip{Base: tip.Base + "~" + strconv.Itoa(steps-len(tip.New))}
	}
}

// addCommit follows a command that puts one commit on the current branch.
func addCommit(c *program.Call) {
	head := headRef(c)
	tip := tipAt(c, head)
	if c.Has("amend") {
		tip = stepBack(tip, "~1")
	}
	tip.New = append(slices.Clip(tip.New), head+" "+strconv.Itoa(len(tip.New)))
	setTip(c, head, tip)
}

func commit(c *program.Call) {
	if c.Has("dry-run", "short", "porcelain") {
		return
	}
	addCommit(c)
	takesAll := c.Has("all") || c.Plan().Git().Work(worktree(c)).State == command.Staged
	if takesAll && len(c.Operands) == 0 && !c.Has("patch", "interactive", "only", "pathspec-from-file") {
		putAway(c, command.Committed)
	}
}

func revert(c *program.Call) {
	if !c.Has("no-commit", "abort", "quit") {
		addCommit(c)
	}
}

func merge(c *program.Call) {
	head := headRef(c)
	tip := tipAt(c, head)
	for _, operand := range c.Operands {
		if other := tipOf(c, operand.Text()); other.IsKnown() && !other.Doubtful {
			tip.Merged, tip.New = slices.Concat(tip.Merged, other.Merged, []string{other.Base}), slices.Concat(tip.New, other.New)
			setTip(c, head, tip)
		}
	}
}

// noteStaging follows a "git add" that takes every change.
func noteStaging(c *program.Call) {
	dir, _ := c.Disk().Resolve(word.Of("."))
	takesAll := len(c.Operands) == 0 && c.Has("all", "update") ||
		len(c.Operands) == 1 && (c.Operand(0).Is(wholeWorktree) || c.Operand(0).Is(".") && dir == worktree(c))
	if work := c.Plan().Git().Work(worktree(c)); takesAll && !work.IsClean() && !c.Has("dry-run", "patch", "intent-to-add", "pathspec-from-file") {
		if work.State != command.Unstashed {
			work.State = command.Staged
		}
		c.Plan().NoteGit(c.Plan().Git().WithWork(worktree(c), work))
	}
}

// noteUnstaging follows a command that takes changes out of the index, so that a commit leaves them behind.
func noteUnstaging(c *program.Call) {
	if work := c.Plan().Git().Work(worktree(c)); work.State == command.Staged {
		work.State = command.AsFound
		c.Plan().NoteGit(c.Plan().Git().WithWork(worktree(c), work))
	}
}

// putAway notes that no change to a tracked file is left. Those in submodules would be.
func putAway(c *program.Call, state command.WorkState) {
	if !c.Disk().Exists(word.Of(worktree(c) + "/.gitmodules")) {
		c.Plan().NoteGit(c.Plan().Git().WithWork(worktree(c), command.Work{State: state}))
	}
}

func stash(c *program.Call) {
	work := c.Plan().Git().Work(worktree(c))
	switch verb := c.Operand(0); {
	case verb.Fits("pop|apply|branch"):
		// The call's own stash brings back what was found. Any other holds more.
		if isOwn := work.State == command.Stashed && len(c.Operands) == 1; isOwn || verb.Is("apply") {
			work.State = max(work.State, command.AsFound)
		} else {
			work.State = command.Unstashed
		}
		c.Plan().NoteGit(c.Plan().Git().WithWork(worktree(c), work))
	case c.Has("patch", "keep-index", "staged", "pathspec-from-file"):
	case verb.IsEmpty(), verb.Is("save"), verb.Is("push") && len(c.Operands) == 1:
		putAway(c, command.Stashed)
	}
}

// noteFetch notes the remote-tracking branches that a fetch updates, since a lease then no longer protects them.
func noteFetch(c *program.Call) {
	names := []string{"*"}
	if len(c.Operands) > 1 && !c.Has("all", "multiple") && word.Join(c.Operands, " ").IsKnown() {
		names = nil
		for _, refspec := range word.Texts(c.OperandsFrom(1)) {
			source, _, _ := strings.Cut(strings.TrimPrefix(refspec, "+"), ":")
			names = append(names, c.Operand(0).Text()+"/"+strings.TrimPrefix(source, branchPrefix))
		}
	}
	for _, name := range names {
		c.Plan().NoteGit(c.Plan().Git().WithFetched(refNamed(c, remotePrefix+name)))
	}
}

// pulled stands among the fetched refs for a pull that named no branch, and so fetched all.
const pulled = "FETCH_HEAD"

func pull(c *program.Call) {
	if len(c.Operands) < 2 {
		c.Plan().NoteGit(c.Plan().Git().WithFetched(refNamed(c, pulled)))
	}
}
