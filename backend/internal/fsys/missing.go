package fsys

import (
	"fmt"
	"io/fs"
	"os"
)

// Stat is os.Stat, but a symlink to nothing stands for a file that is out of reach, and not for a missing one.
func Stat(path string) (fs.FileInfo, error) {
	info, err := os.Lstat(path)
	if err != nil || info.Mode().IsRegular() {
		return info, err
	}
	if info, err = os.Stat(path); IsMissing(err) {
		target, _ := os.Readlink(path)
		return nil, fmt.Errorf("%s links to %s, which is not there", path, target)
	}
	return info, err
}

// IsMissing reports whether the error of a call to the system says that there is no such file.
// Unlike errors.Is, it spares the hook the method tables that the runtime would have to build.
func IsMissing(err error) bool { return os.IsNotExist(err) }
