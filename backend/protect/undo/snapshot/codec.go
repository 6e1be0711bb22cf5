package snapshot

import (
	"encoding/binary"
	"io/fs"
)

// bytesPerFile is about what an encoded File takes.
const bytesPerFile = 128

// encoder writes the state and a spool's index. Hooks read both, and JSON would cost them a hundred times as much.
type encoder []byte

func (e *encoder) number(n int64) { *e = binary.AppendVarint(*e, n) }

func (e *encoder) count(n int) { e.number(int64(n)) }

func (e *encoder) flag(set bool) {
	if set {
		e.number(1)
	} else {
		e.number(0)
	}
}

func (e *encoder) text(text string) {
	e.count(len(text))
	*e = append(*e, text...)
}

func (e *encoder) texts(texts []string) {
	e.count(len(texts))
	for _, text := range texts {
		e.text(text)
	}
}

func (e *encoder) files(files []File) {
	e.count(len(files))
	for i := range files {
		f := &files[i]
		e.text(f.Path)
		e.text(f.Blob)
		e.flag(f.Exists)
		e.flag(f.InGit)
		for _, n := range [...]int64{int64(f.Mode), f.Size, f.Modified, int64(f.User), int64(f.Group), int64(f.Stamp), f.changed} {
			e.number(n)
		}
	}
}

// decoder reads what an encoder wrote. Once the data has proved damaged it returns zeros.
type decoder struct {
	data    []byte
	damaged bool
	// whole is all the data as one string, of which each text is a part.
	whole string
}

func newDecoder(data []byte) *decoder { return &decoder{data: data, whole: string(data)} }

func (d *decoder) number() int64 {
	n, size := binary.Varint(d.data)
	if size <= 0 {
		d.data, d.damaged = nil, true
		return 0
	}
	d.data = d.data[size:]
	return n
}

// count reads a number of items, each of which takes at least a byte.
func (d *decoder) count() int {
	n := d.number()
	if n < 0 || n > int64(len(d.data)) {
		d.data, d.damaged = nil, true
		return 0
	}
	return int(n)
}

func (d *decoder) flag() bool { return d.number() != 0 }

func (d *decoder) text() string {
	size := d.count()
	start := len(d.whole) - len(d.data)
	d.data = d.data[size:]
	return d.whole[start : start+size]
}

func (d *decoder) texts() []string {
	texts := make([]string, d.count())
	for i := range texts {
		texts[i] = d.text()
	}
	return texts
}

func (d *decoder) files() []File {
	files := make([]File, d.count())
	for i := range files {
		f := &files[i]
		f.Path, f.Blob, f.Exists, f.InGit = d.text(), d.text(), d.flag(), d.flag()
		f.Mode, f.Size, f.Modified = fs.FileMode(d.number()), d.number(), d.number()
		f.User, f.Group, f.Stamp, f.changed = int(d.number()), int(d.number()), uint64(d.number()), d.number()
	}
	return files
}
