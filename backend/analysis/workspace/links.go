package workspace

import (
	"io/fs"
	"os"
)

// maxLinkEntries bounds the entries of one folder that are looked at for symlinks.
const maxLinkEntries = 1024

// LinksIn lists by name the symlinks and the folders that lie directly in a resolved folder.
func (w *Workspace) LinksIn(folder string) (links, folders []string) {
	if !w.IsDir(folder) {
		return nil, nil
	}
	dir, err := os.Open(w.OnDisk(folder))
	if err != nil {
		return nil, nil
	}
	defer dir.Close()
	entries, _ := dir.ReadDir(maxLinkEntries) // What was read before an error still counts.
	for _, entry := range entries {
		if entry.Type()&fs.ModeSymlink != 0 {
			links = append(links, entry.Name())
		} else if entry.IsDir() {
			folders = append(folders, entry.Name())
		}
	}
	return links, folders
}
