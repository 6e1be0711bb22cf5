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
	// tinyCopy is the size up to which a copy outlasts even that of the last call.
	tinyCopy = 64 << 10
)

// compact removes the blobs that are not wanted, and then the largest of the others until the store fits its cap.
// It reports whether the store is over the cap all the same.
func (s *Store) compact(wanted map[string]worth) (stillOver bool, err error) {
	packs := s.packs()
	contents, sizes := make([]map[string]int64, len(packs)), map[string]int64{}
	used, small := diskUse(s.path()), 0
	for i, p := range packs {
		if contents[i], err = s.blobsIn(p); err != nil {
			return false, err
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
	if used > s.Cap {
		used = s.evictVersion1(used)
		used = s.evict(wanted, sizes, used)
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
	// With no content left to give up, forgetting a worktree would gain nothing.
	return used > s.Cap && len(sizes) > 0, s.repack(old, slices.Collect(maps.Keys(staying)))
}

// evict takes blobs out of wanted and sizes, the largest first, and returns the space that is then used. It gives up
// no tiny copy while a large one is in use, which forgetting a worktree sets free.
func (s *Store) evict(wanted map[string]worth, sizes map[string]int64, used int64) int64 {
	rank := func(blob string) int {
		switch tiny := sizes[blob] <= tinyCopy; {
		case wanted[blob] == inUse && !tiny:
			return 2
		case wanted[blob] == inUse:
			return 4
		case tiny:
			return 3
		case wanted[blob] == inLastStep:
			return 1
		default:
			return 0
		}
	}
	blobs := slices.SortedFunc(maps.Keys(sizes), func(a, b string) int {
		return cmp.Or(cmp.Compare(rank(a), rank(b)), cmp.Compare(sizes[b], sizes[a]))
	})
	for _, blob := range blobs {
		if used <= s.Cap || wanted[blob] == inUse {
			break
		}
		used -= sizes[blob]
		delete(wanted, blob)
		delete(sizes, blob)
	}
	return used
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
