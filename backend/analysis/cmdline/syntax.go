// Package cmdline reads a command line as its program does: subcommands, flags in any
// position, clusters, long forms and abbreviations. It knows no program: a Grammar describes one.
package cmdline

import (
	"slices"
	"strings"

	"sayso/backend/text/words"
)

// Grammar describes a program or one of its subcommands.
type Grammar interface {
	Syntax() Syntax
	// Subcommand returns nil where there is none of this name.
	Subcommand(name string) Grammar
}

// Syntax is how one level of a command reads its flags. By itself it is a Grammar without subcommands.
type Syntax struct {
	// Flags declares those that take a value or have another name, as in "r,R,recursive o,output> e=".
	// Commas part the names of one flag, and its last character may say what it Takes.
	Flags string
	Style Style
}

// Syntax implements Grammar.
func (s Syntax) Syntax() Syntax { return s }

// Subcommand implements Grammar.
func (Syntax) Subcommand(string) Grammar { return nil }

// Style is a set of ways in which a program departs from the usual reading.
type Style uint8

// The styles.
const (
	// FlagsFirst reads no flags after the first operand.
	FlagsFirst Style = 1 << iota
	// OneDash spells long flags as -name.
	OneDash
	// Abbreviates accepts any unambiguous start of a long flag.
	Abbreviates
	// OwnFlags keeps a program's flags from its subcommands.
	OwnFlags
	// Raw leaves all the arguments as operands.
	Raw
	// Unordered has operands that are a set, such as the files of rm. Those of others start with verbs.
	Unordered
)

// Has reports whether the set holds any of other.
func (s Style) Has(other Style) bool { return s&other != 0 }

// Takes says what follows a flag. It is zero for a flag that stands alone.
type Takes byte

// What a flag can take, each as its declaration spells it.
const (
	Value         Takes = '='
	AttachedValue Takes = '?' // optional, and so never a word of its own
	InputFile     Takes = '<' // a file that is read
	OutputFile    Takes = '>' // a file that is overwritten
	ShellCommand  Takes = '!' // a command that the program starts
	TwoValues     Takes = '+' // the second counts as the value
)

// declaration is one item of Syntax.Flags.
type declaration struct {
	// names are separated by commas. It is empty for a flag that is not declared.
	names string
	takes Takes
}

func parseDeclaration(text string) declaration {
	switch last := Takes(text[len(text)-1]); last {
	case Value, AttachedValue, InputFile, OutputFile, ShellCommand, TwoValues:
		return declaration{text[:len(text)-1], last}
	default:
		return declaration{names: text}
	}
}

// declaration looks a flag up by any of its names, in the subcommand first.
func (l *Line) declaration(name string) declaration {
	var abbreviated declaration
	for level, grammar := range slices.Backward(l.Chain) {
		syntax := grammar.Syntax()
		if syntax.Style.Has(OwnFlags) && level < len(l.Chain)-1 || !strings.Contains(syntax.Flags, name) {
			continue
		}
		for text := range strings.SplitSeq(syntax.Flags, " ") {
			if text == "" || !strings.Contains(text, name) {
				continue
			}
			found := parseDeclaration(text)
			if words.Lists(found.names, ',', name) {
				return found
			}
			// An ambiguous abbreviation is an error, so the first reading of it will do.
			if abbreviated.names == "" && len(name) > 1 && l.Style().Has(Abbreviates) && strings.Contains(","+found.names, ","+name) {
				abbreviated = found
			}
		}
	}
	return abbreviated
}

// flag returns the flag of a name, as yet without a value.
func (l *Line) flag(name string) Flag {
	declared := l.declaration(name)
	if declared.names == "" {
		return Flag{Name: name}
	}
	first, _, _ := strings.Cut(declared.names, ",")
	return Flag{Name: first, Takes: declared.takes, IsDeclared: true}
}

// Spellings returns each way to write a flag, such as "-r", after the subcommands that the line has.
// The first is the one that was given.
func (l *Line) Spellings(flag string) []string {
	spellings := []string{flag}
	name := strings.TrimLeft(flag, "-")
	if !isFlag(flag) || l.Style().Has(Raw) || len(name) > 1 && !l.isLong(flag) {
		return spellings
	}
	for other := range strings.SplitSeq(l.declaration(name).names, ",") {
		spelling := "--" + other
		if len(other) == 1 || l.Style().Has(OneDash) {
			spelling = "-" + other
		}
		// A subcommand may have given one of the names another meaning.
		if other != "" && spelling != flag && l.flag(other).Name == l.flag(name).Name {
			spellings = append(spellings, spelling)
		}
	}
	return spellings
}

// Uncluster takes a word such as "-rf" apart into its flags. Any other word stays whole.
func (l *Line) Uncluster(text string) []string {
	if !isFlag(text) || l.isLong(text) || l.Style().Has(Raw) || strings.Contains(text, "=") {
		return []string{text}
	}
	var flags []string
	for i := 1; i < len(text); i++ {
		if l.flag(text[i:i+1]).Takes != 0 && i+1 < len(text) {
			return []string{text} // the rest is a value
		}
		flags = append(flags, "-"+text[i:i+1])
	}
	return flags
}
