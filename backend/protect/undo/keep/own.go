package keep

import (
	"slices"

	"sayso/backend/action"
	"sayso/backend/protect/undo/snapshot"
)

// WroteAll reports whether the session itself made every uncommitted change in some files, which are absolute.
// A change counts only if a call named the file, and the agent said when that call had run. Where keepsIndex is
// set, what is staged does not count as a change.
func (k *Keeper) WroteAll(files []string, keepsIndex bool) bool {
	if len(files) == 0 || k.Call.Session == "" {
		return false
	}
	tree := k.Store.Tree(k.Workspace.WorktreeOf(files[0]))
	repo := tree.Repository()
	if repo == nil || slices.ContainsFunc(files, func(file string) bool { return !tree.Names(file) }) {
		return false
	}
	result, err := tree.Scan(snapshot.Final)
	steps, logErr := tree.Steps()
	if err != nil || logErr != nil {
		return false
	}
	paths := make([]string, len(files))
	for i, file := range files {
		paths[i], _ = action.Below(tree.Root, file)
	}
	committed, staged := repo.Committed("HEAD", paths), map[string]string{}
	for _, item := range result.Git.Items {
		if item.Kind == snapshot.Staged {
			staged[string(item.Name)] = item.Object
		}
	}
	for i, path := range paths {
		base := committed[path].Object
		if keepsIndex && staged[path] != "" {
			base = staged[path]
		}
		own := k.ownVersions(steps, snapshot.Name(path), snapshot.Name(files[i]), base)
		if committed == nil || len(own) == 0 || staged[path] != "" && staged[path] != base && !slices.Contains(own, staged[path]) {
			return false
		}
	}
	return true
}

// ownVersions follows a file back to its base, which is "" for a new file, and returns the blobs on the way.
// It returns none if someone else had a hand in them.
func (k *Keeper) ownVersions(steps []snapshot.Step, path, absolute snapshot.Name, base string) (blobs []string) {
	ended := map[string]bool{}
	for i := range slices.Backward(steps) {
		step := &steps[i]
		ended[step.ID] = ended[step.ID] || step.Ended != 0
		for _, change := range slices.Backward(step.Changes) {
			if change.Path != path {
				continue
			}
			if !ended[step.ID] || step.Agent != k.Call.Agent || step.Session != k.Call.Session || !slices.Contains(step.Paths, absolute) {
				return nil
			}
			if blobs = append(blobs, change.After.Blob); change.Before.Blob == base && change.Before.IsKept() {
				return blobs
			}
		}
	}
	return nil
}
