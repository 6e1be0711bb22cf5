package workspace

import (
	"path"
	"runtime"
	"strings"
)

// Platform is what the meaning of a call depends on, beside the files. It is a value, and
// not a build tag, so that the cases of every system run on any of them.
type Platform struct {
	System System `json:"system,omitempty"`
	// Shell is the agent's SHELL, such as /bin/zsh.
	Shell string `json:"shell,omitempty"`
}

// System is an operating system, by Go's name for it. The zero value is the one that runs this program.
type System string

// The systems.
const (
	Linux   System = "linux"
	MacOS   System = "darwin"
	Windows System = "windows"
)

// Is reports whether s is the other system.
func (s System) Is(other System) bool { return s == other || s == "" && string(other) == runtime.GOOS }

// FoldsCase reports whether the names of files and programs ignore letter case.
func (s System) FoldsCase() bool { return s.Is(MacOS) || s.Is(Windows) }

// Slashed returns a path as the analysis spells it. On Windows that is C:/Users or \\server\share/folder:
// a share keeps its backslashes, so that package path takes it for one name, as it does a drive.
func (s System) Slashed(file string) string {
	if s.Is(Windows) {
		return windowsPath(file)
	}
	return file
}

// Volume returns the drive or share at the start of a slashed path, or "".
func (s System) Volume(file string) string {
	if s.Is(Windows) {
		return windowsVolume(file)
	}
	return ""
}

// IsAbs reports whether a slashed path starts at a root.
func (s System) IsAbs(file string) bool {
	return path.IsAbs(file) || strings.HasPrefix(file[len(s.Volume(file)):], "/")
}

// Clean is path.Clean, in which ".." stops at the drive.
func (s System) Clean(file string) string {
	volume := s.Volume(file)
	return volume + path.Clean(file[len(volume):])
}

// Join puts a name below dir, unless it is absolute. It keeps each "..", whose meaning depends on symlinks.
func (s System) Join(dir, name string) string {
	name = s.Slashed(name)
	drive := s.Volume(name)
	switch {
	case s.IsAbs(name):
		return name
	case drive != "" && drive != s.Volume(dir):
		return drive + "/" + name[len(drive):]
	default:
		// C:notes lies in the working folder of that drive.
		return dir + "/" + name[len(drive):]
	}
}
