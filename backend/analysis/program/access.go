package program

import (
	"sayso/backend/action"
	"sayso/backend/analysis/command"
	"sayso/backend/analysis/word"
)

// Access is how a command treats a path. Most of its fields are those of action.Action.
type Access struct {
	Kind   action.Kind
	Change action.Change
	// Tree is set where the command goes into folders.
	Tree *action.Tree
	// Prints is the tree's Prints for the files that a listing names.
	Prints func(line string) bool
	// KeepsLink is set where a symlink is meant itself, and not what it points to.
	KeepsLink bool
	// IsSetting marks a file that steers the command. What it shows of that file is not followed.
	IsSetting bool

	NamesOnly, KeepsIndex bool
	Traits                action.Traits
	Provenance            action.Provenance
	Content, CopiedTo     string
}

// Reading shows a file, or the files of a tree.
func Reading(tree *action.Tree) Access { return Access{Kind: action.Read, Tree: tree} }

// Opening is a read that needs no allow of its own, but that a deny stops.
func Opening() Access { return Access{Kind: action.Read, Provenance: action.Incidental} }

// Writing puts a stream into a file.
func Writing(change action.Change, content command.Stream) Access {
	access := Access{Kind: action.Write, Change: change, Content: content.Text.Text()}
	if content.Everyday {
		access.Traits = action.Everyday
	}
	return access
}

// Naming makes or changes a name, and leaves any content alone.
func Naming() Access { return Access{Kind: action.Write, Change: action.Edit, NamesOnly: true} }

// Removing deletes, moves or discards a file, or the files of a tree.
func Removing(change action.Change, tree *action.Tree) Access {
	return Access{Kind: action.Write, Change: change, Tree: tree, KeepsLink: true}
}

// Trashing moves a file or a folder to the trash. A single document of the person's
// is easily put back from there, so only its name changes. Anything else may be missed at once.
func Trashing(c *Call, name word.Word) Access {
	file, known := c.Disk().Resolve(name)
	below, inHome := action.Below(c.Workspace().Home(), file)
	if known && inHome && c.Disk().Place(name) == 0 && c.Disk().Exists(name) && !c.Disk().IsDir(name) && !word.Fits("/"+below, "*/.*") {
		return Access{Kind: action.Write, Change: action.Edit, KeepsLink: true}
	}
	return Removing(action.Move, &action.Tree{})
}

// WholeTreeIf returns a tree that reaches everything, or nil.
func WholeTreeIf(recursive bool) *action.Tree {
	if recursive {
		return &action.Tree{}
	}
	return nil
}

// Read shows files. The name "-" is standard input.
func (c *Call) Read(names ...word.Word) {
	for _, name := range names {
		if !name.Is("-") {
			c.Touch(name, Reading(nil))
		}
	}
}

// List looks at the names in folders. A look at a single file shows nothing of it.
func (c *Call) List(names ...word.Word) {
	for _, name := range names {
		if file, known := c.Disk().Resolve(name); !known || c.Workspace().IsDir(file) {
			c.Touch(name, Access{Kind: action.Read, NamesOnly: true})
		}
	}
}

// Write puts unknown text into files.
func (c *Call) Write(change action.Change, names ...word.Word) {
	for _, name := range names {
		c.Touch(name, Writing(change, command.UnknownStream))
		if !c.Disk().IsDir(name) {
			c.Plan().Note(command.WroteFile, name, word.Unknown)
		}
	}
}

// Remove deletes a file, or the files of a tree.
func (c *Call) Remove(name word.Word, tree *action.Tree) {
	c.Touch(name, Removing(action.Delete, tree))
	c.Plan().Note(command.Removed, name, word.Word{})
}
