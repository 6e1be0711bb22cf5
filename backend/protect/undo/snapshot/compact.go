package snapshot

import (
	"cmp"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
)

const (
	// Packs below smallPack are merged once there are more than manyPacks of them.
	smallPack = 16 << 20
	manyPacks = 8
	// tinyCopy is the size up to which a copy outlasts every larger one.
	tinyCopy = 64 << 10
)

// compact removes the blobs that are not wanted, and then the largest of the others until the store fits its cap.
func (s *Store) compact(wanted map[string]worth) (err error) {
	packs := s.packs()
	contents, sizes := make([]map[string]int64, len(packs)), map[string]int64{}
	used, small := diskUse(s.path()), 0
	for i, p := range packs {
		if contents[i], err = s.blobsIn(p); err != nil {
			return err
		}
		for blob, size := range contents[i] {
			if wanted[blob] == 0 || sizes[blob] != 0 {
				used -= size
			} else {
				sizes[blob] = size
			}
		}
		if p.size < smallPack {
			small++
		}
	}
	if excess := used - (s.Cap - s.spoolLimit()); excess > 0 {
		if err := s.evict(wanted, sizes, s.evictVersion1(excess)); err != nil {
			return err
		}
	}
	var old []pack
	staying := map[string]bool{}
	for i, p := range packs {
		blobs := slices.DeleteFunc(slices.Collect(maps.Keys(contents[i])), func(blob string) bool { return wanted[blob] == 0 })
		if len(blobs) < len(contents[i]) || small > manyPacks && p.size < smallPack {
			old = append(old, p)
			for _, blob := range blobs {
				staying[blob] = true
			}
		}
	}
	return s.repack(old, slices.Collect(maps.Keys(staying)))
}

// evict takes blobs out of wanted until they have freed some bytes. The largest of the least worth go first.
func (s *Store) evict(wanted map[string]worth, sizes map[string]int64, excess int64) error {
	rank := func(blob string) worth {
		if sizes[blob] <= tinyCopy {
			return inLastStep + wanted[blob]
		}
		return wanted[blob]
	}
	blobs := slices.SortedFunc(maps.Keys(sizes), func(a, b string) int {
		return cmp.Or(cmp.Compare(rank(a), rank(b)), cmp.Compare(sizes[b], sizes[a]))
	})
	evictedInUse := map[string]bool{}
	for i := 0; i < len(blobs) && excess > 0; i++ {
		if wanted[blobs[i]].isInWorktree() {
			evictedInUse[blobs[i]] = true
		}
		excess -= sizes[blobs[i]]
		delete(wanted, blobs[i])
	}
	if len(evictedInUse) == 0 {
		return nil
	}
	for _, t := range s.Trees() {
		if err := t.disown(evictedInUse); err != nil {
			return err
		}
	}
	return nil
}

// disown notes that files no longer have a copy, so that no call counts on one and the person is told.
func (t *Tree) disown(blobs map[string]bool) error {
	held, err := t.lock(longPatience)
	if err != nil {
		return err
	}
	defer held.Close()
	state, err := t.State()
	if err != nil {
		return err
	}
	for i := range state.Files {
		if file := &state.Files[i]; blobs[file.Blob] && !file.InGit {
			file.Blob = ""
		}
	}
	return t.writeState(state)
}

// diskUse is the space that a folder takes, but for spools. Those that are left are about to be imported or removed.
func diskUse(folder string) (used int64) {
	_ = filepath.WalkDir(folder, func(file string, entry fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(file) == draftSuffix {
			return nil //nolint:nilerr // What cannot be read, or has just gone, counts for nothing.
		}
		if info, err := os.Lstat(file); err == nil {
			used += DiskUse(info)
		}
		if entry.Name() == "spool" {
			return fs.SkipDir
		}
		return nil
	})
	return used
}
