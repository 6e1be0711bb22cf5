package snapshot

import (
	"crypto/sha1"
	"encoding/hex"
	"hash"
	"io"
	"io/fs"
	"os"
	"strconv"
	"strings"
)

// Version is a file, folder or symlink at one moment. The zero Version stands for nothing at that path.
type Version struct {
	Exists bool        `json:"exists,omitempty"`
	Mode   fs.FileMode `json:"mode,omitempty"`
	Size   int64       `json:"size,omitempty"`
	// Modified is in nanoseconds since 1970.
	Modified int64 `json:"modified,omitempty"`
	User     int   `json:"user,omitempty"`
	Group    int   `json:"group,omitempty"`
	// Blob is git's name for the content, which for a symlink is its target. It is empty where that was not kept.
	Blob string `json:"blob,omitempty"`
	// InGit is set where a commit of the person's repository has the content, so that it was not copied.
	InGit bool `json:"in_git,omitempty"`
}

// IsFolder reports whether there is a folder.
func (v Version) IsFolder() bool { return v.Mode.IsDir() }

// IsLink reports whether there is a symlink.
func (v Version) IsLink() bool { return v.Mode&fs.ModeSymlink != 0 }

// HasContent reports whether there is a file or a symlink.
func (v Version) HasContent() bool { return v.Exists && !v.IsFolder() }

// IsKept reports whether the version can be made again.
func (v Version) IsKept() bool { return !v.HasContent() || v.Blob != "" }

// Same compares type, mode and content. Content that was not kept goes by its size and time.
func (v Version) Same(other Version) bool {
	switch {
	case v.Exists != other.Exists || v.Mode != other.Mode:
		return false
	case !v.HasContent():
		return true
	case v.Blob != "" && other.Blob != "":
		return v.Blob == other.Blob
	default:
		return v.Size == other.Size && v.Modified == other.Modified
	}
}

// Name is a path that survives JSON even where it is not UTF-8.
type Name string

// MarshalText escapes the name as Go would.
func (n Name) MarshalText() ([]byte, error) {
	quoted := strconv.Quote(string(n))
	return []byte(quoted[1 : len(quoted)-1]), nil
}

// UnmarshalText reads what MarshalText wrote.
func (n *Name) UnmarshalText(text []byte) error {
	plain, err := strconv.Unquote(`"` + string(text) + `"`)
	*n = Name(plain)
	return err
}

// File is a version at a path.
type File struct {
	Path string
	Version
	// Stamp changes with every write. It is zero where the file was so new that a further write might not show.
	Stamp uint64
	// changed is when the file's content or attributes last changed, which no program can set.
	changed int64
}

// Describe looks at a path without reading it or following a symlink. Sockets, pipes and devices count as nothing.
func Describe(path string) File {
	file, err := lstat(path)
	return described(path, file, err)
}

// hasMovedOn reports whether the file has changed since it was described.
func (f *File) hasMovedOn() bool { return Describe(f.Path).Stamp != f.Stamp }

// DescribeAll describes up to limit entries of a folder, in no order. A folder that cannot be read has none.
func DescribeAll(dir string, limit int64) []File {
	folder, err := os.Open(dir)
	if err != nil {
		return nil
	}
	defer folder.Close()
	names, _ := folder.Readdirnames(int(max(limit, 1)))
	files, prefix := make([]File, len(names)), strings.TrimSuffix(dir, "/")+"/"
	for i, name := range names {
		file, err := lstatIn(folder, name)
		files[i] = described(prefix+name, file, err)
	}
	return files
}

func described(path string, file File, err error) File {
	if err != nil || file.Mode.Type()&^(fs.ModeDir|fs.ModeSymlink) != 0 {
		return File{Path: path}
	}
	if file.Path, file.Exists = path, true; file.IsFolder() {
		file.Size = 0
	}
	return file
}

// mix folds numbers into a stamp that is never zero.
func mix(numbers ...uint64) uint64 {
	var stamp uint64
	for _, number := range numbers {
		stamp = (stamp ^ number) * 0x9e3779b97f4a7c15
		stamp ^= stamp >> 29
	}
	return stamp | 1
}

// Open returns the content of a file, or the target of a symlink.
func (f *File) Open() (io.ReadCloser, error) {
	if !f.IsLink() {
		return openPlain(f.Path)
	}
	target, err := os.Readlink(f.Path)
	return io.NopCloser(strings.NewReader(target)), err
}

// Hash returns git's name for the file's content as it is on disk, or "" if that cannot be read.
func (f *File) Hash() string {
	blob, _ := f.copyTo(io.Discard, make([]byte, min(f.Size+1, bufferSize)))
	return blob
}

const bufferSize = 256 << 10

// copyTo copies as many bytes as the file had when it was described, and returns git's name for them.
func (f *File) copyTo(w io.Writer, buffer []byte) (string, error) {
	content, err := f.Open()
	if err != nil {
		return "", err
	}
	defer content.Close()
	sum := NewBlobHash(f.Size)
	copied, err := io.CopyBuffer(io.MultiWriter(sum, w), io.LimitReader(content, f.Size), buffer)
	if err == nil && copied < f.Size {
		err = &fs.PathError{Op: "read", Path: f.Path, Err: io.ErrUnexpectedEOF}
	}
	if err != nil {
		return "", err
	}
	return hex.EncodeToString(sum.Sum(nil)), nil
}

// NewBlobHash returns the hash by which git names content of a size.
func NewBlobHash(size int64) hash.Hash {
	sum := sha1.New()
	_, _ = io.WriteString(sum, "blob "+strconv.FormatInt(size, 10)+"\x00")
	return sum
}
