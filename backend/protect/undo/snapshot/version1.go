package snapshot

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"time"
)

// Version1 is a snapshot in the first format: a folder with a summary, a list of entries, and a numbered file for each.
type Version1 struct {
	ID, Dir string
	bytes   int64
}

// Version1 removes the snapshots in the first format that have expired, and returns the others.
func (s *Store) Version1() (found []Version1) {
	for _, name := range ReadNames(s.path(), maxFolder) {
		old := Version1{Dir: s.path(name)}
		var nanos int64
		if _, err := fmt.Sscanf(name, "%d-%d-%s", &nanos, &old.bytes, &old.ID); err != nil {
			continue
		}
		if time.Since(time.Unix(0, nanos)) < Life {
			found = append(found, old)
		} else {
			_ = os.RemoveAll(old.Dir) // What stays is tried again next time.
		}
	}
	return found
}

// evictVersion1 removes the largest until they have freed some bytes, and returns how many are still to be freed.
func (s *Store) evictVersion1(excess int64) int64 {
	snapshots := s.Version1()
	for i := range snapshots {
		snapshots[i].bytes = diskUse(snapshots[i].Dir)
	}
	slices.SortFunc(snapshots, func(a, b Version1) int { return cmp.Compare(b.bytes, a.bytes) })
	for _, old := range snapshots {
		if excess > 0 && old.bytes > tinyCopy && os.RemoveAll(old.Dir) == nil {
			excess -= old.bytes
		}
	}
	return excess
}
