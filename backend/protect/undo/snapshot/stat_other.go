//go:build !unix

package snapshot

import (
	"io"
	"io/fs"
	"os"
)

func lstat(path string) (File, error) {
	info, err := os.Lstat(path)
	if err != nil {
		return File{}, err
	}
	file := File{Version: Version{Mode: info.Mode(), Size: info.Size(), Modified: info.ModTime().UnixNano(), User: -1, Group: -1}}
	if file.IsLink() {
		target, _ := os.Readlink(path)
		file.Size = int64(len(target))
	}
	file.Stamp = mix(uint64(file.Modified), uint64(file.Size), uint64(file.Mode))
	return file, nil
}

func lstatIn(folder *os.File, name string) (File, error) { return lstat(folder.Name() + "/" + name) }

func openPlain(path string) (io.ReadCloser, error) { return os.Open(path) }

func openToAppend(path string) (*os.File, error) {
	return os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
}

// DiskUse is the space that a file really takes, on a disk with the usual size of a cluster.
func DiskUse(info fs.FileInfo) int64 {
	const cluster = 4096
	return (info.Size() + cluster - 1) / cluster * cluster
}
