package install

import (
	"path/filepath"
	"syscall"
)

// shortPath gives a file's folder its 8.3 name, where the volume has such names.
func shortPath(file string) string {
	long, err := syscall.UTF16PtrFromString(filepath.Dir(file))
	if err != nil {
		return file
	}
	var short [syscall.MAX_PATH]uint16
	if length, err := syscall.GetShortPathName(long, &short[0], syscall.MAX_PATH); err != nil || length >= syscall.MAX_PATH {
		return file
	}
	return filepath.Join(syscall.UTF16ToString(short[:]), filepath.Base(file))
}
