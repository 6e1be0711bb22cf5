package program

import (
	"strings"

	"sayso/backend/action"
)

// program is one entry of a table, or one subcommand of an entry. Tables hold
// only constants and named functions, so that they cost nothing at start-up.
type program struct {
	// names are separated by spaces. The first is the usual one.
	names string
	// flags declares those that take a value or have another name, as in
	// "r,R,recursive o,output> f,file< e=". The last character says what follows:
	// = a value, ? a value that must be attached, < a file that is read, > a file
	// that is overwritten, and + two values.
	flags string
	style style
	is    marks
	// do adds what the table cannot say. Without it, and unless the program is
	// read-only, an argument that names a file counts as a read of that file.
	do   func(*call)
	subs []program
	// rows apply where no subcommand does. The first that matches counts.
	rows []row
}

// row gives classes to the commands that match a pattern.
type row struct {
	// when lists the leading operands and the flags that must be there. An operand
	// may have alternatives ("rm|remove") and stars, "..." skips any operands, and "$"
	// stands for their end. A flag is "--force", "--force|yes", "--method=DELETE" or,
	// where it must be absent, "!--force".
	when string
	is   marks
	do   func(*call)
}

// style is how a program reads its flags.
type style uint8

const (
	// stops reads no flags after the first operand.
	stops style = 1 << iota
	// oneDash spells long flags as -name.
	oneDash
	// abbreviates accepts any unambiguous start of a long flag.
	abbreviates
	// ownFlags keeps a program's flags from its subcommands.
	ownFlags
	// raw leaves all the arguments as operands.
	raw
)

// Short names for the tables.
const (
	readOnly = marks(action.ReadOnly)
	everyday = marks(action.Everyday)
	plain    = marks(action.Plain)
	wrapper  = marks(action.Wrapper)
	installs = marks(action.NeedsNetwork)

	infrastructure     = harm * marks(action.DestroysInfrastructure)
	database           = harm * marks(action.DestroysData)
	volumes            = harm * marks(action.DestroysVolumes)
	registry           = harm * marks(action.ChangesRegistry)
	hosted             = harm * marks(action.DestroysHosted)
	printsCredentials  = harm * marks(action.PrintsCredentials)
	changesCredentials = harm * marks(action.ChangesCredentials)

	// permitting are the classes that let a command run, and that it must earn.
	permitting = readOnly | everyday | plain | wrapper | installs | marks(action.LocalGit) | marks(action.AgentTool)
)

func find(table []program, name string) *program {
	for i := range table {
		if isAmong(name, table[i].names) {
			return &table[i]
		}
	}
	return nil
}

// isAmong reports whether word is one of the space-separated words of list.
func isAmong(word, list string) bool { return isAmongBy(word, list, ' ') }

func isAmongBy(word, list string, separator byte) bool {
	for from := 0; word != ""; {
		at := strings.Index(list[from:], word)
		if at < 0 {
			break
		}
		start, end := from+at, from+at+len(word)
		if (start == 0 || list[start-1] == separator) && (end == len(list) || list[end] == separator) && strings.IndexByte(word, separator) < 0 {
			return true
		}
		from = start + 1
	}
	return false
}

func (p *program) name() string {
	name, _, _ := strings.Cut(p.names, " ")
	return name
}
