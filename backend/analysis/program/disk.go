package program

import (
	"path"
	"strings"

	"sayso/backend/action"
	"sayso/backend/analysis/command"
	"sayso/backend/analysis/word"
)

// Disk answers questions about files, as the commands before this one have left them. It adds no action.
type Disk struct{ call *Call }

func (c *Call) Disk() Disk { return Disk{c} }

// Abs puts a name below the working folder.
func (d Disk) Abs(name word.Word) word.Word { return d.call.process.Abs(name) }

// Resolve returns the file that a name means on this machine. It is a Hole where that is not known.
func (d Disk) Resolve(name word.Word) (file string, known bool) {
	if !d.call.isKnownHere(name) {
		return action.Hole, false
	}
	return d.call.process.Resolve(name.Text()), true
}

func (c *Call) isKnownHere(name word.Word) bool {
	return c.Machine() == nil && c.Disk().Abs(name).IsKnown()
}

// locate resolves a known name. With keepsLink, a symlink at its end is not followed.
func (c *Call) locate(name word.Word, keepsLink bool) string {
	folder, base := path.Split(c.Disk().Abs(name).Text())
	if !keepsLink || base == "" || base == "." || base == ".." {
		return c.process.Resolve(name.Text())
	}
	folder = c.process.Resolve(folder)
	return path.Join(folder, c.Workspace().Spelling(folder, base))
}

// Exists reports whether something lies at a name before the call starts.
func (d Disk) Exists(name word.Word) bool {
	file, known := d.Resolve(name)
	return known && d.call.Workspace().Exists(file)
}

// IsDir reports whether a folder certainly lies at a name by now.
func (d Disk) IsDir(name word.Word) bool {
	file, known := d.Resolve(name)
	return known && d.call.process.IsDir(file) == action.Yes
}

// IsLink reports whether a name is known to be a symlink by now.
func (d Disk) IsLink(name word.Word) bool {
	file, known := d.Resolve(name)
	return known && file != d.call.locate(name, true)
}

// Place says where a name lies. It is empty for one that lies outside, or that is not known.
func (d Disk) Place(name word.Word) action.Place {
	if file, known := d.Resolve(name); known {
		return d.call.Workspace().Place(file)
	}
	return 0
}

// Names lists what lies in a resolved folder by now.
func (d Disk) Names(dir string) []string { return d.call.process.Names(dir) }

// Open returns the stream that a file feeds, with the secrets that it holds.
func (d Disk) Open(name word.Word) command.Stream { return d.call.process.Open(name) }

// Content returns the text of a file, which may be unknown, and whether the call itself wrote it.
func (d Disk) Content(name word.Word) (text word.Word, written bool) {
	if !d.call.isKnownHere(name) {
		return word.Unknown, false
	}
	stream := d.call.process.Open(name)
	if stream.File == "" {
		return stream.Text, true
	}
	return d.call.process.Content(stream.File)
}

// WasWritten reports whether the call itself has written a file.
func (d Disk) WasWritten(name word.Word) bool {
	_, written := d.Content(name)
	return written
}

// Nearest finds a project's file in the working folder or above, and returns its folder and text.
func (d Disk) Nearest(names ...string) (dir, text string) {
	dir, known := d.Resolve(word.Of("."))
	for ; known && len(dir) > 1 && strings.Contains(dir, "/"); dir = path.Dir(dir) {
		for _, name := range names {
			if text, written := d.Source(word.Of(dir + "/" + name)); written || text.IsKnown() {
				return dir, text.Text()
			}
		}
		if dir == d.call.Workspace().Worktree() {
			break
		}
	}
	return "", ""
}

// IsDevice reports whether a name is that of a stream, such as /dev/null, and not of a file.
func IsDevice(name word.Word) bool {
	device, found := strings.CutPrefix(name.Text(), "/dev/")
	first, _, _ := strings.Cut(device, "/")
	return found && !strings.Contains(device, "..") &&
		word.IsAmong(first, "null zero full random urandom stdin stdout stderr tty fd tcp udp")
}

// InFolder puts a relative name below a folder, if one is given.
func InFolder(folder, name word.Word) word.Word {
	if folder.IsEmpty() || name.HasPrefix("/") || name.Len() > 2 && name.Text()[1:3] == ":/" {
		return name
	}
	return word.Concat(folder, word.Of("/"), name)
}
