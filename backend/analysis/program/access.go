package program

import (
	"slices"
	"strconv"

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
	file, known := c.Resolve(name)
	below, inHome := action.Below(c.Workspace().Home(), file)
	if known && inHome && c.Place(name) == 0 && c.Exists(name) && !c.IsDir(name) && !word.Fits("/"+below, "*/.*") {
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
		if file, known := c.Resolve(name); !known || c.Workspace().IsDir(file) {
			c.Touch(name, Access{Kind: action.Read, NamesOnly: true})
		}
	}
}

// Write puts unknown text into files.
func (c *Call) Write(change action.Change, names ...word.Word) {
	for _, name := range names {
		c.Touch(name, Writing(change, command.UnknownStream))
		if !c.IsDir(name) {
			c.Plan(command.WroteFile, name, word.Unknown)
		}
	}
}

// Remove deletes a file, or the files of a tree.
func (c *Call) Remove(name word.Word, tree *action.Tree) {
	c.Touch(name, Removing(action.Delete, tree))
	c.Plan(command.Removed, name, word.Word{})
}

// Plan notes a change to a file for the commands that follow. It adds no action.
func (c *Call) Plan(kind command.Planned, name, value word.Word) {
	if c.isKnownHere(name) && !IsDevice(name) {
		c.process.Plan = c.process.Plan.With(kind, c.locate(name, kind == command.Removed || kind == command.MadeLink), value)
	}
}

// PlanFolder is Plan for a new folder.
func (c *Call) PlanFolder(name word.Word) { c.Plan(command.MadeFolder, name, word.Word{}) }

// PlanContent is Plan for a stream that is put into a file.
func (c *Call) PlanContent(name word.Word, content command.Stream, appends bool) {
	if file, known := c.Resolve(name); known && !IsDevice(name) {
		c.process.Plan = c.process.PlanWrite(file, content, appends)
	}
}

// PlanGit notes a change to git's state for the commands that follow.
func (c *Call) PlanGit(state *command.Git) { c.process.Plan.Git = state }

// MakeUp returns a path that stands for a file whose real place is not known. A write to it could land anywhere.
func (c *Call) MakeUp(name word.Word) word.Word {
	if file, known := c.Resolve(name); known {
		c.analyzer.madeUp = append(c.analyzer.madeUp, file, c.locate(name, true))
	}
	return name
}

// TempName stands for the random name of a temporary file, and differs from the others of the call.
func (c *Call) TempName(template word.Word) word.Word {
	c.analyzer.temps++
	return template.Or(word.Of("tmp.XXXXXX")).Append(strconv.Itoa(c.analyzer.temps))
}

type move struct{ from, to string }

const maxMoves = 1024

// PlanMove notes that a file is gone, and that its content lives on in another.
func (c *Call) PlanMove(source, destination word.Word) {
	if to, known := c.Resolve(destination); known && c.isKnownHere(source) && len(c.analyzer.moves) < maxMoves {
		c.analyzer.moves = append(c.analyzer.moves, move{c.locate(source, true), to})
	}
	c.Plan(command.Removed, source, word.Word{})
}

// deleteMoved adds the loss of what was moved to a file that is deleted, unless something has taken its old place.
func (c *Call) deleteMoved(file string, isWholeTree bool) {
	if !c.Spend(len(c.analyzer.moves) / 16) {
		return
	}
	lost := []string{file}
	for _, m := range slices.Backward(c.analyzer.moves) {
		isReached := slices.Contains(lost, m.to) || isWholeTree && action.Within(file, m.to)
		if !isReached || !c.process.Plan.Removes(m.from) {
			continue
		}
		lost = append(lost, m.from)
		if c.Workspace().Exists(m.from) {
			c.emitFile(m.from, m.from, Removing(action.Delete, WholeTreeIf(c.Workspace().IsDir(m.from))))
		}
	}
}
