package program

import (
	"path"
	"strings"

	"sayso/backend/action"
	"sayso/backend/analysis/command"
	"sayso/backend/analysis/word"
	"sayso/backend/analysis/workspace"
)

// Workspace answers questions about resolved paths and repositories on this machine.
func (c *Call) Workspace() *workspace.Workspace { return c.process.Session.Workspace }

// Machine is the other machine or the container in which the command runs, or nil.
func (c *Call) Machine() *command.Machine { return c.scope.Machine }

// Abs puts a name below the working folder.
func (c *Call) Abs(name word.Word) word.Word { return c.process.Abs(name) }

// Resolve returns the file that a name means on this machine. It is a Hole where that is not known.
func (c *Call) Resolve(name word.Word) (file string, known bool) {
	if !c.isKnownHere(name) {
		return action.Hole, false
	}
	return c.process.Resolve(name.Text()), true
}

func (c *Call) isKnownHere(name word.Word) bool { return c.Machine() == nil && c.Abs(name).IsKnown() }

// locate resolves a known name. With keepsLink, a symlink at its end is not followed.
func (c *Call) locate(name word.Word, keepsLink bool) string {
	folder, base := path.Split(c.Abs(name).Text())
	if !keepsLink || base == "" || base == "." || base == ".." {
		return c.process.Resolve(name.Text())
	}
	folder = c.process.Resolve(folder)
	return path.Join(folder, c.Workspace().Spelling(folder, base))
}

// Exists reports whether something lies at a name before the call starts.
func (c *Call) Exists(name word.Word) bool {
	file, known := c.Resolve(name)
	return known && c.Workspace().Exists(file)
}

// IsDir reports whether a folder certainly lies at a name by now.
func (c *Call) IsDir(name word.Word) bool {
	file, known := c.Resolve(name)
	return known && c.process.IsDir(file) == action.Yes
}

// IsLink reports whether a name is known to be a symlink by now.
func (c *Call) IsLink(name word.Word) bool {
	file, known := c.Resolve(name)
	return known && file != c.locate(name, true)
}

// Place says where a name lies. It is empty for one that lies outside, or that is not known.
func (c *Call) Place(name word.Word) action.Place {
	if file, known := c.Resolve(name); known {
		return c.Workspace().Place(file)
	}
	return 0
}

// Names lists what lies in a resolved folder by now.
func (c *Call) Names(dir string) []string { return c.process.Names(dir) }

// Open returns the stream that a file feeds, with the secrets that it holds.
func (c *Call) Open(name word.Word) command.Stream { return c.process.Open(name) }

// Content returns the text of a file, which may be unknown, and whether the call itself wrote it.
func (c *Call) Content(name word.Word) (text word.Word, written bool) {
	if !c.isKnownHere(name) {
		return word.Unknown, false
	}
	stream := c.process.Open(name)
	if stream.File == "" {
		return stream.Text, true
	}
	return c.process.Content(stream.File)
}

// WasWritten reports whether the call itself has written a file.
func (c *Call) WasWritten(name word.Word) bool {
	_, written := c.Content(name)
	return written
}

// Input returns the text on standard input, and the name of the file that holds it, if one on disk does.
func (c *Call) Input() (text word.Word, file string) {
	if c.Stdin.File == "" {
		return c.Stdin.Text, ""
	}
	text, written := c.process.Content(c.Stdin.File)
	if written {
		return text, ""
	}
	return text, c.Stdin.File
}

// Nearest finds a project's file in the working folder or above, and returns its folder and text.
func (c *Call) Nearest(names ...string) (dir, text string) {
	dir, known := c.Resolve(word.Of("."))
	for ; known && len(dir) > 1 && strings.Contains(dir, "/"); dir = path.Dir(dir) {
		for _, name := range names {
			if text, written := c.Source(word.Of(dir + "/" + name)); written || text.IsKnown() {
				return dir, text.Text()
			}
		}
		if dir == c.Workspace().Worktree() {
			break
		}
	}
	return "", ""
}

// Git is what the call has done to git's state so far.
func (c *Call) Git() *command.Git { return c.process.Plan.Git }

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
