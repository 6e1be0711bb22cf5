package snapshot

import (
	"cmp"
	"slices"
	"time"
)

// takeEvents puts the new events on the timeline, with the changes that their hooks saw. It returns the paths of those.
func (s *scan) takeEvents() (seen map[string]bool) {
	var events []Event
	events, s.read = s.readEvents(s.read)
	seen = map[string]bool{}
	for _, e := range events {
		s.lastKind = e.Kind
		copies := s.readSpool(e.Spool)
		if e.Kind == scanned {
			copies.Seen = append(copies.Seen, s.unmentioned(e.Paths, copies.Seen)...)
		}
		see := func() {
			for _, file := range copies.Seen {
				file.Path = s.relative(file.Path)
				seen[file.Path] = true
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
	return seen
}

// unmentioned returns the known files that went with a folder before a follower had a watch on it. The follower only
// tells that the folder is gone, or lists a new one in its place.
func (s *scan) unmentioned(listed []Name, seen []File) (gone []File) {
	var folders []string
	mentioned := make(map[string]bool, len(seen))
	for _, file := range seen {
		name := s.relative(file.Path)
		mentioned[name] = true
		if s.known.Get(name).IsFolder() && !withinAny(folders, name) && (!file.IsFolder() || slices.Contains(listed, Name(file.Path))) {
			folders = append(folders, name)
		}
	}
	if len(folders) == 0 {
		return nil
	}
	for name, known := range s.known {
		if known.Exists && !mentioned[name] && withinAny(folders, name) && !exists(s.Absolute(name)) {
			gone = append(gone, File{Path: s.Absolute(name)})
		}
	}
	return gone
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
	changed, err := s.keepChanged()
	if err != nil {
		return err
	}
	// Calls may have run meanwhile. No change must be found before its call is, and their hooks know better what they found.
	meanwhile := s.takeEvents()
	var steady []*File
	for i := range s.now.Files {
		if file := &s.now.Files[i]; meanwhile[file.Path] {
			file.Exists = false
		} else if !changed[file] {
			delete(s.known, file.Path)
		} else {
			steady = append(steady, file)
		}
	}
	s.seeChanged(steady)
	s.now.Files = slices.DeleteFunc(s.now.Files, func(file File) bool { return !file.Exists })
	for path, known := range s.known {
		if meanwhile[path] && known.Exists {
			s.now.Files = append(s.now.Files, *known)
		} else if !withinAny(s.now.Crowded, path) {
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

// keepChanged fills in the content of all files, and returns those that are not as they are known.
func (s *scan) keepChanged() (map[*File]bool, error) {
	var list []*File
	changed := map[*File]bool{}
	for i := range s.now.Files {
		file := &s.now.Files[i]
		if known := s.known[file.Path]; known != nil && known.Stamp == file.Stamp && (known.IsKept() || s.Cap <= s.old.cap) {
			*file = *known
		} else {
			list, changed[file] = append(list, file), true
		}
	}
	err := s.keep(list)
	for _, file := range list {
		if s.known[file.Path] == nil || !file.HasContent() {
			continue
		}
		// What was written between the walk and the copy belongs to the call that ran then.
		if now := Describe(s.Absolute(file.Path)); now.Stamp != file.Stamp {
			file.Stamp, file.changed = 0, now.changed
		}
	}
	return changed, err
}

func (s *scan) seeChanged(changed []*File) {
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
