package undo

import (
	"os"

	"golang.org/x/sys/unix"
)

// linkIfSealed hard-links a file that nothing can write through: it has no other
// name, and the kernel grants a read lease, which it refuses while any process
// has the file open or mapped for writing.
func linkIfSealed(from, to string) bool {
	fd, err := unix.Open(from, unix.O_RDONLY|unix.O_NOFOLLOW|unix.O_NONBLOCK|unix.O_CLOEXEC, 0)
	if err != nil {
		return false
	}
	defer unix.Close(fd)
	var stat unix.Stat_t
	if unix.Fstat(fd, &stat) != nil || stat.Nlink != 1 {
		return false
	}
	_, err = unix.FcntlInt(uintptr(fd), unix.F_SETLEASE, unix.F_RDLCK)
	return err == nil && os.Link(from, to) == nil
}

// clone is not needed, since io.Copy uses copy_file_range, which clones where it can.
func clone(_, _ string) bool { return false }
