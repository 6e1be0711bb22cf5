package snapshot

import (
	"encoding/binary"
	"errors"
	"io"
	"os"
	"runtime"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"
)

// Copies is what one hook or one scan copied. On disk it is a spool: the contents end to end, an index, and the
// index's offset. One file takes a hundred thousand small ones in the time that it takes to read them.
type Copies struct {
	// Seen are files that scans cover. They tell the next scan what was there at this moment.
	Seen []File
	// Kept are files that scans do not cover, such as those outside the worktree.
	Kept []File
}

// each calls do for the files in the order in which the spool has their content.
func (c *Copies) each(do func(file *File, offset int64)) (size int64) {
	for _, files := range [...][]File{c.Seen, c.Kept} {
		for i := range files {
			if file := &files[i]; file.HasContent() && !file.InGit {
				do(file, size)
				size += file.Size
			}
		}
	}
	return size
}

// Spool copies the files, whose paths are absolute, and fills in their blobs. A file that cannot be read gets none,
// and unread says why the first could not.
func (t *Tree) Spool(copies *Copies) (name string, unread, err error) {
	var files []*File
	var offsets []int64
	var largest int64
	size := copies.each(func(file *File, offset int64) {
		files, offsets, largest = append(files, file), append(offsets, offset), max(largest, file.Size)
	})
	// With the size in its name, a listing tells how much has gathered.
	name = NewID() + "-" + strconv.FormatInt(size+int64(len(copies.Seen)+len(copies.Kept))*bytesPerFile, 10)
	spool, err := os.OpenFile(t.spoolFile(name), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return "", nil, err
	}
	failures := make([]error, len(files))
	inParallel(len(files), min(largest+1, bufferSize), func(i int, buffer []byte) {
		files[i].Blob, failures[i] = files[i].copyTo(io.NewOffsetWriter(spool, offsets[i]), buffer)
	})
	for _, failure := range slices.Backward(failures) {
		if cause, ok := errors.AsType[*os.PathError](failure); ok && cause.Path == spool.Name() {
			err = failure
		} else if failure != nil {
			unread = failure
		}
	}
	if err == nil {
		var index encoder
		index.files(copies.Seen)
		index.files(copies.Kept)
		_, err = spool.WriteAt(binary.BigEndian.AppendUint64(index, uint64(size)), size)
	}
	if err = errors.Join(err, spool.Close()); err != nil {
		_ = os.Remove(spool.Name())
		return "", nil, err
	}
	return name, unread, nil
}

func (t *Tree) spoolFile(name string) string { return t.file("spool/" + name) }

// readSpool returns a spool's index, which is empty if the spool is gone or damaged.
func (t *Tree) readSpool(name string) *Copies {
	const trailer = 8
	file := t.spoolFile(name)
	end := readFrom(file, max(0, Describe(file).Size-trailer))
	if name == "" || len(end) != trailer {
		return &Copies{}
	}
	d := newDecoder(readFrom(file, max(0, int64(binary.BigEndian.Uint64(end)))))
	if copies := (&Copies{Seen: d.files(), Kept: d.files()}); !d.damaged {
		return copies
	}
	return &Copies{}
}

// inParallel calls do for each number below count, with a buffer that is its goroutine's own.
func inParallel(count int, bufferSize int64, do func(i int, buffer []byte)) {
	const perGoroutine = 64
	var next atomic.Int64
	work := func() {
		buffer := make([]byte, bufferSize)
		for i := int(next.Add(1)) - 1; i < count; i = int(next.Add(1)) - 1 {
			do(i, buffer)
		}
	}
	var others sync.WaitGroup
	for range min(count/perGoroutine, spareCores()) {
		others.Go(work)
	}
	work()
	others.Wait()
}

// spareCores is how many goroutines are worth starting beside the first.
func spareCores() int {
	const most = 8
	return min(runtime.GOMAXPROCS(0), most) - 1
}
