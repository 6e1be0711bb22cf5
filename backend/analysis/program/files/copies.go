package files

import (
	"path"

	"sayso/backend/action"
	"sayso/backend/analysis/command"
	"sayso/backend/analysis/program"
	"sayso/backend/analysis/word"
)

// EachTransfer calls each with every source of a cp, mv or ln, and where that source ends up.
func EachTransfer(c *program.Call, each func(source, destination word.Word)) {
	sources, target := c.Operands, c.Value("target-directory")
	intoFolder := !target.IsEmpty()
	if !intoFolder {
		if len(sources) < 2 {
			// One unknown word may hold both the source and the destination.
			if c.Operand(0).StartsUnknown() {
				each(sources[0], word.Unknown)
			}
			return
		}
		sources, target = sources[:len(sources)-1], c.LastOperand()
		intoFolder = !c.Has("no-target-directory", "no-dereference") && (len(sources) > 1 || target.HasSuffix("/") || c.Disk().IsDir(target))
	}
	for _, source := range sources {
		switch {
		case !intoFolder:
			each(source, target)
		case c.Has("parents"):
			each(source, target.TrimSuffix("/").Append("/"+source.Text()))
		default:
			each(source, target.TrimSuffix("/").Append("/"+path.Base(source.Text())))
		}
	}
}

// ReadInto adds the read of a source whose content goes, unseen, to a destination.
func ReadInto(c *program.Call, source, destination word.Word, tree *action.Tree) {
	access := program.Reading(tree)
	if file, known := c.Disk().Resolve(destination); known {
		access.CopiedTo = file
		// A worktree that the call has only just added is not on disk yet, so its files get a place in this one.
		if below, isNew := c.Plan().Git().InAddedWorktree(file); isNew {
			access.CopiedTo = path.Join(c.Workspace().Worktree(), word.Unknown.String(), below)
		}
	}
	c.Touch(source, access)
}

// Replace adds the write of a copy. A folder is merged into what is there, so each of its entries is a write of its own.
func Replace(c *program.Call, source, destination word.Word, keepsLink bool) {
	access := program.Writing(action.Overwrite, command.UnknownStream)
	if source.Is("/dev/null") {
		access.Content = ""
	}
	from, known := c.Disk().Resolve(source)
	if c.Disk().IsDir(source) && c.Disk().IsDir(destination) && !keepsLink {
		for _, name := range c.Disk().Names(from) {
			entry, replaced := word.Of(from+"/"+name), destination.Append("/"+name)
			if c.Disk().Exists(replaced) && c.Spend(1) {
				Replace(c, entry, replaced, !c.Disk().IsDir(entry))
			}
		}
		access.Change = action.Edit
	}
	if c.Has("no-clobber") {
		access.Change, access.NamesOnly = action.Edit, c.Disk().Exists(destination) && !c.Disk().IsDir(destination)
	}
	access.KeepsLink = keepsLink && !c.Disk().IsDir(destination)
	c.Touch(destination, access)
	switch {
	case c.Disk().IsDir(source):
		c.Plan().NoteFolder(destination)
	case known:
		c.Plan().Note(command.CopiedFile, destination, word.Of(from))
	}
}

func copyFiles(c *program.Call) {
	if c.Has("symbolic-link") {
		EachTransfer(c, func(target, name word.Word) { symlink(c, target, name) })
	} else {
		copyEach(c, c.Has("remove-destination"))
	}
}

// copyEach writes through a symlink at a destination, unless it removes that first.
func copyEach(c *program.Call, removesDestination bool) {
	EachTransfer(c, func(source, destination word.Word) {
		var tree *action.Tree
		if c.Has("recursive", "archive") {
			tree = &action.Tree{FollowsLinks: c.Has("dereference"), ExcludeFlag: "rsync --exclude=%s"}
		}
		ReadInto(c, source, destination, tree)
		Replace(c, source, destination, removesDestination && !c.Disk().IsDir(source))
	})
	c.Stdout().Produce(program.NoOutput)
}

func install(c *program.Call) {
	if c.Has("strip-program") {
		c.Unmark(action.Plain)
	}
	if c.Has("directory") {
		makeFolders(c)
	} else {
		copyEach(c, true)
	}
}

// Move follows mv.
func Move(c *program.Call) {
	EachTransfer(c, func(source, destination word.Word) {
		// A secret that moves under another name could be read there.
		read := program.Opening()
		read.KeepsLink = true
		read.CopiedTo, _ = c.Disk().Resolve(destination)
		c.Touch(source, read)
		if isInTrash(c, read.CopiedTo) {
			c.Touch(source, program.Trashing(c, source))
		} else {
			c.Touch(source, program.Removing(action.Move, &action.Tree{}))
		}
		Replace(c, source, destination, true)
		c.Plan().NoteMove(source, destination)
	})
	c.Stdout().Produce(program.NoOutput)
}

func isInTrash(c *program.Call, file string) bool {
	below, inHome := action.Below(c.Workspace().Home(), file)
	return inHome && word.Fits(below, ".Trash/*|.local/share/Trash/files/*")
}

func link(c *program.Call) {
	each := func(source, destination word.Word) {
		if !c.Has("symbolic") {
			ReadInto(c, source, destination, nil)
		}
		if c.Has("relative") || !c.Has("symbolic") {
			source = c.Disk().Abs(source)
		}
		symlink(c, source, destination)
	}
	if len(c.Operands) == 1 && !c.Has("target-directory") {
		each(c.Operands[0], c.Operands[0].Map(path.Base))
	} else {
		EachTransfer(c, each)
	}
}

// symlink plans a link, through which later commands reach its target.
func symlink(c *program.Call, target, name word.Word) {
	access := program.Writing(action.Edit, command.UnknownStream)
	access.KeepsLink = true
	if c.Has("force") {
		access.Change = action.Overwrite
	}
	c.Touch(name, access)
	if !target.IsKnown() {
		return
	}
	c.Plan().Note(command.MadeLink, name, target)
	if c.Has("force") || !c.Disk().Exists(name) {
		c.CannotFail()
	}
}
