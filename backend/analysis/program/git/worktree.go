package git

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"sayso/backend/action"
	"sayso/backend/analysis/command"
	"sayso/backend/analysis/program"
	"sayso/backend/analysis/word"
)

func addWorktree(c *program.Call) {
	folder, start := c.Operand(0), c.Operand(1).Text()
	c.Touch(folder, program.Naming())
	c.Plan().NoteFolder(folder)
	tip := tipOf(c, cmp.Or(start, "HEAD"))
	if c.Has("B") {
		moveRef(c, branchPrefix+c.Value("B").Text(), tip)
	} else if c.Has("b") {
		setTip(c, branchPrefix+c.Value("b").Text(), tip)
	}
	dir, known := c.Disk().Resolve(folder)
	if !known {
		return
	}
	if c.Workspace().WorktreeOf(worktree(c)) != "" {
		c.Plan().NoteGit(c.Plan().Git().WithWorktree(dir))
	}
	branch := cmp.Or(c.Value("b", "B").Text(), start, path.Base(dir))
	if c.Has("detach") {
		branch = ""
		setTip(c, detachedHead(c, dir), tip)
	}
	c.Plan().NoteGit(c.Plan().Git().WithBranch(dir, branch))
}

// removeWorktree notes the files that no commit has. Without --force git refuses unless it ignores them all.
func removeWorktree(c *program.Call) {
	dir, repo := worktreeNamed(c, c.Operand(0)), history(c)
	if !action.Known(dir) || isOutOfSight(c) {
		if c.Has("force") {
			discardUnseen(c)
		}
		return
	}
	if repo == nil || dir == repo.Main() {
		return
	}
	branch, isPlanned := c.Plan().Git().Branch(dir)
	exists := slices.Contains(repo.Worktrees(), dir)
	if exists && !isPlanned {
		branch = c.Workspace().RepoAt(dir).Branch()
	}
	if branch == "" && (exists || isPlanned) {
		moveRef(c, detachedHead(c, dir), command.Tip{})
	}
	if c.Has("force") {
		discardPlanned(c, dir)
	}
	if !exists {
		return
	}
	untracked := &action.Tree{SkipsTracked: true}
	if c.Has("force") {
		untracked.Exclude = c.Workspace().RepoAt(dir).CopiesOfMain()
	}
	removeUntracked(c, word.Of(dir), untracked)
	if c.Has("force") && !c.Plan().Git().Work(dir).IsClean() {
		discard := program.Removing(action.Discard, &action.Tree{})
		discard.Provenance = action.Incidental
		c.Touch(word.Of(dir), discard)
	}
}

// worktreeNamed returns the folder that git takes a name for. The last parts of a worktree's path will do.
func worktreeNamed(c *program.Call, name word.Word) string {
	if repo := history(c); repo != nil {
		named := slices.DeleteFunc(slices.Clone(repo.Worktrees()), func(dir string) bool { return !strings.HasSuffix(dir, "/"+name.Text()) })
		if len(named) == 1 {
			return named[0]
		}
	}
	dir, _ := c.Disk().Resolve(name)
	return dir
}
