// Package inline finds what code in Python, JavaScript, Ruby, Perl, PHP, R, Lua,
// awk and sed does: the files that it touches, the programs that it starts, and
// the servers that it speaks to.
//
// Package syntax turns each language into the same kind of tree. One evaluator
// works out the tree's strings and lists, and looks each call up in the tables of
// the Language. It does not work out conditions, and a call that no table knows
// yields nothing.
package inline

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
	// Queries runs SQL: its word, and what its Files hold.
	Queries
	// RunsFetched evaluates text that was downloaded or decoded.
	RunsFetched
	// Destroys empties a table or deletes a store through a library. Its word is the call's name, as for the next three.
	Destroys
	// ChangesData and DeletesData do so to some of what a database holds.
	ChangesData
	DeletesData
	SendsMail
	// CallsService is a call on the client of a service. Its words are the names that lead to it, as in "Customer", "delete".
	CallsService
	// CutOff says that a part of the program was not followed. Its word names the limit.
	CutOff
)

// Effect is one thing that a program does. Its text has Holes for what is not known,
// and holds the text that Process.Getenv gave wherever a variable flows into it.
type Effect struct {
	Kind  EffectKind
	Words []string
	// Dir is where a command starts, if not where the program did.
	Dir string
	// Input is the text that a command is fed, or the body of a request or a message.
	Input string
	// Headers are those of a request, each as "Name: value".
	Headers []string
	// Files are those whose content is sent or run.
	Files []string
	// Connection is the server of a query, a message or a service's call. It is zero where the code does not show one.
	Connection Connection
}

// Connection is a server that a program speaks to.
type Connection struct {
	// Service is a kind of database, such as "postgres" or "redis", or a service, such as "aws" or "stripe".
	Service string
	// Address is a URL, a connection string, a host or a file. It is empty where the library picks it.
	Address string
}

// Process is what a program finds around it. The text that it returns has Holes for what is not known.
type Process interface {
	// Args are the words after the code or the script's name.
	Args() []string
	Getenv(name string) string
	// WithDefault returns the text of a variable that falls back to a default. Other text stays as it is.
	WithDefault(text, fallback string) string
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
