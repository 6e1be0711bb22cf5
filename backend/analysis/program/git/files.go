package git

import (
	"slices"

	"sayso/backend/action"
	"sayso/backend/analysis/command"
	"sayso/backend/analysis/program"
	"sayso/backend/analysis/program/files"
	"sayso/backend/analysis/word"
)

// The commands that read files, and those that remove them by name.

// wholeWorktree is the pathspec of everything, wherever git runs.
const wholeWorktree = ":/"

// eachPathspec calls each with the file or folder that a pathspec reaches, and the tree that narrows it.
func eachPathspec(c *program.Call, specs []word.Word, base action.Tree, each func(name word.Word, tree *action.Tree)) {
	specs = slices.DeleteFunc(slices.Clone(specs), func(spec word.Word) bool {
		for _, magic := range []string{":!", ":^", ":(exclude)"} {
			if excluded, found := spec.CutPrefix(magic); found {
				base.Exclude = append(base.Exclude, excluded.Text())
				return true
			}
		}
		return false
	})
	for _, spec := range program.OrHere(specs) {
		tree := base
		switch fromTop, isFromTop := spec.CutPrefix(wholeWorktree); {
		case isFromTop:
			spec = word.Concat(word.Of(worktree(c)+"/"), fromTop)
		case spec.HasPrefix(":"):
			spec, tree.Partial = word.Of(worktree(c)), true
		case spec.ContainsAny("*?[") && !c.Disk().Exists(spec):
			spec, tree.Include = word.Of("."), []string{files.PathGlob(spec.Text())}
		}
		each(spec, &tree)
	}
}

// isPathspec tells a file from a branch, which git prefers where both have the name.
func isPathspec(c *program.Call, arg word.Word) bool {
	if arg.IsListed() || arg.HasPrefix(":") || arg.Contains("*") {
		return true
	}
	repo := repository(c)
	return c.Disk().Exists(arg) && (repo == nil || repo.Commit(arg.Text()) == "")
}

// takingIn is how git reads a file of its own repository: it needs no allow, and a symlink stands for itself.
func takingIn(tree *action.Tree) program.Access {
	return program.Access{Kind: action.Read, Tree: tree, KeepsLink: true, Provenance: action.Incidental}
}

func add(c *program.Call) {
	specs := c.Operands
	noteStaging(c)
	if c.Has("dry-run", "update") || len(specs) == 0 && !c.Has("all") {
		return
	}
	if len(specs) == 0 {
		specs = word.List(wholeWorktree)
	}
	// What git takes in is soon pushed, so adding a secret copies it out.
	base := action.Tree{SkipsIgnored: !c.Has("force"), SkipsTracked: true, ExcludeFlag: "the pathspec ':!%s', or add it to .gitignore"}
	eachPathspec(c, specs, base, func(name word.Word, tree *action.Tree) {
		if _, known := c.Disk().Resolve(name); known || c.Has("force") {
			c.Touch(name, takingIn(tree))
		}
	})
}

func diff(c *program.Call) {
	show(c)
	if !c.Has("name-only") {
		c.Stdout().Pipe(command.UncommittedChanges, program.OrHere(c.Operands)...)
	}
}

// showIfPatch follows a command that shows no content unless it is asked to.
func showIfPatch(c *program.Call) {
	if c.Has("patch", "L", "name-only") {
		show(c)
	}
}

// show reads the files that a command is given by name.
func show(c *program.Call) {
	if c.Has("name-only") {
		listFiles(c)
	}
	if c.Has("name-only", "name-status", "stat", "quiet") && !c.Has("patch") {
		return
	}
	for _, operand := range c.Operands {
		_, inCommit, _ := operand.Cut(":")
		switch {
		case c.Has("no-index"):
			c.Touch(operand, program.Reading(&action.Tree{}))
		case !inCommit.IsEmpty() && inCommit.IsKnown():
			c.Touch(word.Of(worktree(c)+"/"+inCommit.Text()), takingIn(nil))
		case c.Disk().Exists(operand):
			access := takingIn(nil)
			if file, _ := c.Disk().Resolve(operand); c.Workspace().WorktreeOf(file) == "" {
				access.Provenance = 0 // outside its repository git diff compares any two files
			}
			c.Touch(operand, access)
		}
	}
}

func listFiles(c *program.Call) {
	listsIgnored := c.Has("ignored", "i") || c.Has("others", "o") && !c.Has("exclude-standard")
	tree := action.Tree{SkipsIgnored: !listsIgnored, Partial: true}
	for _, spec := range c.Operands {
		if spec.HasPrefix("*") {
			tree.Include = append(tree.Include, spec.Text())
		}
	}
	c.Stdout().PrintListing(word.List("."), &tree)
}

func grep(c *program.Call) {
	patterns, specs := files.SearchTerms(c)
	base := action.Tree{
		SkipsIgnored: !c.Has("no-index", "no-exclude-standard"), ExcludeFlag: "the pathspec ':!%s'",
		Prints: files.PrintedLines(c, patterns, !c.Has("extended-regexp", "perl-regexp")),
	}
	isRevision := func(spec word.Word) bool { return !c.Disk().Exists(spec) && !spec.ContainsAny(":*") }
	eachPathspec(c, slices.DeleteFunc(slices.Clone(specs), isRevision), base, func(name word.Word, tree *action.Tree) {
		access := program.Reading(tree)
		if !c.Has("no-index") {
			access.Provenance = action.Incidental
		}
		c.Touch(name, access)
	})
	if c.Has("files-with-matches") {
		c.Stdout().PrintListing(word.List("."), &action.Tree{SkipsIgnored: true, Partial: true})
	}
}

func remove(c *program.Call) {
	noteUnstaging(c)
	if c.Has("cached", "dry-run") {
		return
	}
	eachPathspec(c, c.Operands, action.Tree{SkipsIgnored: true}, func(name word.Word, tree *action.Tree) {
		// Without --force git itself refuses to lose changes.
		access := program.Naming()
		access.KeepsLink = true
		if c.Has("force") {
			access = program.Removing(action.Discard, tree)
		}
		c.Touch(name, access)
	})
}

// apply knows "git diff | git apply -R" for a way to discard changes.
func apply(c *program.Call) {
	c.ReadNamedFiles()
	if !c.Has("reverse") || c.Has("cached") || len(c.Operands) > 0 || !c.Stdin.Holds(command.UncommittedChanges) {
		return
	}
	if specs := c.Stdin.Source.Paths; isPathspec(c, specs[0]) {
		discard(c, specs, program.Access{KeepsIndex: true})
	}
}
