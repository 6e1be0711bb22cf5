//go:build unix

package snapshot

import (
	"io"
	"io/fs"
	"os"
	"syscall"

	"golang.org/x/sys/unix"
)

func lstat(path string) (File, error) { return lstatAt(unix.AT_FDCWD, path) }

// lstatIn spares the system the walk down to the folder.
func lstatIn(folder *os.File, name string) (File, error) { return lstatAt(int(folder.Fd()), name) }

func lstatAt(folder int, path string) (File, error) {
	var stat unix.Stat_t
	if err := unix.Fstatat(folder, path, &stat, unix.AT_SYMLINK_NOFOLLOW); err != nil {
		return File{}, err
	}
	file := File{changed: stat.Ctim.Nano(), Version: Version{
		Mode: modeOf(&stat), Size: stat.Size, Modified: stat.Mtim.Nano(), User: int(stat.Uid), Group: int(stat.Gid),
	}}
	file.Stamp = mix(uint64(file.changed), uint64(file.Modified), uint64(file.Size), uint64(file.Mode), stat.Ino)
	return file, nil
}

func modeOf(stat *unix.Stat_t) fs.FileMode {
	mode := fs.FileMode(stat.Mode).Perm()
	switch stat.Mode & unix.S_IFMT {
	case unix.S_IFREG:
	case unix.S_IFDIR:
		mode |= fs.ModeDir
	case unix.S_IFLNK:
		return fs.ModeSymlink | fs.ModePerm
	default:
		return fs.ModeIrregular
	}
	if stat.Mode&unix.S_ISUID != 0 {
		mode |= fs.ModeSetuid
	}
	if stat.Mode&unix.S_ISGID != 0 {
		mode |= fs.ModeSetgid
	}
	if stat.Mode&unix.S_ISVTX != 0 {
		mode |= fs.ModeSticky
	}
	return mode
}

// openPlain neither follows a symlink nor waits for a pipe, should one have taken the file's place.
func openPlain(path string) (io.ReadCloser, error) {
	fd, err := syscall.Open(path, syscall.O_RDONLY|syscall.O_NOFOLLOW|syscall.O_NONBLOCK|syscall.O_CLOEXEC, 0)
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: path, Err: err}
	}
	return descriptor(fd), nil
}

// descriptor reads with a third of the system calls that an os.File takes for a small file.
type descriptor int

func (d descriptor) Read(buffer []byte) (int, error) {
	n, err := syscall.Read(int(d), buffer)
	if n == 0 && err == nil {
		err = io.EOF
	}
	return max(n, 0), err
}

func (d descriptor) Close() error { return syscall.Close(int(d)) }

// openToAppend spares the hook the poller, which os.OpenFile sets up even for a file that never waits.
func openToAppend(path string) (*os.File, error) {
	fd, err := syscall.Open(path, syscall.O_WRONLY|syscall.O_APPEND|syscall.O_CREAT|syscall.O_CLOEXEC, 0o600)
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: path, Err: err}
	}
	return os.NewFile(uintptr(fd), path), nil
}

// DiskUse is the space that a file really takes.
func DiskUse(info fs.FileInfo) int64 { return info.Sys().(*syscall.Stat_t).Blocks * 512 }
