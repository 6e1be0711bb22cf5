package program

import (
	"slices"
	"strconv"

	"sayso/backend/action"
	"sayso/backend/analysis/command"
	"sayso/backend/analysis/word"
)

// Plan tells the commands that follow what this one does to files and to git. It adds no action.
type Plan struct{ call *Call }

func (c *Call) Plan() Plan { return Plan{c} }

// Git is what the call has done to git's state so far.
func (p Plan) Git() *command.Git { return p.call.process.Plan.Git }

// Note records a change to a file for the commands that follow. It adds no action.
func (p Plan) Note(kind command.Planned, name, value word.Word) {
	if p.call.isKnownHere(name) && !IsDevice(name) {
		p.call.process.Plan = p.call.process.Plan.With(kind, p.call.locate(name, kind == command.Removed || kind == command.MadeLink), value)
	}
}

// NoteFolder is Note for a new folder.
func (p Plan) NoteFolder(name word.Word) { p.Note(command.MadeFolder, name, word.Word{}) }

// NoteContent is Note for a stream that is put into a file.
func (p Plan) NoteContent(name word.Word, content command.Stream, appends bool) {
	if file, known := p.call.Disk().Resolve(name); known && !IsDevice(name) {
		p.call.process.Plan = p.call.process.PlanWrite(file, content, appends)
	}
}

// NoteGit records a change to git's state for the commands that follow.
func (p Plan) NoteGit(state *command.Git) { p.call.process.Plan.Git = state }

// MakeUp returns a path that stands for a file whose real place is not known. A write to it could land anywhere.
func (p Plan) MakeUp(name word.Word) word.Word {
	if file, known := p.call.Disk().Resolve(name); known {
		p.call.analyzer.madeUp = append(p.call.analyzer.madeUp, file, p.call.locate(name, true))
	}
	return name
}

// TempName stands for the random name of a temporary file, and differs from the others of the call.
func (p Plan) TempName(template word.Word) word.Word {
	p.call.analyzer.temps++
	return template.Or(word.Of("tmp.XXXXXX")).Append(strconv.Itoa(p.call.analyzer.temps))
}

type move struct{ from, to string }

const maxMoves = 1024

// NoteMove records that a file is gone, and that its content lives on in another.
func (p Plan) NoteMove(source, destination word.Word) {
	if to, known := p.call.Disk().Resolve(destination); known && p.call.isKnownHere(source) && len(p.call.analyzer.moves) < maxMoves {
		p.call.analyzer.moves = append(p.call.analyzer.moves, move{p.call.locate(source, true), to})
	}
	p.Note(command.Removed, source, word.Word{})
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
