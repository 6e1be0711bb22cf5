package snapshot

import (
	"errors"
	"maps"
	"os"
	"path"
	"slices"
	"time"

	"sayso/backend/internal/dirwatch"
)

// maxFollowed is the number of changed entries from which a scan is no slower than following them.
const maxFollowed = 10_000

// Follower keeps up with a large worktree by the system's word on what has changed, which takes a millisecond where a
// scan takes a second. Like a hook, it leaves copies and an event for the next scan to take in.
type Follower struct {
	*Tree
	watches *dirwatch.Set
	// last is the last scan's state, with only the files that it has no copy of.
	last State
}

// Sync sees to it that the store has all that was written up to now. It scans where it cannot follow.
// After an error the follower is of no further use.
func (f *Follower) Sync() (tidyDue bool, err error) {
	if f.watches != nil {
		if tidyDue, err = f.follow(); err == nil {
			return tidyDue, nil
		}
		f.Close()
	}
	if f.watches, err = dirwatch.New(); err != nil {
		return false, err
	}
	// The scan watches each folder before it lists it, so no change falls between the two.
	watching := *f.Tree
	watching.entering = func(dir string) { f.watches.Add(dir) }
	result, err := watching.Scan(Full)
	if err != nil {
		return false, err
	}
	if !result.IsLarge() {
		return result.TidyDue, errors.New("hooks check so small a worktree themselves")
	}
	f.last = *result.State
	f.last.Files = slices.Clone(slices.DeleteFunc(result.Files, File.IsKept))
	return result.TidyDue, f.watches.Err()
}

// Close ends the watches.
func (f *Follower) Close() {
	if f.watches != nil {
		_ = f.watches.Close()
	}
}

func (f *Follower) follow() (tidyDue bool, err error) {
	event := Event{Kind: scanned, Time: time.Now().UnixNano()}
	changed, err := f.watches.Changed()
	if err != nil {
		return false, err
	}
	if f.watches.Add(f.Root) || f.coverChanged(changed) || f.gitChanged() {
		return false, dirwatch.ErrLostTrack
	}
	files, err := f.describe(changed, &event)
	if err != nil {
		return false, err
	}
	if event.Spool, err = f.copySteady(files); err != nil {
		return false, err
	}
	tidyDue, err = f.Append(&event)
	return tidyDue || event.Spool != "" && f.SpoolsAreMany(), err
}

// coverChanged reports whether a folder that scans leave out has gone, or is no longer a tool's.
func (f *Follower) coverChanged(changed map[string]bool) bool {
	return len(changed) > 0 && slices.ContainsFunc(f.last.Rebuilt, func(dir string) bool {
		dir = f.Root + "/" + dir
		return changed[dir] && !exists(dir) || !IsRebuilt(dir)
	})
}

// gitChanged reports whether the index, a branch or a stash has changed. Even "git status" may write git's files anew.
func (f *Follower) gitChanged() bool {
	old := f.last.Git
	if len(old.watched) > 0 && old.stamp == stampOf(old.watched) {
		return false
	}
	repo := f.Repository()
	if repo == nil {
		return len(old.watched) > 0
	}
	now, err := repo.readState(old)
	f.last.Git = now
	return err != nil || now.Head != old.Head || now.Branch != old.Branch || !slices.Equal(now.Items, old.Items)
}

// describe looks at the changed paths and at all in the folders that are new, which it names in the event.
// Its paths are absolute.
func (f *Follower) describe(changed map[string]bool, event *Event) ([]File, error) {
	found, isFolder := map[string]File{}, map[string]bool{f.Root: true}
	var entries []File
	for name := range changed {
		if withinAny(f.last.Crowded, f.relative(name)) {
			continue
		}
		if there, err := f.isStillFolder(path.Dir(name), isFolder); err != nil {
			return nil, err
		} else if file := Describe(name); there && file.Exists {
			entries = append(entries, file)
		} else {
			found[name] = File{Path: name}
		}
	}
	w := walker{root: f.Root, vendored: f.last.Vendored}
	w.enters = func(dir string) bool {
		isNew := f.watches.Add(dir)
		if isNew && changed[dir] {
			event.Paths = append(event.Paths, Name(dir))
		}
		return isNew
	}
	w.budget.Store(maxFollowed - int64(len(changed)))
	all := &branch{name: "."}
	if w.take(entries, all); w.budget.Load() < 0 || f.watches.Err() != nil {
		return nil, dirwatch.ErrLostTrack
	}
	f.last.Rebuilt = slices.Compact(slices.Sorted(slices.Values(slices.Concat(f.last.Rebuilt, all.rebuilt))))
	unkept, room := f.last.ByPath(), f.FileLimit()
	for _, file := range slices.Concat(all.files...) {
		if file.Size > f.FileLimit() && unkept[file.Path] != nil {
			continue
		}
		if room -= file.Size; room < 0 {
			return nil, dirwatch.ErrLostTrack
		}
		file.Path = f.Absolute(file.Path)
		found[file.Path] = file
	}
	return slices.Collect(maps.Values(found)), nil
}

// isStillFolder reports whether no symlink or file has taken the place of a folder or of one above it.
// It fails for a folder that scans no longer look into.
func (f *Follower) isStillFolder(dir string, known map[string]bool) (bool, error) {
	if answer, asked := known[dir]; asked {
		return answer, nil
	}
	above, err := f.isStillFolder(path.Dir(dir), known)
	if err != nil {
		return false, err
	}
	known[dir] = above && Describe(dir).IsFolder()
	if known[dir] && (IsRebuilt(dir) && !withinAny(f.last.Vendored, f.relative(dir)) || isLinkedWorktree(dir)) {
		return false, dirwatch.ErrLostTrack
	}
	return known[dir], nil
}

// copySteady spools the files that stay as they are meanwhile. The others have a new event for the next time.
func (f *Follower) copySteady(files []File) (spool string, err error) {
	for len(files) > 0 {
		if spool, _, err = f.Spool(&Copies{Seen: files}); err != nil {
			return "", err
		}
		count := len(files)
		if files = slices.DeleteFunc(files, func(file File) bool { return file.HasContent() && file.hasMovedOn() }); len(files) == count {
			return spool, nil
		}
		_ = os.Remove(f.spoolFile(spool))
	}
	return "", nil
}
