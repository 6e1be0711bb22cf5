package snapshot

import (
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
)

// GitKind is a kind of work that lies in git's own data.
type GitKind string

// The kinds of GitItem.
const (
	// Staged is named by its path. Its Detail is its mode, which is all zeros for a staged removal.
	Staged GitKind = "staged"
	// Branch is named as the person names it. A detached head is the branch "HEAD".
	Branch GitKind = "branch"
	// Stash is named by its commit. Its Detail is its message.
	Stash GitKind = "stash"
)

// GitItem is something that git forgets without a trace once it is dropped.
type GitItem struct {
	Kind GitKind `json:"kind"`
	Name Name    `json:"name"`
	// Object is empty in a step's record of an item that was not there before.
	Object string `json:"object,omitempty"`
	Detail string `json:"detail,omitempty"`
}

// Key is the same for the versions of one item.
func (item GitItem) Key() string { return string(item.Kind) + " " + string(item.Name) }

// GitState is what a scan reads of the person's repository. It writes nothing there.
type GitState struct {
	// Head is the commit that is checked out.
	Head, Branch string
	Items        []GitItem
	// Objects are the folders that hold the content of files that are InGit.
	Objects []string
	// watched are the files of which one changes whenever the items do, and stamp sums up their stamps.
	watched []string
	stamp   uint64
}

func stampOf(files []string) (stamp uint64) {
	for _, file := range files {
		stamp = mix(stamp, Describe(file).Stamp)
	}
	return stamp
}

func (r *Repository) watchList() []string {
	watched := []string{r.GitDir + "/HEAD", r.GitDir + "/index", r.GitDir + "/reftable", r.CommonDir + "/packed-refs", r.CommonDir + "/logs/refs/stash"}
	if r.CommonDir != r.GitDir {
		watched = append(watched, r.CommonDir+"/reftable")
	}
	// Git moves a branch by renaming a file into its folder.
	_ = filepath.WalkDir(r.CommonDir+"/refs/heads", func(dir string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() {
			watched = append(watched, filepath.ToSlash(dir))
		}
		return nil
	})
	return watched
}

// emptyTree is what a repository with no commit has checked out.
const emptyTree = "4b825dc642cb6eb9a060e54bf8d69288fbee4904"

// readState asks git, unless none of its files has changed since the old state.
func (r *Repository) readState(old GitState) (GitState, error) {
	if len(old.watched) > 0 && old.stamp == stampOf(old.watched) {
		return old, nil
	}
	state := GitState{Objects: old.Objects, watched: r.watchList()}
	state.stamp = stampOf(state.watched)
	// Git fails here if the repository has no commit yet.
	refs, err := r.Run(nil, "show-ref", "--head", "--heads")
	if errors.Is(err, ErrSlow) {
		old.watched, old.stamp = state.watched, state.stamp
		return old, err
	}
	state.Branch = r.Branch()
	for line := range strings.Lines(refs) {
		commit, ref, _ := strings.Cut(strings.TrimSpace(line), " ")
		if ref == "HEAD" {
			state.Head = commit
		}
		if ref != "HEAD" || state.Branch == "" {
			state.Items = append(state.Items, GitItem{Kind: Branch, Name: Name(strings.TrimPrefix(ref, "refs/heads/")), Object: commit})
		}
	}
	staged, err := r.staged(state.Head)
	if err != nil {
		staged = slices.DeleteFunc(slices.Clone(old.Items), func(item GitItem) bool { return item.Kind != Staged })
	}
	state.Items = slices.Concat(state.Items, staged, r.Stashes())
	return state, err
}

func (r *Repository) staged(head string) ([]GitItem, error) {
	if head == "" {
		head = emptyTree
	}
	listing, err := r.Run(nil, "diff-index", "--cached", "--raw", "-z", "--no-renames", "--no-abbrev", "--ita-invisible-in-index", "--ignore-submodules=all", head, "--")
	var items []GitItem
	for entry := range slices.Chunk(strings.Split(listing, "\x00"), 2) {
		// The fields are the old mode, the new mode, the old object, the new object and a letter, which is U for a conflict.
		if fields := strings.Fields(entry[0]); len(entry) == 2 && len(fields) == 5 && fields[4] != "U" {
			items = append(items, GitItem{Kind: Staged, Name: Name(entry[1]), Object: fields[3], Detail: fields[1]})
		}
	}
	return items, err
}

// Stashes lists the stashes, the oldest first.
func (r *Repository) Stashes() (items []GitItem) {
	if !exists(r.CommonDir+"/logs/refs/stash") && !exists(r.CommonDir+"/reftable") {
		return nil
	}
	listing, _ := r.Run(nil, "log", "--walk-reflogs", "--format=%H %gs", "refs/stash", "--")
	for line := range strings.Lines(listing) {
		commit, message, _ := strings.Cut(strings.TrimSpace(line), " ")
		items = append(items, GitItem{Kind: Stash, Name: Name(commit), Object: commit, Detail: message})
	}
	slices.Reverse(items)
	return items
}

// IsRemoval reports whether a staged item removes its path.
func (item GitItem) IsRemoval() bool {
	return item.Object != "" && strings.Trim(item.Object, "0") == ""
}

// changedItems returns the items as they were, where they have changed. It leaves out a branch whose commits a ref still has.
func (r *Repository) changedItems(old, now GitState) (changed []GitItem) {
	current := map[string]GitItem{}
	for _, item := range now.Items {
		current[item.Key()] = item
	}
	for _, item := range old.Items {
		same := current[item.Key()] == item
		delete(current, item.Key())
		if !same && (item.Kind != Branch || !r.Reaches(item.Object)) {
			changed = append(changed, item)
		}
	}
	for _, item := range now.Items {
		if _, isNew := current[item.Key()]; isNew && item.Kind != Branch {
			changed = append(changed, GitItem{Kind: item.Kind, Name: item.Name})
		}
	}
	return changed
}

// Reaches reports whether a ref or the head leads to a commit.
func (r *Repository) Reaches(commit string) bool {
	only, err := r.Run(nil, "rev-list", "--max-count=1", commit, "--not", "--all", "--")
	return err == nil && only == ""
}
