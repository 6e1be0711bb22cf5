package undo

import (
	"path"
	"slices"
	"strings"

	"sayso/backend/action"
)

// addDiscarded adds what git would drop as it puts committed content back.
func (c *collector) addDiscarded() {
	files, err := c.workspace.LostChanges(c.action)
	c.fail(err)
	c.addAll(files)
	if c.stages {
		c.addUntracked(false)
	}
	for _, revision := range revisionsOf(c.action) {
		c.addUntrackedIn(revision)
	}
}

func (c *collector) addUntracked(withIgnored bool) {
	repo := c.workspace.RepoOf(c.action.Path)
	if repo == nil {
		return
	}
	command := []string{"ls-files", "-z", "--others"}
	if !withIgnored {
		command = append(command, "--exclude-standard")
	}
	names, err := list(repo, c.action.Path, command...)
	c.fail(err)
	for _, name := range names {
		switch file := path.Join(repo.Worktree, name); {
		case c.inBuildFolder(file):
		case strings.HasSuffix(name, "/"): // a repository of its own
			c.walk(file)
		default:
			c.add(file)
		}
	}
}

// addUntrackedIn adds the untracked files whose names a revision has, since git writes over them without a word.
func (c *collector) addUntrackedIn(revision string) {
	repo := c.workspace.RepoOf(c.action.Path)
	if repo == nil {
		return
	}
	// A word that is no revision lists nothing.
	names, _ := list(repo, c.action.Path, "ls-tree", "-z", "-r", "--name-only", revision)
	for _, name := range names {
		if file := path.Join(repo.Worktree, name); !c.index.tracks(file) {
			c.add(file)
		}
	}
}

// revisionsOf returns the words that may name the commit from which a discard takes its content.
func revisionsOf(discard *action.Action) []string {
	if discard.KeepsIndex || !runs(discard.Owner, "git") {
		return nil
	}
	argv := discard.Owner.Argv
	verb := slices.IndexFunc(argv, func(word string) bool {
		return word == "checkout" || word == "switch" || word == "restore" || word == "reset"
	})
	if verb < 0 {
		return nil
	}
	// The revision comes before the paths, or after the name of a new branch.
	const most = 2
	var revisions []string
	for _, word := range argv[verb+1:] {
		if word == "--" || len(revisions) == most {
			break
		}
		if word = strings.TrimPrefix(word, "--source="); word != "HEAD" && !strings.HasPrefix(word, "-") && action.Known(word) {
			revisions = append(revisions, word)
		}
	}
	return revisions
}
