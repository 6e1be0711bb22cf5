package keep

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"

	"sayso/backend/action"
	"sayso/backend/analysis/workspace"
	"sayso/backend/protect/undo/snapshot"
	"sayso/backend/text/display"
)

// Up to this much is copied without finding out whether the store or git has it already, which would take longer.
const (
	directFiles = 200
	directBytes = 1 << 20
)

// sort decides which files are copied, and to which worktree's record. It returns an action that needs its copies, if any does.
func (k *keeping) sort(losses []loss) (required *action.Action, err error) {
	if k.bounded {
		k.seeSurroundings()
	}
	if !slices.ContainsFunc(losses, loss.matters) {
		return nil, nil
	}
	if err := k.leaveOutSafe(losses); err != nil {
		return nil, err
	}
	room, spare := k.Store.CallLimit(), k.Store.FileLimit()
	if k.Undecided {
		room = min(room, snapshot.QuickBytes)
	}
	covered := map[string]*worktree{}
	for _, l := range losses {
		fits := room
		if l.minor {
			fits = min(room, spare)
		}
		if size := sizeOf(l.files); size > fits {
			l.files, l.err = smallest(l.files, fits), cmp.Or(l.err, k.tooLarge(size))
		}
		if l.minor {
			spare -= sizeOf(l.files)
		} else if err := k.tolerate(l.action, l.err); err != nil {
			return nil, err
		} else if len(l.files) > 0 && required == nil && !k.Accepted(l.action) {
			required = l.action
		}
		room -= sizeOf(l.files)
		for _, file := range l.files {
			k.assign(file, covered)
		}
	}
	return required, nil
}

func (k *keeping) tooLarge(size int64) error {
	if size <= k.Store.CallLimit() && k.Undecided {
		return fmt.Errorf("%s is too much to copy before this prompt, and an answer in Sayso's inbox would keep it", display.Bytes(size))
	}
	return overLimit(size, k.Store)
}

func overLimit(size int64, store *snapshot.Store) error {
	return fmt.Errorf("%s is more than the %s that undo.max_megabytes lets Sayso keep for one call", display.Bytes(size), display.Bytes(store.CallLimit()))
}

func smallest(files []snapshot.File, room int64) []snapshot.File {
	slices.SortStableFunc(files, func(a, b snapshot.File) int { return cmp.Compare(a.Size, b.Size) })
	for i := range files {
		if room -= files[i].Size; room < 0 {
			return files[:i]
		}
	}
	return files
}

// seeSurroundings notes the files that a file tool is about to create, since no scan may come before it does.
// It also notes their folders, whose times the tool will move, so that they do not pass for new.
func (k *keeping) seeSurroundings() {
	for _, name := range k.named {
		file, dir := string(name), path.Dir(string(name))
		tree := k.treeOf(file)
		if tree == nil || !tree.Covers(file) {
			continue
		}
		if !k.Workspace.Exists(file) {
			tree.copies.Seen = append(tree.copies.Seen, snapshot.File{Path: file})
		}
		if folder := snapshot.Describe(dir); len(dir) > len(tree.Root) && folder.IsFolder() {
			tree.copies.Seen = append(tree.copies.Seen, folder)
		}
	}
}

func (k *keeping) treeOf(file string) (found *worktree) {
	for _, tree := range k.trees {
		if slices.Contains(k.roots, tree.Root) && action.Within(tree.Root, file) && (found == nil || len(tree.Root) > len(found.Root)) {
			found = tree
		}
	}
	return found
}

// assign adds a file to the copies. Covered remembers for a folder the worktree whose scans reach it.
func (k *keeping) assign(file snapshot.File, covered map[string]*worktree) {
	dir := path.Dir(file.Path)
	tree, known := covered[dir]
	if !known {
		if tree = k.treeOf(dir); tree != nil && (!tree.CoversFolder(dir) || k.destroysGit(tree.Root+"/.git")) {
			tree = nil
		}
		covered[dir] = tree
	}
	if tree != nil && file.Path != tree.Root+"/.git" && file.Size <= tree.FileLimit() && !tree.unkept[file.Path] {
		tree.copies.Seen = append(tree.copies.Seen, file)
	} else {
		tree = cmp.Or(tree, k.trees[0])
		tree.copies.Kept = append(tree.copies.Kept, file)
	}
}

// destroysGit reports whether the call deletes a repository's data, so that its commits bring nothing back.
func (k *keeping) destroysGit(gitDir string) bool {
	return slices.ContainsFunc(k.targets, func(a *action.Action) bool {
		return a.Change == action.Delete && a.Tree != nil && a.Tree.Whole() && action.Within(a.Path, gitDir) && k.Workspace.IsDir(gitDir)
	})
}

// leaveOutSafe removes the files that a scan or a commit has as they are.
func (k *keeping) leaveOutSafe(losses []loss) error {
	if k.bounded && len(k.roots) > 0 {
		return nil
	}
	for _, tree := range k.trees[:len(k.roots)] {
		if err := k.leaveOutScanned(tree, losses); err != nil {
			return err
		}
	}
	var files []*snapshot.File
	var size int64
	for _, l := range losses {
		for i := range l.files {
			if file := &l.files[i]; file.HasContent() {
				files, size = append(files, file), size+file.Size
			}
		}
	}
	if len(files) <= directFiles && size <= directBytes || k.Undecided {
		return nil
	}
	snapshot.MarkCommitted(k.Workspace, files, func(repo *workspace.Repo) *snapshot.Repository {
		if k.destroysGit(repo.CommonDir) {
			return nil
		}
		return snapshot.NewRepository(repo)
	})
	for i := range losses {
		losses[i].files = slices.DeleteFunc(losses[i].files, func(file snapshot.File) bool { return file.InGit })
	}
	return nil
}

func (k *keeping) leaveOutScanned(tree *worktree, losses []loss) error {
	if k.destroysGit(tree.Root + "/.git") {
		return nil
	}
	count, size := k.leaveToScans(tree, losses)
	if tree.state == nil && (count > directFiles || size > directBytes) {
		if err := k.tolerate(nil, k.scan(tree)); err != nil {
			return err
		}
		if tree.state == nil {
			// An older state serves too, since each file is compared with it.
			tree.state, _ = tree.State()
		}
	}
	if tree.state == nil || count == 0 {
		return nil
	}
	scanned := tree.state.ByPath()
	tree.unkept = map[string]bool{}
	for i := range losses {
		losses[i].files = slices.DeleteFunc(losses[i].files, func(file snapshot.File) bool {
			relative, inside := action.Below(tree.Root, file.Path)
			known := scanned.Get(relative)
			if inside && !known.IsKept() {
				tree.unkept[file.Path] = true
			}
			return inside && known.Stamp == file.Stamp && known.IsKept()
		})
	}
	return nil
}

// leaveToScans clears the losses for which a worktree's scans are enough, and returns how much of the others lies there.
func (k *keeping) leaveToScans(tree *worktree, losses []loss) (count int, size int64) {
	for i := range losses {
		l := &losses[i]
		switch {
		case !action.Within(tree.Root, l.action.Path) && !action.Within(l.action.Path, tree.Root):
		case l.action.Change == action.Edit && l.minor && (tree.state != nil || sizeOf(l.files) > directBytes) && tree.Covers(l.action.Path):
			// Such a file is only edited, as a log or a database is.
			l.files = nil
		default:
			count, size = count+len(l.files), size+sizeOf(l.files)
			// Before a prompt the survey stops early.
			if _, uncounted := errors.AsType[tooMany](l.err); uncounted && k.Undecided && tree.CoversFolder(l.action.Path) {
				l.err = nil
			}
		}
	}
	return count, size
}

// Forecast says for a card what undo could not bring back if the call ran, or returns "". It copies nothing.
func Forecast(store *snapshot.Store, w *workspace.Workspace, actions []*action.Action) string {
	var size int64
	for _, l := range survey(w, threats(actions), cardEntries) {
		if l.minor {
			continue
		}
		_, uncounted := errors.AsType[tooMany](l.err)
		switch size += sizeOf(l.files); {
		case size > store.CallLimit():
			return "undo cannot bring all of it back: " + overLimit(size, store).Error()
		case uncounted:
			return "undo may not bring all of it back: it keeps up to " + display.Bytes(store.CallLimit()) + ", the smallest files first"
		case errors.Is(l.err, errUnknownFiles):
			return "undo can bring back only what lies in the worktree"
		}
	}
	return ""
}
