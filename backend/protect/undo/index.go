package undo

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"sayso/backend/action"
	"sayso/backend/analysis/workspace"
)

// index is what git knows about the threatened part of one worktree. A nil
// index tracks nothing, so where git fails, everything is kept.
type index struct {
	repo *workspace.Repo
	// tracked is sorted.
	tracked []string
	changed map[string]bool
}

// indexAround returns the index of the repository that holds root and outlives the call.
func (s *survey) indexAround(root string) *index {
	repo := s.workspace.RepoOf(root)
	known, asked := s.indexes[repo]
	if !asked && repo != nil && !slices.ContainsFunc(s.threats, func(a *action.Action) bool {
		return a.Change == action.Delete && a.Tree != nil && a.Tree.Whole() && action.Within(a.Path, repo.CommonDir)
	}) {
		known = readIndex(repo, s.commonFolder(repo))
	}
	s.indexes[repo] = known
	return known
}

// commonFolder holds all the threats in a worktree, so that git is asked once however many they are.
func (s *survey) commonFolder(repo *workspace.Repo) string {
	common := ""
	for _, a := range s.threats {
		if action.Within(repo.Worktree, a.Path) {
			for common = cmp.Or(common, a.Path); !action.Within(common, a.Path); {
				common = path.Dir(common)
			}
		}
	}
	return common
}

// list returns the entries that a git command with -z prints for a part of the worktree.
func list(repo *workspace.Repo, below string, command ...string) ([]string, error) {
	relative, _ := action.Below(repo.Worktree, below)
	listing, err := repo.Git(slices.Concat(command, []string{"--", ":(literal)" + cmp.Or(relative, ".")})...)
	return strings.FieldsFunc(listing, func(r rune) bool { return r == 0 }), err
}

func readIndex(repo *workspace.Repo, below string) *index {
	listing, err := list(repo, below, "ls-files", "-z", "-v")
	if err != nil || len(listing) == 0 {
		return nil
	}
	changes, err := repo.Changes(below)
	if err != nil {
		return nil
	}
	x := &index{repo: repo, changed: map[string]bool{}}
	for _, line := range listing {
		tag, name, _ := strings.Cut(line, " ")
		file := path.Join(repo.Worktree, name)
		x.tracked = append(x.tracked, file)
		// Git status says nothing of a file that is marked assume-unchanged or skip-worktree.
		if tag != "H" {
			x.changed[file] = true
		}
	}
	slices.Sort(x.tracked)
	for _, change := range changes {
		x.changed[change.Path] = true
	}
	return x
}

func (x *index) tracks(file string) bool {
	if x == nil {
		return false
	}
	_, found := slices.BinarySearch(x.tracked, file)
	return found
}

func (x *index) tracksBelow(dir string) bool {
	if x == nil {
		return false
	}
	i, _ := slices.BinarySearch(x.tracked, dir+"/")
	return i < len(x.tracked) && action.Within(dir, x.tracked[i])
}

// restores reports whether a commit holds the file as it is.
func (x *index) restores(file string) bool { return x.tracks(file) && !x.changed[file] }

func (x *index) commitOf(file string) string {
	if !x.tracks(file) {
		return ""
	}
	return x.repo.Commit("HEAD")
}
