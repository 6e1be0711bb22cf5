package snapshot

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"sayso/backend/action"
	"sayso/backend/internal/fsys"
)

// AsidePrefix starts the name under which a restore writes a file before it renames it.
const AsidePrefix = ".sayso-restore-"

// IsRebuilt reports whether a tool owns a folder and makes its content again. A name that people also choose, such as
// build, dist, out or venv, is no proof: the tool must have left its mark.
func IsRebuilt(dir string) bool {
	parent, name := path.Split(dir)
	switch name {
	case "node_modules", "bower_components", "__pycache__", ".pnpm-store", ".turbo", ".parcel-cache", ".next", ".nuxt",
		".svelte-kit", ".angular", ".vite", ".dart_tool", ".zig-cache", ".tox", ".nox", ".mypy_cache", ".pytest_cache", ".ruff_cache":
		return true
	case "lib", "lib64", "Lib", "bin", "Scripts", "include", "Include", "share":
		return exists(parent + "pyvenv.cfg")
	case "CMakeFiles":
		return exists(dir + "/cmake.check_cache")
	case "Pods":
		return exists(dir + "/Manifest.lock")
	case ".gradle":
		return exists(dir + "/buildOutputCleanup")
	case "providers":
		return path.Base(parent) == ".terraform"
	default:
		// Some tools tag a whole virtual environment, in which people also leave files of their own.
		return exists(dir+"/CACHEDIR.TAG") && !exists(dir+"/pyvenv.cfg")
	}
}

// isLinkedWorktree reports whether a folder is a worktree of its own, as agents make them inside the main one.
func isLinkedWorktree(dir string) bool {
	if !Describe(dir + "/.git").HasContent() {
		return false
	}
	link, _ := fsys.ReadFile(dir+"/.git", 4<<10)
	return path.Base(path.Dir(strings.TrimSpace(string(link)))) == "worktrees"
}

// Covers reports whether scans reach an absolute path.
func (t *Tree) Covers(file string) bool {
	return file != t.Root+"/.git" && t.CoversFolder(path.Dir(file))
}

// CoversFolder reports whether scans look into a folder.
func (t *Tree) CoversFolder(dir string) bool {
	if !action.Within(t.Root, dir) || action.Within(t.Root+"/.git", dir) {
		return false
	}
	for ; len(dir) > len(t.Root); dir = path.Dir(dir) {
		if IsRebuilt(dir) || isLinkedWorktree(dir) {
			return false
		}
	}
	return true
}

// Absolute returns the path of a file that a state or a change names.
func (t *Tree) Absolute(relative string) string { return path.Join(t.Root, relative) }

func (t *Tree) relative(file string) string {
	if below, _ := action.Below(t.Root, file); below != "" {
		return below
	}
	return "."
}

func withinAny(folders []string, file string) bool {
	return slices.ContainsFunc(folders, func(folder string) bool { return action.Within(folder, file) })
}

// LeftOut is a file or folder of which scans keep no copy.
type LeftOut struct {
	Path string `json:"path"`
	// Files and Bytes are zero for a folder with too many files to count.
	Files int   `json:"files"`
	Bytes int64 `json:"bytes"`
}

// LeftOut lists what a state has no copy of, the largest first. Many files are summed up by their top folder.
func (s *State) LeftOut() []LeftOut {
	const named = 3
	byTop := map[string][]LeftOut{}
	for _, file := range s.Files {
		if !file.IsKept() {
			top, _, _ := strings.Cut(file.Path, "/")
			byTop[top] = append(byTop[top], LeftOut{file.Path, 1, file.Size})
		}
	}
	var list []LeftOut
	for top, files := range byTop {
		if len(files) > named {
			sum := LeftOut{Path: top + "/", Files: len(files)}
			for _, file := range files {
				sum.Bytes += file.Bytes
			}
			files = []LeftOut{sum}
		}
		list = append(list, files...)
	}
	slices.SortFunc(list, func(a, b LeftOut) int { return cmp.Or(cmp.Compare(b.Bytes, a.Bytes), cmp.Compare(a.Path, b.Path)) })
	for _, folder := range s.Crowded {
		list = append(list, LeftOut{Path: folder + "/"})
	}
	return list
}
