package command

import (
	"bytes"
	"os"
	"path"
	"slices"
	"strings"

	"sayso/backend/action"
	"sayso/backend/analysis/word"
	"sayso/backend/internal/fsys"
	"sayso/backend/text/dotenv"
)

// The files as a process will find them: those on disk, with the plan laid over them.

// maxScript is the largest file that Content reads.
const maxScript = 1 << 20

// maxRecopied is how much of a file a costly call still remembers when it appends to it, which copies all of that.
const maxRecopied = 4 << 10

// PipePrefix starts the name of a file that stands for a command's output, as in <(ls).
const PipePrefix = "/dev/fd/pipe"

// Resolve follows the symlinks in a known name, those that the call makes too.
func (p *Process) Resolve(name string) string {
	return p.Session.Workspace.ResolveWith(p.Abs(word.Of(name)).Text(), p.Plan.links())
}

// IsDir tells whether a folder will lie at a resolved path. One that is missing
// now is only Maybe, since any program may make it.
func (p *Process) IsDir(file string) action.Answer {
	switch c := p.Plan.files.latest(file); {
	case c == nil && p.Session.Workspace.Exists(file):
		return action.Is(p.Session.Workspace.IsDir(file))
	case c != nil && c.kind == MadeFolder && !c.doubtful:
		return action.Yes
	default:
		return action.Maybe
	}
}

// Exists tells whether something will lie at a resolved path.
func (p *Process) Exists(file string) action.Answer {
	switch c := p.Plan.files.latest(file); {
	case c == nil:
		return action.Is(p.Session.Workspace.Exists(file))
	case c.doubtful:
		return action.Maybe
	default:
		return action.Is(c.kind != Removed)
	}
}

// IsOwnFile reports whether a resolved file exists only because the call has written it.
func (p *Process) IsOwnFile(file string) bool {
	for c := p.Plan.files.latest(file); c != nil && !p.Session.Workspace.Exists(file); c = c.earlier.latest(file) {
		if c.kind != CopiedFile {
			return c.kind == WroteFile
		}
		file = c.value.Text() // what was moved here is as old as its source
	}
	return false
}

// Content returns what a resolved file will hold, and whether the call itself wrote it.
// It is unknown for a file that cannot be read.
func (p *Process) Content(file string) (content word.Word, written bool) {
	file, write := p.origin(file)
	if write != nil {
		return *write, true
	}
	data, err := fsys.ReadFile(p.Session.Workspace.OnDisk(file), maxScript)
	p.Session.Spend(len(data) >> 10)
	if err != nil {
		return word.Unknown, false
	}
	if bytes.HasPrefix(data, []byte(utf16Mark)) {
		return word.Of(FromUTF16(data[len(utf16Mark):])), false
	}
	// A real NUL reads as an unknown part, which is right for a binary.
	return word.Of(string(data)), false
}

// origin follows the call's copies back to a file on disk, or to the text that the call writes.
func (p *Process) origin(file string) (onDisk string, written *word.Word) {
	for c := p.Plan.files.latest(file); c != nil; c = c.earlier.latest(file) {
		if c.kind == WroteFile {
			return "", &c.value
		}
		if c.kind != CopiedFile {
			break
		}
		file = c.value.Text()
	}
	return file, nil
}

// OpenLarge opens a resolved file that holds text and is too large for Content, or returns nil.
func (p *Process) OpenLarge(file string) (opened *os.File, size int64) {
	file, written := p.origin(file)
	if written != nil {
		return nil, 0
	}
	file = p.Session.Workspace.OnDisk(file)
	info, err := fsys.Stat(file)
	if err != nil || !info.Mode().IsRegular() || info.Size() <= maxScript {
		return nil, 0
	}
	if opened, err = os.Open(file); err != nil {
		return nil, 0
	}
	var start [512]byte
	if _, err := opened.ReadAt(start[:], 0); err != nil || slices.Contains(start[:], 0) {
		opened.Close()
		return nil, 0
	}
	return opened, info.Size()
}

// Names lists, in order, what will lie in a resolved folder.
func (p *Process) Names(dir string) []string {
	var names []string
	if folder, err := fsys.OpenFolder(p.Session.Workspace.OnDisk(dir) + "/"); err == nil {
		names, _ = folder.Readdirnames(-1)
		folder.Close()
	}
	for c := p.Plan.files; c != nil; c = c.earlier {
		if below, within := action.Below(dir, c.path); within && below != "" && c.kind != Removed {
			// Only mkdir makes the folders on the way.
			if name, _, deeper := strings.Cut(below, "/"); !deeper || c.kind == MadeFolder {
				names = append(names, name)
			}
		}
	}
	p.Session.Spend(len(names))
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool { return p.Plan.Removes(path.Join(dir, name)) })
}

// Open returns the stream that a file feeds.
func (p *Process) Open(name word.Word) Stream {
	switch text := name.Text(); {
	case text == "/dev/null":
		return Stream{}
	case name.HasPrefix(PipePrefix):
		content, _ := p.Content(text)
		return Stream{Text: content}
	case name.HasPrefix("/proc/") && path.Base(text) == "environ":
		return Stream{Text: word.From(word.Settings{})}
	case p.Abs(name).IsKnown():
		file := p.Resolve(text)
		return Stream{Text: p.secretsIn(file), File: file}
	default:
		return UnknownStream
	}
}

// secretsIn is unknown text that holds the secrets of a .env file, or those that the call has written to any other.
func (p *Process) secretsIn(file string) word.Word {
	switch {
	case dotenv.HoldsSecrets(file):
		// The made-up line stands for what the file may hold by the time that it is read.
		text, _ := p.Content(file)
		return word.From(word.Secret{File: file, IsContent: true}.WithLines(text.String() + "\n" + word.SampleSetting))
	case p.IsOwnFile(file):
		text, _ := p.Content(file)
		return word.Either(text)
	default:
		return word.Unknown
	}
}

// PlanWrite returns the plan after a stream is put into a resolved file.
func (p *Process) PlanWrite(file string, content Stream, appends bool) Plan {
	// What goes through <(…) keeps its secrets, since no guard knows a pipe by its name.
	isSecretPipe := strings.HasPrefix(file, PipePrefix) && !content.Text.Taint().IsEmpty()
	if !appends && content.File != "" && !isSecretPipe {
		return p.Plan.With(CopiedFile, file, word.Of(content.File))
	}
	if appends && (p.Plan.Changes(file) || p.Session.Workspace.Exists(file)) {
		before, _ := p.Content(file)
		p.Session.Spend(before.Len() / maxRecopied)
		if p.Session.IsCostly() && before.Len() > maxRecopied {
			before = word.Either(before).Append("\n")
		}
		content = Stream{Text: before}.Append(content)
	}
	return p.Plan.With(WroteFile, file, content.Text)
}
