package undo

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"sayso/backend/action"
	"sayso/backend/workspace"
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
	case a.Change == action.Discard:
		files, err := c.workspace.LostChanges(a)
		c.fail(err)
		c.addAll(files)
		if c.stages {
			c.addUntracked(a.Path)
		}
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

// inBuildFolder looks no higher than the worktree, which may itself lie in a folder called build.
func (c *collector) inBuildFolder(file string) bool {
	top := c.workspace.WorktreeOf(c.action.Path)
	if top == "" {
		top = path.Dir(c.action.Path)
	}
	for ; file != top && action.Within(top, file); file = path.Dir(file) {
		if c.isBuildFolder(file) {
			return true
		}
	}
	return false
}

// isBuildFolder goes by the name, unless the folder holds tracked files or is a repository.
func (c *collector) isBuildFolder(dir string) bool {
	return workspace.IsBuildFolder(path.Base(dir)) && !strings.Contains(dir, "/.git/") &&
		c.workspace.IsDir(dir) && !c.index.tracksBelow(dir) && !c.workspace.Exists(dir+"/.git") && !c.mayBeSource(dir)
}

// These names are also given to source, as in src/commands/build.
var everydayNames = [...]string{"build", "out", "target", "obj", "coverage"}

// manifests lie beside a project's build folder.
var manifests = [...]string{".git", "package.json", "Cargo.toml", "pyproject.toml", "setup.py", "pom.xml", "build.gradle", "build.gradle.kts", "CMakeLists.txt", "Makefile"}

// mayBeSource reports whether only an everyday name speaks for a build folder.
func (c *collector) mayBeSource(dir string) bool {
	besideIt := func(name string) bool { return c.workspace.Exists(path.Join(path.Dir(dir), name)) }
	if !slices.Contains(everydayNames[:], path.Base(dir)) || path.Dir(dir) == c.workspace.Worktree() || slices.ContainsFunc(manifests[:], besideIt) {
		return false
	}
	repo := c.workspace.RepoOf(dir)
	return repo == nil || !repo.Ignores(dir+"/")
}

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

func (c *collector) addUntracked(root string) {
	repo := c.workspace.RepoOf(root)
	if repo == nil {
		return
	}
	names, err := listFiles(repo, root, "--others", "--exclude-standard")
	c.fail(err)
	for _, name := range names {
		if file := path.Join(repo.Worktree, name); !c.inBuildFolder(file) {
			c.add(file)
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
