package workspace

import (
	"path"
	"slices"
	"strings"

	"sayso/backend/action"
)

// Place says where a resolved path lies.
func (w *Workspace) Place(file string) action.Place {
	if file != w.placed {
		w.placed, w.placeOf = file, w.place(file)
	}
	return w.placeOf
}

func (w *Workspace) place(file string) action.Place {
	var place action.Place
	if w.within(w.GitDir(), file) {
		place |= action.InGitDir | action.InRepository
	}
	if w.within(w.root, file) {
		return place | action.InWorktree | action.InRepository
	}
	switch {
	case w.WorktreeOf(file) != "":
		place |= action.InRepository
	case place != 0:
	case w.inTemp(file):
		place |= action.InTemp
	case slices.ContainsFunc(w.agentDirs, func(dir string) bool { return w.within(w.Resolve(dir), file) }):
		place |= action.InAgentDir
	case w.inCache(file):
		place |= action.InCache
	}
	return place
}

var systemTemp = []string{"/tmp", "/var/tmp", "/dev/shm", "/private/tmp", "/private/var/tmp", "/var/folders", "/private/var/folders"}

func (w *Workspace) inTemp(file string) bool {
	if w.within(file, w.home) || w.within(file, w.root) {
		return false
	}
	return slices.ContainsFunc(w.TempDirs(), func(dir string) bool {
		return w.within(dir, file) && (!w.within(w.home, file) || w.within(w.home, dir))
	})
}

// TempDirs lists the folders for temporary files, the agent's own first.
func (w *Workspace) TempDirs() []string {
	if !w.System.IsAbs(w.tempDir) {
		return systemTemp
	}
	// A repository can set TMPDIR, so it must not turn the person's folders into scratch space.
	dir := w.Resolve(w.tempDir)
	looksTemporary := slices.ContainsFunc(strings.Split(strings.ToLower(dir), "/"), func(name string) bool {
		return slices.Contains([]string{"tmp", ".tmp", "temp", "tmpdir", "scratch", "folders", "run"}, name)
	})
	inHome := w.within(w.home, dir) && !slices.Contains([]string{"tmp", ".tmp", "temp"}, strings.ToLower(path.Base(dir)))
	if !looksTemporary || inHome || w.within(dir, w.home) || w.within(dir, w.root) {
		return systemTemp
	}
	return append([]string{dir}, systemTemp...)
}

// Roots lists the folders in which the agent may work freely.
func (w *Workspace) Roots() []string {
	roots := slices.Concat([]string{w.root}, w.TempDirs(), w.agentDirs)
	return slices.DeleteFunc(roots, func(root string) bool { return root == "" })
}

var cachesInHome = []string{
	".cache", "Library/Caches", "Library/Developer/Xcode/DerivedData", "AppData/Local/go-build", "AppData/Local/npm-cache",
	"AppData/Local/Temp", "AppData/Local/pip/Cache", "AppData/Local/Yarn/Cache", "AppData/Local/pnpm/store", "AppData/Local/NuGet",
	".npm", ".pnpm-store", ".local/share/pnpm/store", "Library/pnpm/store", ".yarn/cache", ".yarn/berry/cache", ".bun/install/cache", ".node-gyp",
	"go/pkg", ".cargo/registry", ".cargo/git", ".gradle/caches", ".gradle/daemon", ".gradle/wrapper", ".m2/repository", ".ivy2/cache",
	".nuget/packages", ".pub-cache", ".composer/cache", ".ccache", ".cocoapods/repos", ".conda/pkgs", ".terraform.d/plugin-cache",
}

var systemCaches = []string{"/var/cache", "/var/lib/apt/lists"}

// Caches lists the folders outside the repository whose content a build makes again.
func (w *Workspace) Caches() []string {
	caches := slices.Clone(systemCaches)
	for _, cache := range cachesInHome {
		caches = append(caches, w.home+"/"+cache)
	}
	return caches
}

func (w *Workspace) inCache(file string) bool {
	caches := systemCaches
	if below, inHome := action.Below(w.home, file); inHome {
		caches, file = cachesInHome, below
	}
	return slices.ContainsFunc(caches, func(dir string) bool { return w.within(dir, file) })
}

// IsDependencyFolder reports whether a folder of this name holds installed packages or a tool's cache.
func IsDependencyFolder(name string) bool {
	switch name {
	case "node_modules", "bower_components", ".venv", "venv", "site-packages", "__pycache__", ".tox", ".nox",
		".mypy_cache", ".pytest_cache", ".ruff_cache", ".gradle", ".turbo", ".parcel-cache", ".pnpm-store", "Pods":
		return true
	default:
		return false
	}
}

// IsBuildFolder reports whether a folder of this name holds what a build makes again.
func IsBuildFolder(name string) bool {
	switch name {
	case "dist", "build", "out", "target", "_build", ".build", "obj", "coverage", "htmlcov", ".cache",
		".next", ".nuxt", ".svelte-kit", ".output", ".vite", ".angular", ".dart_tool", ".zig-cache", "zig-out", "DerivedData":
		return true
	default:
		return IsDependencyFolder(name)
	}
}
