package workspace

import (
	"io/fs"
	"os"
	"strings"
)

// maxLinks is where Linux, too, gives up on a chain of symlinks.
const maxLinks = 40

// dataVolume is where macOS shows /Users and its other writable folders a second time. They are joined without symlinks.
const dataVolume = "/System/Volumes/Data"

// entry is what lies at a path, without following a symlink there.
type entry struct {
	exists bool
	mode   fs.FileMode
	link   string
}

func (w *Workspace) entry(file string) entry {
	if known, ok := w.entries[file]; ok {
		return known
	}
	var found entry
	info, err := os.Lstat(w.OnDisk(file))
	switch {
	case err == nil:
		found = entry{exists: true, mode: info.Mode()}
		// A junction of Windows counts as irregular.
		if info.Mode()&(fs.ModeSymlink|fs.ModeIrregular) != 0 {
			target, _ := os.Readlink(w.OnDisk(file))
			found.link = w.System.Slashed(target)
		}
	case os.IsPermission(err):
		// What cannot be seen may be there.
		found = entry{exists: true, mode: fs.ModeIrregular}
	}
	w.entries[file] = found
	return found
}

// Exists reports whether anything lies at a resolved path.
func (w *Workspace) Exists(file string) bool { return w.entry(file).exists }

// IsDir reports whether a folder lies at a resolved path.
func (w *Workspace) IsDir(file string) bool { return w.entry(file).mode.IsDir() }

// IsRegular reports whether a plain file lies at a resolved path.
func (w *Workspace) IsRegular(file string) bool {
	return w.Exists(file) && w.entry(file).mode.IsRegular()
}

// Resolve follows every symlink in an absolute path. What does not exist is kept as it is spelled.
func (w *Workspace) Resolve(file string) string { return w.ResolveWith(file, nil) }

// ResolveWith is Resolve with further symlinks, which do not exist yet.
func (w *Workspace) ResolveWith(file string, planned map[string]string) string {
	resolved := w.System.Volume(file)
	rest := file[len(resolved):]
	missing := false
	for links := 0; rest != ""; {
		var name string
		name, rest, _ = strings.Cut(rest, "/")
		name = w.Spelling(resolved, name)
		switch name {
		case "", ".":
			continue
		case "..":
			resolved, missing = resolved[:max(strings.LastIndexByte(resolved, '/'), len(w.System.Volume(resolved)))], false
			continue
		}
		next := resolved + "/" + name
		if resolved == dataVolume && w.System.Is(MacOS) {
			resolved, rest, missing = "", name+"/"+rest, false
			continue
		}
		link, isPlanned := planned[next]
		if !isPlanned && !missing {
			found := w.entry(next)
			link, missing = found.link, !found.exists
		}
		if links++; link == "" || links > maxLinks+strings.Count(file, "/") {
			resolved = next
			continue
		}
		if missing = false; w.System.IsAbs(link) {
			resolved = w.System.Volume(link)
			link = link[len(resolved):]
		}
		rest = link + "/" + rest
	}
	if !strings.Contains(resolved, "/") {
		return resolved + "/"
	}
	return resolved
}
