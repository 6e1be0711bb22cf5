package git

import (
	"cmp"
	"path"

	"sayso/backend/action"
	"sayso/backend/analysis/program"
	"sayso/backend/analysis/word"
	"sayso/backend/analysis/workspace"
)

// repository is the one that a command works on. It is nil where that is not known.
func repository(c *program.Call) *workspace.Repo {
	dir, known := c.Disk().Resolve(word.Of("."))
	if !known || !c.Workspace().IsDir(dir) {
		return nil
	}
	return c.Workspace().RepoAt(dir)
}

// worktree names the place whose branch a switch changes, also where the call has only just made it.
func worktree(c *program.Call) string {
	if repo := repository(c); repo != nil {
		return repo.Worktree
	}
	dir, _ := c.Disk().Resolve(word.Of("."))
	return dir
}

// Branch is the branch that is checked out by now. It is "" for a detached head.
func Branch(c *program.Call) string {
	if branch, switched := c.Plan().Git().Branch(worktree(c)); switched {
		return branch
	}
	if repo := repository(c); repo != nil {
		return repo.Branch()
	}
	return action.Hole
}

// inScratchRepo reports whether git works on a repository in temp, whose work nobody would miss.
func inScratchRepo(c *program.Call) bool { return c.Disk().Place(word.Of(".")).Has(action.InTemp) }

// revParse answers the questions that scripts ask about the repository.
func revParse(c *program.Call) {
	question := word.Join(c.Argv[word.Index(c.Argv, "rev-parse")+1:], " ").Text()
	switch repo := repository(c); {
	case question == "--abbrev-ref HEAD":
		c.Stdout().Answer(word.Of(cmp.Or(Branch(c), "HEAD")))
	case repo == nil:
	case question == "--show-toplevel":
		c.Stdout().Answer(word.Of(repo.Worktree))
	case question == "--git-dir", question == "--absolute-git-dir":
		c.Stdout().Answer(word.Of(repo.GitDir))
	case question == "--git-common-dir":
		c.Stdout().Answer(word.Of(repo.CommonDir))
	}
}

func forEach(c *program.Call) {
	c.Unmark(action.NeedsNetwork)
	c.Scripts().Run("each submodule", word.Join(c.Operands, " "))
}

func runTool(c *program.Call) { c.Spawn(c.OwnedChild(nil), c.Value("extcmd")) }

func initialize(c *program.Call) {
	if dir := c.Operand(0); !dir.IsEmpty() {
		planRepository(c, dir)
	}
}

func clone(c *program.Call) {
	dir := c.Operand(1).Or(c.Operand(0).Map(path.Base).TrimSuffix(".git"))
	c.Touch(dir, program.Naming())
	planRepository(c, dir)
}

// planRepository notes a repository that the call makes, whose branch is not known.
func planRepository(c *program.Call, folder word.Word) {
	if dir, known := c.Disk().Resolve(folder); known && !c.Disk().Exists(folder) {
		c.Plan().NoteGit(c.Plan().Git().WithBranch(dir, action.Hole))
	}
	c.Plan().NoteFolder(folder)
}

// isInNewCheckout reports whether git works in a repository or a worktree that the call has made.
func isInNewCheckout(c *program.Call) bool {
	dir, known := c.Disk().Resolve(word.Of("."))
	for ; known && !c.Workspace().Exists(dir) && dir != path.Dir(dir); dir = path.Dir(dir) {
		if branch, isPlanned := c.Plan().Git().Branch(dir); isPlanned && branch == action.Hole {
			return true
		}
		if _, isAdded := c.Plan().Git().InAddedWorktree(dir); isAdded {
			return true
		}
	}
	return false
}
