package git

import (
	"path"
	"slices"
	"strings"

	"sayso/backend/action"
	"sayso/backend/analysis/cmdline"
	"sayso/backend/analysis/program"
	"sayso/backend/analysis/word"
	"sayso/backend/analysis/workspace"
)

func clean(c *program.Call) {
	if isOutOfSight(c) || !word.Join(c.Operands, " ").IsKnown() {
		discardUnseen(c)
	}
	base := action.Tree{SkipsTracked: true, SkipsIgnored: !c.Has("x", "X")}
	excluded := word.Texts(c.Values("exclude"))
	// With -X a pattern adds to what goes, and one with "!" takes another back.
	if !c.Has("X") && !slices.ContainsFunc(excluded, func(pattern string) bool { return strings.HasPrefix(pattern, "!") }) {
		base.Exclude = excluded
	}
	eachPathspec(c, c.Operands, base, func(name word.Word, tree *action.Tree) {
		file, known := c.Disk().Resolve(name)
		if known && !c.Workspace().IsDir(file) {
			cleanFile(c, name, file, tree)
		} else {
			removeUntracked(c, name, tree)
		}
	})
}

// cleanFile follows the cleaning of one file, which stays if git tracks it.
func cleanFile(c *program.Call, name word.Word, file string, tree *action.Tree) {
	if untracked, err := c.Workspace().Untracked(&action.Action{Path: file, Tree: tree}); err != nil || len(untracked) > 0 {
		c.Touch(name, deletingUntracked())
	}
}

// maxNamedOutside is how many of the untracked files outside the project get an action of their own. One is enough to ask.
const maxNamedOutside = 100

// removeUntracked follows the removal of the files in a folder that git does not track.
func removeUntracked(c *program.Call, folder word.Word, tree *action.Tree) {
	// A delete would count the tracked files too, which stay.
	c.Touch(folder, program.Access{Kind: action.Write, Change: action.Edit, Tree: tree, KeepsLink: true, Provenance: action.Incidental})
	dir, known := c.Disk().Resolve(folder)
	isOutside, takesRepositories := c.Disk().Place(folder) == 0, isForcedTwice(c) || c.Entry().Name() == "remove" && c.Has("force")
	if !known || inScratchRepo(c) || !isOutside && !takesRepositories {
		return
	}
	files, err := c.Workspace().Untracked(&action.Action{Path: dir, Tree: tree})
	if err != nil {
		discardUnseen(c)
	}
	named := 0
	for _, file := range files {
		below, _ := action.Below(dir, file)
		switch {
		case slices.ContainsFunc(strings.Split(path.Dir(below), "/"), workspace.IsBuildFolder):
		case takesRepositories && c.Workspace().Exists(file+"/.git"):
			c.HarmBy(action.LosesCommits, "deletes the repository in "+file)
		case isOutside && named < maxNamedOutside:
			named++
			c.Touch(word.Of(file), deletingUntracked())
		}
	}
}

func deletingUntracked() program.Access {
	access := program.Removing(action.Delete, nil)
	access.Provenance = action.Incidental
	return access
}

// isForcedTwice reports whether git clean also removes the repositories that lie in the worktree.
func isForcedTwice(c *program.Call) bool {
	return len(slices.DeleteFunc(slices.Clone(c.Flags), func(f cmdline.Flag) bool { return f.Name != "force" && f.Name != "f" })) > 1
}
