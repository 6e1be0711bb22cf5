package program

import (
	"cmp"
	"path"
	"strings"

	"sayso/backend/action"
	"sayso/backend/analysis/shell"
	"sayso/backend/analysis/workspace"
)

// repo is the repository that a git command works on. It is nil where that is not known.
func (c *call) repo() *workspace.Repo {
	dir, known := c.resolve(".")
	if !known || !c.workspace.IsDir(dir) {
		return nil
	}
	return c.workspace.RepoAt(dir)
}

// worktree names the place whose branch a switch changes, also where the call has only just made it.
func (c *call) worktree() string {
	if repo := c.repo(); repo != nil {
		return repo.Worktree
	}
	dir, _ := c.resolve(".")
	return dir
}

// branch is the branch that is checked out by now. It is "" for a detached head.
func (c *call) branch() string {
	if branch, switched := c.state.Branch(c.worktree()); switched {
		return branch
	}
	if repo := c.repo(); repo != nil {
		return repo.Branch()
	}
	return action.Hole
}

// inScratchRepo reports whether git works on a repository in temp, whose work nobody would miss.
func (c *call) inScratchRepo() bool {
	dir, known := c.resolve(".")
	return known && c.workspace.Place(dir).Has(action.InTemp)
}

func gitRevParse(c *call) {
	switch repo := c.repo(); strings.Join(c.Argv[len(c.Argv)-len(c.operands)-len(c.subFlags()):], " ") {
	case "--show-toplevel":
		if repo != nil {
			c.prints(repo.Worktree)
		}
	case "--git-dir", "--absolute-git-dir":
		if repo != nil {
			c.prints(repo.GitDir)
		}
	case "--git-common-dir":
		if repo != nil {
			c.prints(repo.CommonDir)
		}
	case "--abbrev-ref HEAD":
		c.prints(cmp.Or(c.branch(), "HEAD"))
	}
}

// subFlags returns the flags that follow the subcommand.
func (c *call) subFlags() []flag {
	for i, f := range c.flags {
		if f.level > 0 {
			return c.flags[i:]
		}
	}
	return nil
}

func gitForEach(c *call) {
	c.isNot(installs)
	c.script("each submodule", strings.Join(c.operands, " "))
}

func gitInit(c *call) {
	if dir := c.operand(0); dir != "" {
		c.plan(shell.MadeFolder, dir, "")
	}
}

func gitClone(c *call) {
	dir := cmp.Or(c.operand(1), strings.TrimSuffix(path.Base(c.operand(0)), ".git"))
	c.touch(dir, touch{kind: action.Write, change: action.Edit, classes: namesOnly})
	c.plan(shell.MadeFolder, dir, "")
}

func gitAddWorktree(c *call) {
	c.touch(c.operand(0), touch{kind: action.Write, change: action.Edit, classes: namesOnly})
	c.plan(shell.MadeFolder, c.operand(0), "")
	if c.has("B") {
		c.movesBranch(c.value("B"), cmp.Or(c.operand(1), "HEAD"))
	}
	if dir, known := c.resolve(c.operand(0)); known {
		if c.workspace.WorktreeOf(c.worktree()) != "" {
			c.state = c.state.Plan(shell.WroteFile, plannedWorktree, dir)
		}
		c.state = c.state.Plan(shell.SwitchedBranch, dir, cmp.Or(c.value("b", "B"), c.operand(1), path.Base(dir)))
	}
}

// plannedWorktree is the name under which the last worktree that the call adds is planned.
const plannedWorktree = "/dev/git-worktree"

// asInWorktree gives a file in a worktree that the call has only just added a place in the repository.
func (c *call) asInWorktree(file string) string {
	if dir, added := c.sh.Content(c.state, plannedWorktree); added {
		if below, within := action.Below(dir, file); within {
			return path.Join(c.workspace.Worktree(), action.Show(action.Hole), below)
		}
	}
	return file
}
