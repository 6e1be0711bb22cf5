package program

import (
	"slices"
	"strings"

	"sayso/backend/action"
)

// The git commands that read files, or that can lose work.

// pathspecs calls each with the file or folder that a pathspec reaches, and the tree that narrows it.
func (c *call) pathspecs(specs []string, base action.Tree, each func(name string, tree *action.Tree)) {
	specs = slices.DeleteFunc(slices.Clone(specs), func(spec string) bool {
		for _, magic := range []string{":!", ":^", ":(exclude)"} {
			if excluded, found := strings.CutPrefix(spec, magic); found {
				base.Exclude = append(base.Exclude, excluded)
				return true
			}
		}
		return false
	})
	for _, spec := range orHere(specs) {
		tree := base
		switch fromTop, isFromTop := strings.CutPrefix(spec, ":/"); {
		case isFromTop:
			spec = c.worktree() + "/" + fromTop
		case strings.HasPrefix(spec, ":"):
			spec, tree.Partial = c.worktree(), true
		case strings.ContainsAny(spec, "*?[") && !c.exists(spec):
			spec, tree.Include = ".", []string{findGlob("-path", spec)}
		}
		each(spec, &tree)
	}
}

func gitAdd(c *call) {
	specs := c.operands
	if c.has("dry-run", "update") || len(specs) == 0 && !c.has("all") {
		return
	}
	if len(specs) == 0 {
		specs = []string{":/"}
	}
	// What git takes in is soon pushed, so adding a secret copies it out.
	base := action.Tree{SkipsIgnored: !c.has("force"), SkipsTracked: true, ExcludeFlag: "the pathspec ':!%s', or add it to .gitignore"}
	c.pathspecs(specs, base, func(name string, tree *action.Tree) {
		if _, known := c.resolve(name); known || c.has("force") {
			c.touch(name, touch{kind: action.Read, tree: tree, keepsLink: true, classes: incidental})
		}
	})
}

// gitShow reads the files that diff, log and show are given by name.
func gitShow(c *call) {
	if c.has("name-only") {
		gitListFiles(c)
	}
	if isAmong(c.leaf().name(), "log diff-tree") && !c.has("patch", "L") || c.has("name-only", "name-status", "stat", "quiet") && !c.has("patch") {
		return
	}
	for _, operand := range c.operands {
		_, inCommit, hasCommit := strings.Cut(operand, ":")
		switch {
		case c.has("no-index"):
			c.touch(operand, reading(&action.Tree{}))
		case hasCommit && inCommit != "" && action.Known(inCommit):
			c.touch(c.worktree()+"/"+inCommit, touch{kind: action.Read, keepsLink: true, classes: incidental})
		case c.exists(operand):
			// Outside its repository git diff compares any two files.
			t := touch{kind: action.Read, keepsLink: true, classes: incidental}
			if file, _ := c.resolve(operand); c.workspace.WorktreeOf(file) == "" {
				t.classes = 0
			}
			c.touch(operand, t)
		}
	}
}

func gitListFiles(c *call) {
	tree := action.Tree{SkipsIgnored: !c.has("others", "o", "ignored", "i") || c.has("exclude-standard") && !c.has("ignored", "i"), Partial: true}
	for _, spec := range c.operands {
		if strings.HasPrefix(spec, "*") {
			tree.Include = append(tree.Include, spec)
		}
	}
	c.printsListing([]string{"."}, &tree)
}

func gitGrep(c *call) {
	patterns, specs := c.patternsAndFiles()
	base := action.Tree{
		SkipsIgnored: !c.has("no-index", "no-exclude-standard"), ExcludeFlag: "the pathspec ':!%s'",
		Prints: c.printedLines(patterns, !c.has("extended-regexp", "perl-regexp")),
	}
	specs = slices.DeleteFunc(slices.Clone(specs), func(spec string) bool { return !c.exists(spec) && !strings.ContainsAny(spec, ":*") })
	c.pathspecs(specs, base, func(name string, tree *action.Tree) {
		t := reading(tree)
		if !c.has("no-index") {
			t.classes = incidental
		}
		c.touch(name, t)
	})
	if c.has("files-with-matches") {
		c.printsListing([]string{"."}, &action.Tree{SkipsIgnored: true, Partial: true})
	}
}

// discards adds the loss of uncommitted changes in what the pathspecs reach.
func (c *call) discards(specs []string, classes marks) {
	if c.has("pathspec-from-file") {
		specs = []string{":(from a file)"}
	}
	if len(specs) == 0 || c.has("ours", "theirs") {
		return
	}
	c.pathspecs(specs, action.Tree{}, func(name string, tree *action.Tree) {
		t := removing(action.Discard, tree)
		t.classes = classes
		c.touch(name, t)
	})
}

func gitCheckout(c *call) {
	revisions, specs := c.operands, []string(nil)
	switch {
	case c.dashes >= 0:
		revisions, specs = c.operands[:c.dashes], c.operands[c.dashes:]
	case c.has("b", "B", "orphan") || len(c.operands) == 0:
	case c.isPathspec(c.operands[0]):
		revisions, specs = nil, c.operands
	default:
		revisions, specs = c.operands[:1], c.operands[1:]
	}
	if c.has("force") {
		c.is(harm * marks(action.ForceCheckout))
	}
	if c.has("patch") {
		specs = orHere(specs)
	}
	switch {
	case len(specs) == 0 && !c.has("pathspec-from-file"):
		gitSwitch(c)
	case len(revisions) == 0:
		c.discards(specs, keepsIndex)
	default:
		c.discards(specs, 0)
	}
}

// isPathspec tells a file from a branch, which git prefers where both have the name.
func (c *call) isPathspec(word string) bool {
	if _, _, listed := c.sh.Listed(word); listed || strings.HasPrefix(word, ":") || strings.Contains(word, "*") {
		return true
	}
	repo := c.repo()
	return c.exists(word) && (repo == nil || repo.Commit(word) == "")
}

func gitRestore(c *call) {
	switch {
	case c.has("staged") && !c.has("worktree"):
	case c.has("staged", "source"):
		c.discards(c.operands, 0)
	default:
		c.discards(c.operands, keepsIndex)
	}
}

func gitReset(c *call) {
	switch {
	case c.has("hard"):
		c.is(harm * marks(action.ResetHard))
		c.discards([]string{":/"}, incidental)
	case !c.has("soft", "mixed", "keep", "merge") && c.dashes != 0 && c.operand(0) == action.Hole:
		c.mayBe(harm * marks(action.ResetHard))
	}
}

func gitClean(c *call) {
	c.pathspecs(c.operands, action.Tree{SkipsTracked: true, SkipsIgnored: !c.has("x", "X")}, func(name string, tree *action.Tree) {
		// A delete would count the tracked files too, which stay.
		c.touch(name, touch{kind: action.Write, change: action.Edit, tree: tree, keepsLink: true, classes: incidental})
	})
}

func gitRemove(c *call) {
	if c.has("cached", "dry-run") {
		return
	}
	c.pathspecs(c.operands, action.Tree{SkipsIgnored: true}, func(name string, tree *action.Tree) {
		// Without --force git itself refuses to lose changes.
		if c.has("force") {
			c.touch(name, removing(action.Discard, tree))
		} else {
			c.touch(name, touch{kind: action.Write, change: action.Edit, keepsLink: true, classes: namesOnly})
		}
	})
}

// gitApply knows "git diff | git apply -R" for a way to discard changes.
func gitApply(c *call) {
	c.readsNamedFiles()
	if diff := c.previousCommand(); c.has("reverse") && !c.has("cached") && len(c.operands) == 0 && c.Stdin.File == "" && diff.leaf().name() == "diff" {
		if specs := orHere(diff.operands); c.isPathspec(specs[0]) {
			c.discards(specs, keepsIndex)
		}
	}
}
