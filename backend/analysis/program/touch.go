package program

import (
	"path"
	"slices"
	"strings"

	"sayso/backend/action"
	"sayso/backend/analysis/shell"
	"sayso/backend/analysis/workspace"
)

// touch is how a command treats a path.
type touch struct {
	kind   action.Kind
	change action.Change
	// tree is set where the command goes into folders.
	tree *action.Tree
	// prints is the tree's Prints for files that a listing names.
	prints func(string) bool
	// keepsLink is set where a symlink is meant itself, and not what it points to.
	keepsLink bool
	classes   marks
	content   string
	copiedTo  string
}

func reading(tree *action.Tree) touch { return touch{kind: action.Read, tree: tree} }

func writing(change action.Change, content shell.Stream) touch {
	t := touch{kind: action.Write, change: change, content: shell.Unmarked(content.Text)}
	if content.Everyday {
		t.classes = everyday
	}
	return t
}

func removing(change action.Change, tree *action.Tree) touch {
	return touch{kind: action.Write, change: change, tree: tree, keepsLink: true}
}

// wholeTreeIf returns a tree that reaches everything, or nil.
func wholeTreeIf(recursive bool) *action.Tree {
	if recursive {
		return &action.Tree{}
	}
	return nil
}

func (c *call) read(names ...string) {
	for _, name := range names {
		if name != "-" {
			c.touch(name, reading(nil))
		}
	}
}

// list adds a look at the names in folders. A look at a single file shows nothing of it.
func (c *call) list(names ...string) {
	for _, name := range names {
		if file, known := c.resolve(name); !known || c.workspace.IsDir(file) {
			c.touch(name, touch{kind: action.Read, classes: namesOnly})
		}
	}
}

func (c *call) write(change action.Change, names ...string) {
	for _, name := range names {
		if c.touch(name, writing(change, shell.UnknownStream)); !c.isDir(name) {
			c.plan(shell.WroteFile, name, action.Hole)
		}
	}
}

func (c *call) remove(name string, tree *action.Tree) {
	c.touch(name, removing(action.Delete, tree))
	c.plan(shell.Removed, name, "")
}

// plan notes a change for the commands that follow.
func (c *call) plan(kind shell.Planned, name, value string) {
	if action.Known(c.state.Abs(name)) && c.Machine == nil && !isStream(name) {
		c.state = c.state.Plan(kind, c.locate(name, kind == shell.Removed || kind == shell.MadeLink), value)
	}
}

// resolve returns the file that a name means on this machine.
func (c *call) resolve(name string) (file string, known bool) {
	if !action.Known(c.state.Abs(name)) || c.Machine != nil {
		return action.Hole, false
	}
	return c.sh.Resolve(c.state, name), true
}

func (c *call) exists(name string) bool {
	file, known := c.resolve(name)
	return known && c.workspace.Exists(file)
}

func (c *call) isDir(name string) bool {
	file, known := c.resolve(name)
	return known && c.sh.IsDir(c.state, file) == action.Yes
}

func (c *call) locate(name string, keepsLink bool) string {
	folder, base := path.Split(c.state.Abs(name))
	if !keepsLink || base == "" || base == "." || base == ".." {
		return c.sh.Resolve(c.state, name)
	}
	return path.Join(c.sh.Resolve(c.state, folder), base)
}

func isStream(name string) bool {
	device, found := strings.CutPrefix(name, "/dev/")
	first, _, _ := strings.Cut(device, "/")
	return found && !strings.Contains(device, "..") && isAmong(first, "null zero full random urandom stdin stdout stderr tty fd tcp udp")
}

// touch adds the actions on whatever a name may mean.
func (c *call) touch(name string, t touch) {
	full := c.state.Abs(name)
	listing, rest, listed := c.sh.Listed(full)
	switch {
	case fitsWord(name, "/dev/tcp/*|/dev/udp/*"):
		c.fetch(strings.Replace(strings.Replace(name[len("/dev/"):], "/", ":", 2), ":", "://", 1))
	case name == "" || isStream(name):
	case c.Machine != nil:
		c.touchElsewhere(shell.Unmarked(full), t)
	case listed:
		c.touchListed(listing, rest, t)
	case strings.HasPrefix(full, action.Hole):
		c.emitFile(shell.Unmarked(full), shell.Unmarked(full), t)
	case !action.Known(full):
		c.touchPartlyKnown(shell.Unmarked(full), t)
	default:
		file := c.locate(full, t.keepsLink)
		if t.tree != nil && c.sh.IsDir(c.state, file) == action.No {
			t.tree = nil
		}
		if (t.change == action.Delete || t.change == action.Move) && c.sh.IsOwnFile(c.state, file) {
			t.change, t.tree = action.Edit, nil // nothing that was there before is lost
		}
		if c.emitFile(file, path.Clean(full), t); t.change == action.Delete {
			c.deleteMoved(file, t.tree != nil && t.tree.Whole())
		}
	}
}

func (c *call) emitFile(file, named string, t touch) {
	if t.change == action.Edit && action.Within("/dev", file) && !action.Within("/dev/shm", file) {
		t.change = action.Overwrite
	}
	if t.kind == action.Write && c.run != nil && marksOf(c.run).Has(readOnly) {
		// A flag has made a reader write, as with find -delete and sort -o.
		c.isNot(readOnly)
		c.is(plain)
	}
	found := c.emit(c.Scope, action.Action{
		Kind: t.kind, Change: t.change, Path: file, Named: named, Tree: t.tree,
		Content: t.content, CopiedTo: t.copiedTo, Owner: c.run,
	})
	setMarks(found, marksOf(found)|t.classes)
}

// touchListed bounds the files of a listing by its roots.
func (c *call) touchListed(listing shell.Listing, rest string, t touch) {
	if listing.Tree == nil {
		t.classes |= uncertain
		for _, root := range listing.Roots {
			c.touch(root+rest, t)
		}
		return
	}
	tree := *listing.Tree
	if rest != "" {
		// The name is built on a listed one, as in "$f.bak" and "$dir/log".
		tree.Partial = true
		if base := path.Base(shell.Unmarked(action.Hole + rest)); strings.Trim(base, action.Hole+".") != "" {
			tree.Include = []string{holesAsStars(base)}
		}
	}
	tree.Prints = t.prints
	if t.tree != nil {
		tree.Prints, tree.ExcludeFlag = t.tree.Prints, t.tree.ExcludeFlag
	}
	switch {
	case t.classes.Has(namesOnly), listing.FoldersOnly && t.tree == nil && rest == "" && t.change != action.Chmod:
		if t.tree, t.classes = nil, t.classes|namesOnly; t.kind == action.Write {
			t.change = action.Edit
		}
	default:
		t.tree = &tree
	}
	t.keepsLink, t.copiedTo = false, ""
	for _, root := range listing.Roots {
		c.touch(root, t)
	}
}

func holesAsStars(text string) string {
	parts := strings.Split(text, action.Hole)
	for i, part := range parts {
		parts[i] = shell.QuoteGlob(part)
	}
	return strings.Join(parts, "*")
}

// maxCandidates is how many files a partly known name stands for before their folder stands for them.
const maxCandidates = 32

// touchPartlyKnown judges a name such as logs/$day.txt by a new file of that
// form, and by each existing one that it could mean.
func (c *call) touchPartlyKnown(full string, t touch) {
	start, _, _ := strings.Cut(full, action.Hole)
	folder, _ := path.Split(start)
	form := full[len(folder):]
	c.touch(folder+action.Show(form), t)
	if t.classes.Has(namesOnly) {
		return
	}
	t.classes |= uncertain
	glob := holesAsStars(form)
	candidates, complete := c.sh.Glob(c.state, shell.QuoteGlob(folder)+glob)
	if strings.HasPrefix(glob, "*") {
		hidden, _ := c.sh.Glob(c.state, shell.QuoteGlob(folder)+"."+glob)
		candidates = append(candidates, hidden...)
	}
	if !complete || len(candidates) > maxCandidates {
		t.tree, candidates = &action.Tree{Include: []string{"./" + glob}}, []string{folder}
	}
	if t.tree == nil && strings.HasSuffix(form, action.Hole) && t.change != action.Edit && t.change != action.Overwrite {
		t.tree = &action.Tree{} // what is unknown may lead on into a folder
	}
	for _, candidate := range candidates {
		c.touch(candidate, t)
	}
}

// touchElsewhere keeps what can be judged by its name alone on another machine or in a container.
func (c *call) touchElsewhere(full string, t touch) {
	full = path.Clean(full)
	for _, mount := range c.Machine.Mounts {
		if below, within := action.Below(mount[0], full); within {
			host := *c.Command
			host.Machine, host.Provenance = nil, host.Provenance&^action.Remote
			(&call{Command: &host, Analyzer: c.Analyzer, run: c.run, state: c.state}).touch(path.Join(mount[1], below), t)
			return
		}
	}
	disposable := slices.ContainsFunc(strings.Split(full, "/"), func(name string) bool { return workspace.IsBuildFolder(name) || name == "cache" })
	switch {
	case t.kind == action.Read && t.classes.Has(namesOnly), t.kind == action.Write && disposable:
		return
	case t.kind == action.Read:
		t.tree = nil
	case c.Machine.IsContainer && (t.change != action.Delete || t.tree == nil || strings.HasPrefix(full, action.Hole)):
		return
	case t.change == action.Overwrite || t.change == action.Move:
		t.change = action.Edit
	}
	t.classes |= incidental
	c.emitFile(full, full, t)
}

func inFolder(folder, name string) string {
	if folder == "" || path.IsAbs(name) {
		return name
	}
	return folder + "/" + name
}
