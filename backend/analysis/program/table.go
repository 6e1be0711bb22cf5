package program

import (
	"strings"

	"sayso/backend/action"
	"sayso/backend/analysis/cmdline"
	"sayso/backend/analysis/word"
)

// Entry describes a program, or one of its subcommands. Tables hold only constants and
// functions, never the result of a call, so that they cost nothing at start-up.
type Entry struct {
	// Names are separated by spaces, and the first is the usual one. "mkfs.*" covers each
	// variant. "./gradlew" marks a launcher that counts as the program where a project brings it.
	Names string
	// Flags and Style are those of a cmdline.Syntax. The value of a flag that is
	// also named "chdir" is the folder in which the program works.
	Flags  string
	Style  cmdline.Style
	Habits Habits

	// The next fields say what the command does, as they do in a Row, where no row matches.
	Operands Role
	Skip     uint8
	Output   Output
	Traits   action.Traits
	Harms    action.Harms
	Outward  Outward
	Handler  Handler

	// Reaches is set for the program of a service, and finds where its commands land, whichever row applies.
	Reaches Locator
	// Prepare runs first, whichever subcommand or row applies.
	Prepare Handler
	Subs    []Entry
	// Rows are tried in order where no subcommand applies.
	Rows []Row
}

// Row says what the commands that match a pattern do.
type Row struct {
	When cmdline.Pattern
	// Operands is the part that the operands play, after the first Skip of them.
	Operands Role
	Skip     uint8
	Output   Output
	Traits   action.Traits
	Harms    action.Harms
	// Folder is the folder whose name the command prints, as in "$GOCACHE|~/.cache/go-build".
	// The first alternative counts that needs no variable, or only one that the call has set.
	Folder string
	// Reaches replaces the entry's, and Outward says what the command does there where its verb does not.
	Reaches Locator
	Outward Outward
	// Handler adds what a table cannot say.
	Handler Handler
}

// Handler follows a command by hand.
type Handler func(*Call)

// Habits is a set of things that hold for a program whatever its arguments.
type Habits uint8

// The habits.
const (
	// IgnoresEnvironment is a builtin, which no variable can make run something else.
	IgnoresEnvironment Habits = 1 << iota
	// OnlyReadsOutside stays an everyday command where it names a file outside the project.
	OnlyReadsOutside
	// IsScript is often given to an interpreter, as in "python manage.py".
	IsScript
	// NounFirst has commands of a noun and a verb, so that it takes three words to say what one does.
	NounFirst
	// Rewrites changes the project unless its row is read-only or a flag such as --check says otherwise.
	Rewrites
	// LeavesProject is a subcommand of such a program that changes nothing of the project.
	LeavesProject
)

// Has reports whether the set holds any of other.
func (h Habits) Has(other Habits) bool { return h&other != 0 }

// Name is the entry's usual name.
func (e *Entry) Name() string {
	name, _, _ := strings.Cut(e.Names, " ")
	return name
}

// IsLauncher reports whether a project's own file of this name stands for the program.
func (e *Entry) IsLauncher(name string) bool { return word.IsAmong("./"+name, e.Names) }

// Syntax implements cmdline.Grammar.
func (e *Entry) Syntax() cmdline.Syntax {
	syntax := cmdline.Syntax{Flags: e.Flags, Style: e.Style}
	if e.Traits.Has(action.Plain | action.ReadOnly) {
		syntax.Style |= cmdline.Unordered
	}
	return syntax
}

// Subcommand implements cmdline.Grammar.
func (e *Entry) Subcommand(name string) cmdline.Grammar {
	if sub := find(e.Subs, name); sub != nil {
		return sub
	}
	return nil
}

func find(table []Entry, name string) *Entry {
	for i := range table {
		if word.IsAmong(name, table[i].Names) {
			return &table[i]
		}
	}
	return nil
}

// RowFor returns the first row that matches a line, or nil. Where an operand may be the
// value of an undeclared flag both readings count, and one that does harm wins.
func (e *Entry) RowFor(line *cmdline.Line) *Row {
	found := e.FirstRowFor(line)
	if line.IsAmbiguous() && (found == nil || found.Harms == 0) {
		if other := e.FirstRowFor(line.OtherReading()); other != nil && other.Harms != 0 {
			return other
		}
	}
	return found
}

// FirstRowFor is RowFor for one reading of the line.
func (e *Entry) FirstRowFor(line *cmdline.Line) *Row {
	for i := range e.Rows {
		// A row that lets a command run may not overlook an operand.
		if row := &e.Rows[i]; row.Traits != 0 && line.Fits(row.When) || row.Traits == 0 && line.MayFit(row.When) {
			return row
		}
	}
	return nil
}

// ownRow is what the entry says where none of its rows matches.
func (e *Entry) ownRow() Row {
	return Row{Operands: e.Operands, Skip: e.Skip, Output: e.Output, Traits: e.Traits, Harms: e.Harms, Outward: e.Outward, Handler: e.Handler}
}

// isBare reports whether the row says nothing of what the command does with its arguments.
func (r *Row) isBare() bool {
	return r.Operands == Unspecified && r.Output == UnknownOutput && r.Folder == "" && r.Handler == nil
}

// Locator finds where a command's changes land.
type Locator func(*Call) action.Destination

// Outward is what a row says that its commands do at their program's destination.
type Outward uint8

// The things that a row can say. All but the first two stand for the action.Effect of the same name.
const (
	// ByVerb leaves it to the verb in the subcommand.
	ByVerb Outward = iota
	StaysHere
	Looks
	Routine
	Changes
	Sends
	Deletes
)

// Effect is that of a value past StaysHere.
func (o Outward) Effect() action.Effect { return action.Effect(o - Looks) }
