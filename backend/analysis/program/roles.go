package program

import (
	"slices"

	"sayso/backend/action"
	"sayso/backend/analysis/word"
)

// Role is the part that a program's operands play.
type Role uint8

// The roles.
const (
	// Unspecified leaves the operands to the Handler. Where a row says nothing else and
	// is neither read-only nor plain, they count as MayBeFiles.
	Unspecified Role = iota
	// Ignored operands name no files.
	Ignored
	// MayBeFiles counts each argument that names a file as a read of it.
	MayBeFiles
	// MayBeAnything is MayBeFiles for a program that may also start what its arguments spell.
	MayBeAnything

	// Read files are shown.
	Read
	// Listed folders have their names shown. With no operand that is the working folder.
	Listed
	// Measured files have their size or digest shown, and none of their content.
	Measured

	// Edited files are changed in place.
	Edited
	// EditedIfFiles and OverwrittenIfFiles apply to those operands that name an existing file.
	EditedIfFiles
	OverwrittenIfFiles
	// Formatted files are read, and edited where a flag such as --write or --fix says so.
	Formatted

	// Deleted files go, and folders too where the flag "recursive" is given.
	Deleted
	// DeletedTrees go with all that they hold.
	DeletedTrees
	// Trashed files and folders are moved away.
	Trashed
	// Emptied folders lose all that they hold.
	Emptied

	// Command is another command, which needs an allow of its own.
	Command
	// OwnedCommand is another command, for which this one answers.
	OwnedCommand
	// CommandAfterDashes is an OwnedCommand that follows "--", "-c" or "--command".
	CommandAfterDashes
	// ShellText is joined with spaces and run by a shell.
	ShellText
)

// TreatAs gives some words a role.
func (c *Call) TreatAs(role Role, operands []word.Word) {
	switch role {
	case Unspecified, Ignored:
	case MayBeFiles:
		c.ReadNamedFiles()
	case MayBeAnything:
		c.ReadNamedFiles()
		c.GuessCommands()
	case Read:
		c.Read(operands...)
	case Listed:
		c.List(OrHere(operands)...)
	case Measured:
		c.measure(operands)
		c.Stdout().Produce(Summary)
	case Edited:
		c.Write(action.Edit, operands...)
	case EditedIfFiles:
		c.Write(action.Edit, c.existingFiles(operands)...)
	case OverwrittenIfFiles:
		c.Write(action.Overwrite, c.existingFiles(operands)...)
	case Formatted:
		c.ReadNamedFiles()
		if c.Has("w", "write", "fix", "i", "in-place") {
			c.TreatAs(EditedIfFiles, operands)
		}
	case Deleted, DeletedTrees, Trashed, Emptied:
		for _, name := range operands {
			c.discard(role, name)
		}
	case Command:
		c.Start(c.Child(operands))
	case OwnedCommand:
		c.Start(c.OwnedChild(operands))
	case CommandAfterDashes:
		if at := word.Index(c.Argv, "--|-c|--command"); at > 0 {
			c.Start(c.OwnedChild(c.Argv[at+1:]))
		}
	case ShellText:
		c.Spawn(c.Child(nil), word.Join(operands, " "))
	}
}

// measure counts a look at a file outside every known place as a read, since its size or digest may tell something too.
func (c *Call) measure(names []word.Word) {
	for _, name := range names {
		if file, known := c.Disk().Resolve(name); known && c.Workspace().Place(file) == 0 {
			c.Read(name)
		}
	}
}

func (c *Call) existingFiles(names []word.Word) []word.Word {
	return slices.DeleteFunc(slices.Clone(names), func(name word.Word) bool { return !c.Disk().Exists(name) || c.Disk().IsDir(name) })
}

func (c *Call) discard(role Role, name word.Word) {
	switch {
	case role == Trashed:
		c.Touch(name, Trashing(c, name))
	case role != Emptied:
		c.Remove(name, WholeTreeIf(role == DeletedTrees || c.Has("recursive")))
	case c.Disk().IsDir(name):
		c.Touch(name.Append("/"), Removing(action.Delete, &action.Tree{}))
	}
}

// OrHere returns the names, or the working folder if there are none.
func OrHere(names []word.Word) []word.Word {
	if len(names) == 0 {
		return word.List(".")
	}
	return names
}
