package undo

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"

	"sayso/backend/action"
	"sayso/backend/analysis/workspace"
)

// maxEntries bounds the time that one call spends on copies.
const maxEntries = 200_000

// survey finds the entries that a call's threats would destroy for good.
type survey struct {
	workspace *workspace.Workspace
	threats   []*action.Action
	indexes   map[*workspace.Repo]*index
	seen      map[string]bool
	// stages is set where the call adds files to git's index.
	stages bool
}

// loss is what one action would destroy.
type loss struct {
	entries []entry
	bytes   int64
	// err says why the entries are not all.
	err error
}

func (l *loss) fail(err error) {
	if l.err == nil {
		l.err = err
	}
}

func (s *survey) lossOf(a *action.Action) loss {
	if !action.Known(a.Path) {
		return loss{err: errors.New("its files are not known beforehand")}
	}
	if !s.workspace.Exists(a.Path) || s.workspace.Place(a.Path).Has(action.InCache) {
		return loss{}
	}
	c := collector{survey: s, action: a, index: s.indexAround(a.Path)}
	c.collect()
	return c.loss
}

// collector gathers one action's loss.
type collector struct {
	*survey
	loss
	action *action.Action
	index  *index
}

func (c *collector) collect() {
	a := c.action
	switch {
	case cleans(a):
		c.addUntracked(a.Tree == nil || !a.Tree.SkipsIgnored)
	case a.Change == action.Discard:
		c.addDiscarded()
	case c.inBuildFolder(a.Path):
	case !c.workspace.IsDir(a.Path):
		c.add(a.Path)
	case a.Tree == nil:
		// Only an empty folder goes without a recursive flag.
	case a.Tree.Whole() && !a.Tree.FollowsLinks:
		c.walk(a.Path)
	default:
		files, complete := c.workspace.AllFiles(a)
		if !complete {
			// Installed packages are what makes a tree this large, and they need no keeping.
			files, complete = c.workspace.Files(a, a.Path)
		}
		if !complete {
			c.fail(errTooMany())
		}
		c.addAll(slices.DeleteFunc(slices.Clone(files), c.inBuildFolder))
	}
}

func errTooMany() error { return fmt.Errorf("it has more than %d files", maxEntries) }

func (c *collector) walk(dir string) {
	if !c.add(dir) {
		return
	}
	children, err := os.ReadDir(dir)
	c.fail(err)
	for _, child := range children {
		switch file := path.Join(dir, child.Name()); {
		case !child.IsDir():
			c.add(file)
		case !c.isBuildFolder(file):
			c.walk(file)
		}
	}
}

func (c *collector) addAll(files []string) {
	for _, file := range files {
		c.add(file)
	}
}

// add notes an entry unless git can bring it back, and reports whether there is room for more.
func (c *collector) add(file string) bool {
	if len(c.seen) >= maxEntries {
		c.fail(errTooMany())
		return false
	}
	if c.seen[file] || c.index.restores(file) {
		return true
	}
	c.seen[file] = true
	found, err := describe(file)
	switch {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		c.fail(err)
	case found.Mode.Type()&^(fs.ModeDir|fs.ModeSymlink) == 0:
		found.Commit = c.index.commitOf(file)
		c.entries, c.bytes = append(c.entries, found), c.bytes+found.Size
	}
	return true
}

func describe(file string) (entry, error) {
	info, err := os.Lstat(file)
	if err != nil {
		return entry{}, err
	}
	found := entry{Path: rawText(file), Mode: info.Mode(), Modified: info.ModTime()}
	found.User, found.Group = owner(info)
	if info.Mode().IsRegular() {
		found.Size = info.Size()
	} else if info.Mode()&fs.ModeSymlink != 0 {
		target, err := os.Readlink(file)
		found.Link = rawText(target)
		return found, err
	}
	return found, nil
}
