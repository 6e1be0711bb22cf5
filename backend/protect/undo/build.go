package undo

import (
	"path"
	"slices"
	"strings"

	"sayso/backend/action"
	"sayso/backend/analysis/workspace"
)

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
