package program

import (
	"path"
	"slices"
	"strings"

	"sayso/backend/action"
	"sayso/backend/analysis/shell"
)

// transfers calls each with every source of a cp, mv or ln, and where that source ends up.
func (c *call) transfers(each func(source, destination string)) {
	sources, target := c.operands, c.value("target-directory")
	intoFolder := target != ""
	if !intoFolder {
		if len(sources) < 2 {
			// One unknown word may hold both the source and the destination.
			if strings.HasPrefix(c.operand(0), action.Hole) {
				each(sources[0], action.Hole)
			}
			return
		}
		sources, target = sources[:len(sources)-1], sources[len(sources)-1]
		intoFolder = !c.has("no-target-directory", "no-dereference") && (len(sources) > 1 || strings.HasSuffix(target, "/") || c.isDir(target))
	}
	for _, source := range sources {
		destination := target
		if below := shell.Unmarked(source); intoFolder {
			if !c.has("parents") {
				below = path.Base(below)
			}
			destination = strings.TrimSuffix(target, "/") + "/" + below
		}
		each(source, destination)
	}
}

// readInto adds the read of a source whose content goes, unseen, to a destination.
func (c *call) readInto(source, destination string, tree *action.Tree) {
	t := reading(tree)
	if file, known := c.resolve(destination); known {
		t.copiedTo = c.asInWorktree(file)
	}
	c.touch(source, t)
}

// replace adds the write of a copy. A folder is merged into what is there, so each of its entries is a write of its own.
func (c *call) replace(source, destination string, keepsLink bool) {
	change := action.Overwrite
	if c.has("no-clobber") {
		change = action.Edit
	}
	from, known := c.resolve(source)
	if known && c.isDir(source) && c.isDir(destination) && !keepsLink {
		for _, name := range c.sh.Names(c.state, from) {
			if c.exists(destination+"/"+name) && c.sh.Spend(1) {
				c.replace(from+"/"+name, destination+"/"+name, !c.isDir(from+"/"+name))
			}
		}
		change = action.Edit
	}
	content := action.Hole
	if source == "/dev/null" {
		content = ""
	}
	t := touch{kind: action.Write, change: change, content: content, keepsLink: keepsLink && !c.isDir(destination)}
	if c.has("no-clobber") && c.exists(destination) && !c.isDir(destination) {
		t.classes = namesOnly
	}
	c.touch(destination, t)
	switch {
	case c.isDir(source):
		c.plan(shell.MadeFolder, destination, "")
	case known:
		c.plan(shell.CopiedFile, destination, from)
	}
}

func copyFiles(c *call) {
	if c.has("symbolic-link") {
		c.transfers(c.symlink)
		return
	}
	c.transfers(func(source, destination string) {
		var tree *action.Tree
		if c.has("recursive", "archive") {
			tree = &action.Tree{FollowsLinks: c.has("dereference"), ExcludeFlag: "rsync --exclude=%s"}
		}
		c.readInto(source, destination, tree)
		c.replace(source, destination, !c.isDir(source) && (c.has("remove-destination") || c.leaf().name() == "install"))
	})
	c.output = shell.Stream{}
}

func install(c *call) {
	if c.has("strip-program") {
		c.isNot(plain)
	}
	if c.has("directory") {
		makeFolders(c)
	} else {
		copyFiles(c)
	}
}

func move(c *call) {
	c.transfers(func(source, destination string) {
		// A secret that moves under another name could be read there.
		read := touch{kind: action.Read, keepsLink: true, classes: incidental}
		read.copiedTo, _ = c.resolve(destination)
		c.touch(source, read)
		c.touch(source, removing(action.Move, &action.Tree{}))
		c.replace(source, destination, true)
		c.planMove(source, destination)
	})
	c.output = shell.Stream{}
}

type moved struct{ from, to string }

const maxMoves = 1024

// planMove notes that a file is gone, and that its content lives on in another.
func (c *call) planMove(source, destination string) {
	if to, known := c.resolve(destination); known && action.Known(c.state.Abs(source)) && len(c.moves) < maxMoves {
		c.moves = append(c.moves, moved{c.locate(source, true), to})
	}
	c.plan(shell.Removed, source, "")
}

// deleteMoved adds the loss of what was moved to a file that is deleted, unless something has taken its old place.
func (c *call) deleteMoved(file string, isWholeTree bool) {
	if !c.sh.Spend(len(c.moves) / 16) {
		return
	}
	lost := []string{file}
	for _, m := range slices.Backward(c.moves) {
		reached := slices.Contains(lost, m.to) || isWholeTree && action.Within(file, m.to)
		if !reached || !c.sh.IsRemoved(c.state, m.from) {
			continue
		}
		if lost = append(lost, m.from); c.workspace.Exists(m.from) {
			c.emitFile(m.from, m.from, removing(action.Delete, wholeTreeIf(c.workspace.IsDir(m.from))))
		}
	}
}

func link(c *call) {
	each := func(source, destination string) {
		if !c.has("symbolic") {
			c.readInto(source, destination, nil)
		}
		if c.has("relative") || !c.has("symbolic") {
			source = c.state.Abs(source)
		}
		c.symlink(source, destination)
	}
	if len(c.operands) == 1 && !c.has("target-directory") {
		each(c.operands[0], path.Base(c.operands[0]))
	} else {
		c.transfers(each)
	}
}

// symlink plans a link, through which later commands reach its target.
func (c *call) symlink(target, name string) {
	t := touch{kind: action.Write, change: action.Edit, content: action.Hole, keepsLink: true}
	if c.has("force") {
		t.change = action.Overwrite
	}
	c.touch(name, t)
	if action.Known(target) {
		c.plan(shell.MadeLink, name, target)
		c.certain = c.has("force") || !c.exists(name)
	}
}
