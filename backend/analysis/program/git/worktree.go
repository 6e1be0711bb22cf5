package git

import (
	"slices"
	"strings"

	"sayso/backend/action"
	"sayso/backend/analysis/program"
	"sayso/backend/analysis/word"
)

// removeWorktree notes the files that no commit has. Without --force git refuses unless it ignores them all.
func removeWorktree(c *program.Call) {
	folder, repo := c.Operand(0), repository(c)
	if repo == nil {
		return
	}
	// Git also takes the last parts of a worktree's path.
	if i := slices.IndexFunc(repo.Worktrees(), func(dir string) bool { return strings.HasSuffix(dir, "/"+folder.Text()) }); i >= 0 {
		folder = word.Of(repo.Worktrees()[i])
	}
	if dir, known := c.Resolve(folder); !known || dir == repo.Main() || !slices.Contains(repo.Worktrees(), dir) {
		return
	}
	c.Touch(folder, program.Access{Kind: action.Write, Change: action.Edit, Tree: &action.Tree{SkipsTracked: true}, Provenance: action.Incidental})
	if c.Has("force") {
		discard := program.Removing(action.Discard, &action.Tree{})
		discard.Provenance = action.Incidental
		c.Touch(folder, discard)
	}
}
