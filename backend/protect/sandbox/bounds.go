package sandbox

import (
	"os"
	"path"
	"slices"
	"strings"

	"sayso/backend/action"
	"sayso/backend/analysis/workspace"
	"sayso/backend/policy"
)

// Bounds are what a confined command may do with files. It may read all that is not hidden.
type Bounds struct {
	// Writable lists files and folders, which need not exist.
	Writable []string
	// Hidden lists what may be neither read nor connected to.
	Hidden []string
	// Home keeps its guards even where it lies in a writable folder.
	Home string
	// TempDir, where it is set, takes the place of a temp folder that holds home.
	TempDir string
}

// devices are those that ordinary programs write to. No disk is among them.
var devices = [...]string{
	"/dev/null", "/dev/zero", "/dev/full", "/dev/random", "/dev/urandom", "/dev/tty", "/dev/ptmx", "/dev/pts", "/dev/mqueue",
	"/dev/kvm", "/dev/dri", "/dev/kfd", "/dev/dxg", "/dev/nvidiactl", "/dev/nvidia-uvm", "/dev/nvidia0", "/dev/nvidia1", "/dev/dtracehelper",
}

// cacheLocks are the files and folders beside the caches that their programs cannot work without.
var cacheLocks = [...]string{
	".cargo/.package-cache", ".cargo/.package-cache-mutate", ".cargo/.global-cache",
	".gradle/native", ".gradle/.tmp", ".gradle/notifications", ".gradle/workers", ".m2/wrapper",
}

// firstCaches are made beforehand for a project with that file, since a confined command cannot create a folder in home.
var firstCaches = [...]struct{ manifest, cache string }{
	{".", ".cache"}, {"go.mod", "go/pkg"}, {"package.json", ".npm"}, {"Cargo.toml", ".cargo/registry"}, {"Cargo.toml", ".cargo/git"}, {"pom.xml", ".m2/repository"},
}

// BoundsOf returns the bounds of an agent's commands. Private lists those of Sayso's files that they may not read.
func BoundsOf(w *workspace.Workspace, p *policy.Policy, private []string) Bounds {
	b := Bounds{Home: w.Home(), Writable: slices.Concat(w.Roots(), w.Caches())}
	if gitDir := w.GitDir(); gitDir != "" {
		b.Writable = append(b.Writable, gitDir)
	}
	for _, lock := range cacheLocks {
		b.Writable = append(b.Writable, b.Home+"/"+lock)
	}
	absent := absentFrom(b.Home)
	for i, file := range b.Writable {
		if below, inHome := action.Below(b.Home, file); !inHome || !absent(below) {
			b.Writable[i] = w.Resolve(file)
		}
	}
	b.Writable = append(b.Writable, devices[:]...)
	// Files such as ~/.npmrc stay readable, since their programs do not start without them.
	for _, below := range slices.DeleteFunc(p.UnreadableInHome(), absent) {
		if secret := w.Resolve(path.Join(b.Home, below)); w.IsDir(secret) {
			b.Hidden = append(b.Hidden, secret)
		}
	}
	for _, file := range private {
		b.Hidden = append(b.Hidden, w.Resolve(file))
	}
	if temps := w.TempDirs(); slices.ContainsFunc(temps, func(dir string) bool { return action.Within(dir, b.Home) }) {
		b.TempDir = temps[max(0, slices.IndexFunc(temps, func(dir string) bool { return !action.Within(dir, b.Home) && w.IsDir(dir) }))]
	}
	return b
}

// absentFrom tells by one listing of a folder which paths below it cannot be there.
// Most known secrets and caches are not, and a look for each would delay every command.
func absentFrom(dir string) func(below string) bool {
	entries, err := os.ReadDir(dir)
	return func(below string) bool {
		first, _, _ := strings.Cut(below, "/")
		return err == nil && strings.Trim(first, ".") != "" &&
			!slices.ContainsFunc(entries, func(entry os.DirEntry) bool { return strings.EqualFold(entry.Name(), first) })
	}
}

// TempHoldsHome reports whether home lies in the agent's temp folder. Landlock
// then cannot let a command create a file directly in that folder.
func TempHoldsHome(w *workspace.Workspace) bool { return action.Within(w.TempDirs()[0], w.Home()) }

// CreateCaches makes the caches that the project's first build would have made.
func CreateCaches(w *workspace.Workspace) {
	dir, _ := os.Getwd()
	for _, first := range firstCaches {
		cache := w.Home() + "/" + first.cache
		if (w.Exists(path.Join(w.Worktree(), first.manifest)) || w.Exists(path.Join(dir, first.manifest))) && !w.Exists(cache) {
			_ = os.MkdirAll(cache, 0o755)
		}
	}
}
