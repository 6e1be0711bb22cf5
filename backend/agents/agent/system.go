package agent

import (
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
)

// SystemDirs are where an agent reads the administrator's settings. They are empty if it has no such place.
type SystemDirs struct{ Linux, Darwin, Windows string }

// Here returns the folder on this system.
func (d SystemDirs) Here() string {
	switch runtime.GOOS {
	case "darwin":
		return d.Darwin
	case "windows":
		return d.Windows
	default:
		return d.Linux
	}
}

// FilesIn lists the files in a folder that match slash-separated globs, in the globs' order.
func FilesIn(dir string, globs []string) []string {
	var files []string
	for _, glob := range globs {
		names, _ := fs.Glob(os.DirFS(dir), glob) // only a malformed glob fails
		for _, name := range names {
			files = append(files, filepath.Join(dir, name))
		}
	}
	return files
}
