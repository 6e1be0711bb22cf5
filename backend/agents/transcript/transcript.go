// Package transcript finds the agents' own records of past sessions, and reads
// the tool calls in them. It streams, since one record can be gigabytes long.
package transcript

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"sayso/backend/action"
	"sayso/backend/agents/adapters"
	"sayso/backend/agents/kit"
	"sayso/backend/agents/supported"
	"sayso/backend/store"
)

// maxEntry is the size of the longest line that is read.
const maxEntry = 64 << 20

// File is the record of one session or subagent.
type File struct {
	kit.Transcript
	Agent  string
	Size   int64
	format *kit.Transcripts
}

// Entry is one past tool call.
type Entry kit.PastCall

// Describe returns the call as the hook would have seen it.
func (e *Entry) Describe() (*action.Call, error) {
	if !filepath.IsAbs(e.Call.Dir) {
		return nil, errors.New("the transcript does not say in which folder the call ran")
	}
	return &e.Call, adapters.Find(e.Call.Agent).Describe(&e.Call, e.Input)
}

// Agents lists the agents whose transcripts can be read.
func Agents() []*kit.Descriptor {
	return supported.With(func(d *kit.Descriptor) bool { return d.Transcripts != nil })
}

// Find lists the transcripts in a home. Unseen is told of each folder that cannot be listed.
func Find(home store.Home, unseen func(path string, err error)) []File {
	var files []File
	for _, d := range Agents() {
		own := d.Folder.Personal(home, os.Getenv)
		for _, folder := range d.Transcripts.Folders {
			walk(filepath.Join(own, folder), d.Transcripts.Holds, unseen, func(path string, size int64) {
				files = append(files, File{kit.Transcript{Path: path, Folder: own}, d.ID, size, d.Transcripts})
			})
		}
	}
	return files
}

func walk(root string, wanted func(name string) bool, unseen func(path string, err error), found func(path string, size int64)) {
	// The function returns no error, so neither does the walk.
	_ = fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		var info fs.FileInfo
		if err == nil && entry.Type().IsRegular() && wanted(name) {
			info, err = entry.Info()
		}
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			unseen(filepath.Join(root, name), err)
		} else if info != nil {
			found(filepath.Join(root, name), info.Size())
		}
		return nil
	})
}

// Read emits the calls in a file, whose bytes come from content. It goes on
// past a damaged line, and its error then names the first.
func (f File) Read(content io.Reader, emit func(Entry)) error {
	parse, err := f.format.NewParser(f.Transcript, func(call kit.PastCall) { emit(Entry(call)) })
	if err != nil {
		return err
	}
	lines := bufio.NewScanner(transform.NewReader(bufio.NewReaderSize(content, 64<<10), unicode.BOMOverride(transform.Nop)))
	lines.Buffer(make([]byte, 64<<10), maxEntry)
	if !kit.IsLines(f.Path) {
		lines.Split(wholeFile)
	}
	var damage error
	number := 1
	for ; lines.Scan(); number++ {
		if line := bytes.TrimSpace(lines.Bytes()); len(line) > 0 && !parse(line) && damage == nil {
			damage = fmt.Errorf("line %d is cut off or is not valid JSON", number)
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return fmt.Errorf("line %d is longer than the limit of %d MiB, and the rest was not read", number, maxEntry>>20)
	}
	return cmp.Or(lines.Err(), damage)
}

func wholeFile(data []byte, atEOF bool) (int, []byte, error) {
	if !atEOF || len(data) == 0 {
		return 0, nil, nil
	}
	return len(data), data, nil
}
