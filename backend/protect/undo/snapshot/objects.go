package snapshot

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"sayso/backend/analysis/workspace"
)

const objectsName = "objects.git"

// git prepares a command for the store's own repository, which no setting of the person's reaches.
func (s *Store) git(args ...string) *exec.Cmd {
	settings := []string{"-c", "core.compression=1", "-c", "core.bigFileThreshold=1m", "-c", "fastimport.unpackLimit=0", "-c", "pack.writeReverseIndex=false"}
	git := exec.Command(workspace.GitProgram(), append(settings, args...)...)
	git.Dir = s.path()
	git.Env = []string{
		"GIT_DIR=" + objectsName, "GIT_CONFIG_NOSYSTEM=1", "GIT_CONFIG_GLOBAL=" + os.DevNull, "LC_ALL=C", "SYSTEMROOT=" + os.Getenv("SYSTEMROOT"),
		// Otherwise glibc returns zlib's memory to the system after each small blob, which triples the time of an import.
		"MALLOC_TOP_PAD_=4194304",
	}
	return git
}

func (s *Store) runGit(stdin io.Reader, args ...string) (string, error) {
	git := s.git(args...)
	var complaint bytes.Buffer
	git.Stdin, git.Stderr = stdin, &complaint
	output, err := git.Output()
	return string(output), gitError(args[0], err, &complaint)
}

// createObjects makes what git asks of a bare repository. "git init" would leave locks behind if it were killed.
func (s *Store) createObjects() error {
	if exists(s.path(objectsName, "HEAD")) {
		return nil
	}
	for _, dir := range [...]string{"", "refs", "objects", "objects/pack"} {
		if err := os.Mkdir(s.path(objectsName, dir), 0o700); err != nil && !os.IsExist(err) {
			return err
		}
	}
	return replaceFile(s.path(objectsName, "HEAD"), []byte("ref: refs/heads/none\n"))
}

// spooled is a blob in a spool.
type spooled struct {
	file         string
	offset, size int64
}

// importBlobs has git store blobs, all in one pack. It skips those that it has.
func (s *Store) importBlobs(blobs []spooled) error {
	stream, feed := io.Pipe()
	defer stream.Close()
	go func() { feed.CloseWithError(writeBlobs(feed, blobs)) }()
	// With --done git fails, rather than take a stream that was cut short for whole.
	_, err := s.runGit(stream, "fast-import", "--quiet", "--done", "--depth=0")
	return err
}

func writeBlobs(w io.Writer, blobs []spooled) error {
	buffered := bufio.NewWriterSize(w, bufferSize)
	var spool *os.File
	defer func() { _ = spool.Close() }()
	for _, blob := range blobs {
		if spool == nil || spool.Name() != blob.file {
			_ = spool.Close()
			var err error
			if spool, err = os.Open(blob.file); err != nil {
				return err
			}
		}
		fmt.Fprintf(buffered, "blob\ndata %d\n", blob.size)
		if _, err := io.CopyN(buffered, io.NewSectionReader(spool, blob.offset, blob.size), blob.size); err != nil {
			return err
		}
	}
	fmt.Fprintln(buffered, "done")
	return buffered.Flush()
}

// pack is one of the store's packs.
type pack struct {
	// base is its path without an extension.
	base string
	size int64
}

// packs lists the packs, and removes what a git that was killed left among them.
func (s *Store) packs() (packs []pack) {
	dir := s.path(objectsName, "objects", "pack")
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		file := filepath.Join(dir, entry.Name())
		base := strings.TrimSuffix(file, filepath.Ext(file))
		switch whole := strings.HasPrefix(entry.Name(), "pack-") && exists(base+".idx") && exists(base+".pack"); {
		case !whole || filepath.Ext(file) == ".keep":
			_ = os.Remove(file)
		case filepath.Ext(file) == ".pack":
			packs = append(packs, pack{base, Describe(file).Size})
		}
	}
	return packs
}

// blobsIn returns the disk space that each blob of a pack takes, with its share of the index.
func (s *Store) blobsIn(p pack) (map[string]int64, error) {
	const indexEntry, checksum = 28, 20
	index, err := os.Open(p.base + ".idx")
	if err != nil {
		return nil, err
	}
	defer index.Close()
	listing, err := s.runGit(index, "show-index")
	type entry struct {
		blob   string
		offset int64
	}
	var entries []entry
	for line := range strings.Lines(listing) {
		if fields := strings.Fields(line); len(fields) > 1 {
			offset, _ := strconv.ParseInt(fields[0], 10, 64)
			entries = append(entries, entry{fields[1], offset})
		}
	}
	slices.SortFunc(entries, func(a, b entry) int { return cmp.Compare(b.offset, a.offset) })
	sizes, end := make(map[string]int64, len(entries)), p.size-checksum
	for _, e := range entries {
		sizes[e.blob], end = end-e.offset+indexEntry, e.offset
	}
	return sizes, err
}

// repack replaces packs by one that has some of their blobs. In it the versions of a small file are deltas of each other.
func (s *Store) repack(old []pack, blobs []string) error {
	var name string
	if len(blobs) > 0 {
		list := strings.NewReader(strings.Join(blobs, "\n") + "\n")
		output, err := s.runGit(list, "pack-objects", "--quiet", "--threads=1", objectsName+"/objects/pack/pack")
		if err != nil {
			return err
		}
		name = "pack-" + strings.TrimSpace(output)
	}
	var err error
	for _, p := range old {
		if filepath.Base(p.base) != name {
			err = errors.Join(err, os.Remove(p.base+".idx"), os.Remove(p.base+".pack"))
		}
	}
	return err
}
