package workspace

import (
	"errors"
	"io"
	"io/fs"

	"sayso/backend/internal/fsys"
)

// maxLinkEntries bounds the entries of one folder that are looked at for symlinks.
const maxLinkEntries = 1024

// linkListing is what LinksIn found.
type linkListing struct {
	links, folders []string
	complete       bool
}

// LinksIn lists by name the symlinks and the folders that lie directly in a resolved folder, and reports whether that is all.
func (w *Workspace) LinksIn(folder string) (links, folders []string, complete bool) {
	if !w.IsDir(folder) {
		return nil, nil, true
	}
	found, known := w.linkListings[folder]
	if !known {
		if w.linkListings == nil {
			w.linkListings = map[string]linkListing{}
		}
		found.links, found.folders, found.complete = w.readLinks(folder)
		w.linkListings[folder] = found
	}
	return found.links, found.folders, found.complete
}

func (w *Workspace) readLinks(folder string) (links, folders []string, complete bool) {
	dir, err := fsys.OpenFolder(w.OnDisk(folder))
	if err != nil {
		return nil, nil, false
	}
	defer dir.Close()
	entries, err := dir.ReadDir(maxLinkEntries)
	for _, entry := range entries {
		// A junction on Windows is irregular.
		if entry.Type()&(fs.ModeSymlink|fs.ModeIrregular) != 0 {
			links = append(links, entry.Name())
		} else if entry.IsDir() {
			folders = append(folders, entry.Name())
		}
	}
	return links, folders, (err == nil || errors.Is(err, io.EOF)) && len(entries) < maxLinkEntries
}
