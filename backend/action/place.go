package action

import "strings"

// Place says where a path lies. A path can be in several places at once.
type Place uint8

// The places. A path in none of them is outside.
const (
	InWorktree   Place = 1 << iota // the worktree in which the agent was started
	InRepository                   // any worktree of that repository
	InTemp
	InAgentDir
	InCache
	InGitDir // that repository's git data

	InRoots = InWorktree | InTemp | InAgentDir
)

// Has reports whether the path lies in any of other.
func (p Place) Has(other Place) bool { return p&other != 0 }

// Below returns the part of path that lies below folder, and whether path is
// folder or lies in it. Both are clean and slash-separated.
func Below(folder, path string) (string, bool) {
	rest, found := strings.CutPrefix(path, folder)
	switch {
	case !found || folder == "":
		return "", false
	case rest == "" || strings.HasSuffix(folder, "/"):
		return rest, true
	default:
		return rest[1:], rest[0] == '/'
	}
}

// Within reports whether path is folder or lies in it.
func Within(folder, path string) bool {
	_, within := Below(folder, path)
	return within
}
