package snapshot

import (
	"cmp"
	"slices"
	"time"
)

// takeEvents puts the new events on the timeline, with the changes that their hooks saw. They are read after the
// walk, so that no change is found before its call is.
func (s *scan) takeEvents() []Event {
	var events []Event
	events, s.now.read = s.readEvents(s.old.read)
	s.seenMeanwhile = map[string]bool{}
	for _, e := range events {
		copies := s.readSpool(e.Spool)
		see := func() {
			for _, file := range copies.Seen {
				file.Path = s.relative(file.Path)
				if !s.beforeWalk.isPast(e.at) {
					s.seenMeanwhile[file.Path] = true
				}
				s.see(file)
			}
		}
		if e.Ended == 0 {
			see()
		}
		step := s.timeline.add(e)
		if e.Ended != 0 {
			see()
		}
		for _, file := range copies.Kept {
			step.Kept = append(step.Kept, Change{Path: Name(file.Path), Before: file.Version})
		}
		if e.Spool != "" {
			s.spools = append(s.spools, e.Spool)
		}
	}
	s.preferHooks()
	return events
}

// preferHooks replaces what the walk found by what hooks have seen meanwhile.
func (s *scan) preferHooks() {
	s.now.Files = slices.DeleteFunc(s.now.Files, func(file File) bool { return s.seenMeanwhile[file.Path] })
	for path := range s.seenMeanwhile {
		if known := s.known[path]; known.Exists {
			s.now.Files = append(s.now.Files, *known)
		}
	}
}

// leaveOvertaken keeps the known version of the files that a call has written since the walk, whose content would
// pass for what the call found. It returns the other files. The next scan takes in the call's work.
func (s *scan) leaveOvertaken(changed []*File) []*File {
	if later, _ := s.readEvents(s.beforeWalk); len(later) == 0 && !s.timeline.hasRunningCall() {
		return changed
	}
	return slices.DeleteFunc(changed, func(file *File) bool {
		known := s.known[file.Path]
		if known == nil || !file.HasContent() || Describe(s.Absolute(file.Path)).Stamp == file.Stamp {
			return false
		}
		*file, s.differs = File{Path: file.Path, Version: known.Version}, true
		delete(s.known, file.Path)
		return true
	})
}

// see takes in a version that a hook or the scan has found.
func (s *scan) see(file File) {
	before, known := s.known.Get(file.Path), s.known[file.Path] != nil
	if before.Blob == file.Blob && before.InGit {
		file.InGit = true
	}
	// Of a part that no scan has looked at, nobody can say that it has changed.
	wasLookedAt := known || s.old.Scanned != 0 && !withinAny(s.old.Crowded, file.Path)
	if wasLookedAt && !before.Same(file.Version) && file.Path != "." {
		s.timeline.change(before.Version, file)
	}
	// Only a scan's own look proves that nothing was written since the copy.
	file.Stamp = 0
	s.known[file.Path], s.differs = &file, true
}

// compare copies the files that are not as they are known, and notes the changes.
func (s *scan) compare() error {
	var changed []*File
	for i := range s.now.Files {
		file := &s.now.Files[i]
		if known := s.known[file.Path]; known != nil && known.Stamp == file.Stamp && (known.IsKept() || s.Cap <= s.old.cap) {
			*file = *known
			delete(s.known, file.Path)
		} else {
			changed = append(changed, file)
		}
	}
	if err := s.keep(changed); err != nil {
		return err
	}
	changed = s.leaveOvertaken(changed)
	moved := s.blobsThatLeft(changed)
	for _, file := range changed {
		found := *file
		if moved[file.Blob] {
			found.changed = 0
		}
		s.see(found)
		file.InGit = s.known[file.Path].InGit
		delete(s.known, file.Path)
		if s.isRacy(file) {
			file.Stamp = 0
		}
	}
	for path := range s.known {
		if !withinAny(s.now.Crowded, path) {
			s.see(File{Path: path})
		}
	}
	for _, dir := range s.old.Rebuilt {
		if _, stays := slices.BinarySearch(s.now.Rebuilt, dir); !stays && !exists(s.Absolute(dir)) {
			step := s.timeline.owner(dir, 0)
			step.Rebuilt = append(step.Rebuilt, Name(dir))
		}
	}
	return nil
}

// blobsThatLeft returns the content of the files that are gone. Where it turns up again it may have moved with its
// folder, and then the file's time does not tell when.
func (s *scan) blobsThatLeft(changed []*File) map[string]bool {
	present, left := make(map[string]bool, len(changed)), map[string]bool{}
	for _, file := range changed {
		present[file.Path] = true
	}
	for path, file := range s.known {
		if !present[path] && file.Blob != "" {
			left[file.Blob] = true
		}
	}
	return left
}

// isRacy reports whether a file changed so shortly before the scan that a further write could get the same stamp.
func (s *scan) isRacy(file *File) bool {
	when, tick := cmp.Or(file.changed, file.Modified), clockSlack
	if when%int64(time.Millisecond) == 0 {
		tick = int64(2 * time.Second)
	}
	return when > s.started-tick && when < time.Now().UnixNano()+tick
}
