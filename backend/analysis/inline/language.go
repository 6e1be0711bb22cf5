package inline

import (
	"strings"

	"sayso/backend/analysis/inline/syntax"
	"sayso/backend/text/words"
)

// Language is a language's parser, and the tables of what its well-known calls do.
type Language struct {
	Name  string
	parse func(code string) *syntax.Node
	// calls are tried in order, and then the dataCalls that all languages share.
	calls     []knownCall
	libraries []library
	// environments and arguments name the variables that hold the process's own.
	environments, arguments words.Set
	// firstArgument is the index of a script's first argument among those.
	firstArgument int
	// printsResult is set where the value of the last expression is shown.
	printsResult bool
}

// knownCall is one row of a table of calls.
type knownCall struct {
	// names are matched against the end of the callee's dotted name, so "path.join" also
	// covers os.path.join. A name that starts with ^ must be all that the call spells.
	names words.Set
	// when, where it is set, narrows the row.
	when func(*call) bool
	// do notes the call's effects, or sets its result.
	do func(*call)
}

// ByShebang returns the language that a script's first line names, or nil.
func ByShebang(line string) *Language {
	switch has := func(name string) bool { return strings.HasPrefix(line, "#!") && strings.Contains(line, name) }; {
	case has("python"), has("uv run"):
		return &Python
	case has("node"), has("bun"), has("deno"), has("tsx"):
		return &JavaScript
	case has("ruby"):
		return &Ruby
	case has("perl"):
		return &Perl
	case has("php"):
		return &PHP
	default:
		return nil
	}
}

// Effects returns what code does. Where the process runs out of steps, the last effect is CutOff.
func (l *Language) Effects(code string, process Process) []Effect {
	e := newEvaluator(l, process)
	if result := e.runCode(code); l.printsResult {
		e.print(result)
	}
	return e.effects()
}

// AwkOnlyPrints reports whether an awk program certainly does nothing but print what it is given.
func AwkOnlyPrints(code string) bool { return syntax.AwkOnlyPrints(code) }

// AwkShowsInput reports whether an awk program prints a line or a field as it is.
func AwkShowsInput(code string, splits bool) bool { return syntax.AwkShowsInput(code, splits) }

// AwkIsPlain reports whether an awk program assigns nothing, and has no pattern without an action, which would print its lines.
func AwkIsPlain(code string) bool { return syntax.AwkIsPlain(code) }

// PerlOnlySubstitutes reports whether a Perl program is certainly nothing but s/a/b/.
func PerlOnlySubstitutes(code string) bool { return syntax.PerlOnlySubstitutes(code) }
