// Package inline reads the code that commands carry in other languages: it finds
// the calls in Python, JavaScript, Ruby, Perl, PHP, R, Lua and awk that touch
// files or start programs, and what sed scripts and SQL do. It reads tokens, not
// grammar, so a string or a comment is never taken for code, and code that it
// cannot follow yields nothing.
package inline

import "strings"

// EffectKind is what a call in a program does.
type EffectKind uint8

// The kinds of effect. Each has one word, a path or a text, unless it says otherwise.
const (
	RunsText EffectKind = iota
	// RunsArgv has a word for each argument.
	RunsArgv
	Reads
	ReadsTree
	Overwrites
	Appends
	Deletes
	DeletesTree
	// Copies and Moves have a source and a destination.
	Copies
	Moves
	// Requests has an HTTP method and a URL.
	Requests
	Prints
	// PrintsCredential prints what a store of secrets has handed out. Its word is the call's name.
	PrintsCredential
	ChangesDir
	Queries
	// RunsFetched evaluates text that was downloaded or decoded.
	RunsFetched
	// Destroys is a call of a library that empties a table or deletes a store. Its word is the call's name.
	Destroys
)

// Effect is one thing that a program does. Its words have Holes for what is not known.
type Effect struct {
	Kind  EffectKind
	Words []string
	// Dir is where a command starts, if not where the program did.
	Dir string
	// Input is the text that a command is fed, if any.
	Input string
}

// Language says how to cut a language's code into tokens.
type Language struct {
	Name string
	// comment starts a comment that runs to the end of the line.
	comment string
	// tripleQuotes and prefixedStrings are Python's.
	tripleQuotes, prefixedStrings bool
	// interpolation starts an expression in a double-quoted string.
	interpolation string
	// backquotesRun is set where `text` runs a shell, and bareCalls where a call needs no parentheses.
	backquotesRun, bareCalls bool
	// dotJoins is set where "." joins strings.
	dotJoins     bool
	isJavaScript bool
	// firstArgument is the index of a script's first argument in its argv.
	firstArgument int
}

// The languages.
var (
	Python     = Language{Name: "Python", comment: "#", tripleQuotes: true, prefixedStrings: true, firstArgument: 1}
	JavaScript = Language{Name: "JavaScript", isJavaScript: true, firstArgument: 2}
	// EvaluatedJavaScript is that of "node -e", whose argv names no script.
	EvaluatedJavaScript = Language{Name: "JavaScript", isJavaScript: true, firstArgument: 1}
	Ruby                = Language{Name: "Ruby", comment: "#", interpolation: "#{", backquotesRun: true, bareCalls: true}
	Perl                = Language{Name: "Perl", comment: "#", interpolation: "$", backquotesRun: true, bareCalls: true, dotJoins: true}
	PHP                 = Language{Name: "PHP", comment: "//", interpolation: "$", backquotesRun: true, dotJoins: true, firstArgument: 1}
	R                   = Language{Name: "R", comment: "#"}
	Lua                 = Language{Name: "Lua", comment: "--"}
	Awk                 = Language{Name: "awk", comment: "#"}
)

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
	default:
		return nil
	}
}

// Process is what a program finds around it. The text that it returns has Holes for what is not known.
type Process interface {
	// Args are the words after the code or the script's name.
	Args() []string
	Getenv(name string) string
	// Environ is the text of all the variables.
	Environ() string
	// LoadEnv sets the variables of a .env file.
	LoadEnv(file string)
	// IsScratch reports whether nobody would miss the database of this name.
	IsScratch(database string) bool
	// MakeTemp returns the path of a new folder in temp.
	MakeTemp() string
	// Spend counts steps, and reports whether any are left.
	Spend(steps int) bool
}

// Effects returns what code does, as far as the process has steps left.
func (l *Language) Effects(code string, process Process) []Effect {
	if !process.Spend(len(code) / 16) {
		return nil
	}
	r := reader{Process: process, language: l, tokens: l.tokens(code), variables: map[string]variable{}, functions: map[string][]parameter{}}
	r.program()
	return r.filled()
}
