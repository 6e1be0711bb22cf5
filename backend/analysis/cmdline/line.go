package cmdline

import (
	"slices"

	"sayso/backend/analysis/word"
)

// Line is a command line as its program reads it.
type Line struct {
	// Chain holds the program and each subcommand. It is empty where there was no grammar.
	Chain    []Grammar
	Flags    []Flag
	Operands []word.Word
	// Dashes is how many operands stand before "--", or -1.
	Dashes int

	// loose holds the indexes of the operands that may be the value of an undeclared flag.
	loose []int
	// doubtful holds the indexes in args of those whose flag may well take one.
	doubtful []int
	args     []word.Word
}

// Flag is one use of a flag.
type Flag struct {
	// Name is the first that the grammar declares, however the flag was spelled.
	Name       string
	Value      word.Word
	Takes      Takes
	IsDeclared bool
	// Level is the index in the Chain of the command that the flag follows.
	Level int
}

// Style is that of the last subcommand, with the program's way of spelling flags.
func (l *Line) Style() Style {
	if len(l.Chain) == 0 {
		return 0
	}
	return l.Chain[len(l.Chain)-1].Syntax().Style | l.Chain[0].Syntax().Style&(OneDash|Abbreviates)
}

// Values returns the value of each use of the flags, by any of their names.
func (l *Line) Values(names ...string) []word.Word {
	if len(l.Flags) == 0 {
		return nil
	}
	hidesOuter := len(l.Chain) > 1 && l.Chain[0].Syntax().Style.Has(OwnFlags)
	var values []word.Word
	for _, name := range names {
		name = l.flag(name).Name
		for _, f := range l.Flags {
			if f.Name == name && (f.Level > 0 || !hidesOuter) {
				values = append(values, f.Value)
			}
		}
	}
	return values
}

// Value returns the last value of the flags, or the empty word.
func (l *Line) Value(names ...string) word.Word {
	if values := l.Values(names...); len(values) > 0 {
		return values[len(values)-1]
	}
	return word.Word{}
}

// Has reports whether one of the flags is given, and not switched off again as in --force=false.
func (l *Line) Has(names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		values := l.Values(name)
		if len(values) == 0 {
			return false
		}
		last := values[len(values)-1]
		return !last.Is("false") && (!last.Fits("False|FALSE|f|F|0") || l.flag(name).Takes != 0)
	})
}

// Operand returns an operand, or the empty word.
func (l *Line) Operand(i int) word.Word {
	if i >= 0 && i < len(l.Operands) {
		return l.Operands[i]
	}
	return word.Word{}
}

// LastOperand returns the last operand, or the empty word.
func (l *Line) LastOperand() word.Word { return l.Operand(len(l.Operands) - 1) }

// OperandsFrom returns the operands from an index on.
func (l *Line) OperandsFrom(i int) []word.Word { return l.Operands[min(i, len(l.Operands)):] }

// IsAmbiguous reports whether an operand follows an undeclared flag, and so may be its value.
func (l *Line) IsAmbiguous() bool { return len(l.loose) > 0 }

// OtherReading returns the line as it reads if each undeclared flag takes a value.
func (l *Line) OtherReading() *Line {
	other := &Line{Chain: l.Chain, Flags: l.Flags, Dashes: l.Dashes}
	for i, operand := range l.Operands {
		if !l.isLoose(i) {
			other.Operands = append(other.Operands, operand)
		}
	}
	return other
}

// DoubtfulReadings returns the line as it reads if one of the doubtful flags takes a value, and if all do.
func (l *Line) DoubtfulReadings() []*Line {
	const most = 4
	var readings []*Line
	for _, arg := range l.doubtful[max(0, len(l.doubtful)-most):] {
		readings = append(readings, l.without(arg))
	}
	if len(l.doubtful) > 1 {
		readings = append(readings, l.without(l.doubtful...))
	}
	return readings
}

// without reads the arguments again, but for those with some indexes, which are sorted.
func (l *Line) without(indexes ...int) *Line {
	args := slices.Clone(l.args)
	for _, i := range slices.Backward(indexes) {
		args = slices.Delete(args, i, i+1)
	}
	return Parse(l.Chain[0], args)
}

func (l *Line) isLoose(operand int) bool {
	_, found := slices.BinarySearch(l.loose, operand)
	return found
}

// IsDryRun reports whether one of the usual flags asks only to say what would happen.
func (l *Line) IsDryRun() bool {
	return l.Has("dry-run", "dryrun", "what-if") && !l.Value("dry-run").Is("none") && !l.Has("no-dry-run")
}
