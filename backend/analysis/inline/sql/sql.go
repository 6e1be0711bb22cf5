// Package sql says what each statement in SQL text does. It reads tokens and
// clauses, not a whole grammar, so it serves every database. What it does not
// understand is marked Unknown, and never passes for a read.
//
// It has a lexer of its own, because DataDog/go-sqllexer builds its tables at
// start-up, cannot read a stream, and takes for comments some text that MySQL runs.
package sql

import (
	"io"
	"slices"
	"strings"
)

// Effect is what a statement does to a database.
type Effect uint8

// The effects.
const (
	// Unknown is a statement that was not understood, or that runs code which cannot be seen.
	Unknown Effect = iota
	// Reads also covers what only sets up the session, such as BEGIN and SET.
	Reads
	// Changes adds or changes rows, tables or rights.
	Changes
	// Deletes deletes rows, drops something or revokes a right.
	Deletes
)

// Statement is what one statement does. One that does several things yields a Statement for each.
type Statement struct {
	Effect Effect
	// Wholesale is set where all the data of a column, a table or a database is lost.
	Wholesale bool
	// RolledBack is set for a change of rows that the text itself certainly takes back.
	RolledBack bool
	// Table is the table or other object that is changed, where that is known.
	Table string
	// Does says it for a person, as in "deletes every row from users".
	Does string
	// Shell is a command that the client starts, and Include a file of statements that it runs.
	Shell, Include string
}

// Statements returns what the statements in text do, in order and without repeats.
func Statements(text string, dialect Dialect) []Statement {
	var found statementSet
	for _, reading := range dialect.readings() {
		found.read(lexer{dialect: reading, window: text})
	}
	return found.list
}

// ReadStatements is Statements for text of any size. After an error it returns what it had found until then.
func ReadStatements(source io.ReadSeeker, dialect Dialect) ([]Statement, error) {
	var found statementSet
	for _, reading := range dialect.readings() {
		if _, err := source.Seek(0, io.SeekStart); err != nil {
			return found.list, err
		}
		if found.read(lexer{dialect: reading, source: source}); found.err != nil {
			break
		}
	}
	return found.list, found.err
}

// Harm says what the first of the statements that destroys data wholesale and for good does, or "".
func Harm(statements []Statement) string {
	for _, statement := range statements {
		if statement.Wholesale && !statement.RolledBack {
			return statement.Does
		}
	}
	return ""
}

// statementSet keeps statements in order, and each only once, since a dump repeats a few of them endlessly.
type statementSet struct {
	list []Statement
	seen map[Statement]bool
	err  error
}

func (s *statementSet) add(statement Statement) {
	if s.seen[statement] {
		return
	}
	if s.seen == nil {
		s.seen = map[Statement]bool{}
	}
	// A part of the lexer's window would keep all of it in memory.
	statement.Table = strings.Clone(statement.Table)
	s.seen[statement] = true
	s.list = append(s.list, statement)
}

func (s *statementSet) read(text lexer) {
	r := reader{lexer: text, found: s}
	r.readAll()
	r.endTransaction(false)
	s.err = r.err
}

// reader cuts text into statements, and follows its transactions.
type reader struct {
	lexer
	found         *statementSet
	inTransaction bool
	// uncommitted holds what a ROLLBACK would still take back.
	uncommitted statementSet
	// depth counts the strings of SQL around the text that is being read.
	depth int
}

// maxDepth is how deeply SQL may stand in strings.
const maxDepth = 8

func (r *reader) readAll() {
	r.delimiter = ";"
	var statement clause
	listsRows := false
	for {
		switch next := r.next(len(statement) == 0); next.kind {
		case endOfInput, terminator, clientCommand:
			// Most of psql's commands leave the statement around them open, but its first half is judged alone.
			r.readStatement(statement)
			if statement = statement[:0]; next.kind == endOfInput {
				return
			}
			if next.kind == clientCommand {
				r.runClientCommand(next.text)
			}
		default:
			statement = append(statement, next)
			listsRows = len(statement) > 1 && (listsRows || next.is("VALUES") && statement[0].is("INSERT", "REPLACE"))
			if listsRows && next.is("VALUES", ",") {
				r.skipRows()
			}
		}
	}
}

func (r *reader) readStatement(statement clause) {
	if len(statement) == 0 {
		return
	}
	first := statement[0]
	switch isBare := len(statement) == 1 || len(statement) == 2 && statement[1].is("TRANSACTION", "TRAN", "WORK"); {
	case first.is("ROLLBACK") && isBare:
		r.endTransaction(true)
	case !first.is("SELECT", "INSERT", "UPDATE", "DELETE", "WITH", "EXPLAIN"):
		// Any other statement may commit, as one that changes a table's form does in MySQL.
		r.endTransaction(false)
		r.inTransaction = first.is("BEGIN", "START") && isBare && r.depth == 0
	}
	statement.describe(r.add)
	for i, part := range statement {
		if part.kind == literalString && statement.runsString(i) {
			r.readNested(part.content())
		}
	}
	if from := statement.find("FROM"); first.is("COPY") && from >= 0 && statement.at(from+1).is("STDIN") && r.startsNewLine() {
		r.skipCopyData()
	}
}

func (r *reader) startsNewLine() bool {
	return strings.HasPrefix(r.window, "\n") || strings.HasPrefix(r.window, "\r\n")
}

// readNested reads SQL that stands in a string.
func (r *reader) readNested(text string) {
	if r.depth == maxDepth {
		r.add(Statement{Wholesale: true, Does: "nests SQL in strings deeper than the limit of 8 levels"})
		return
	}
	nested := reader{lexer: lexer{dialect: r.dialect, window: text}, found: r.found, depth: r.depth + 1}
	nested.readAll()
}

func (r *reader) add(statement Statement) {
	if r.inTransaction && slices.Contains([]Effect{Changes, Deletes}, statement.Effect) {
		r.uncommitted.add(statement)
	} else {
		r.found.add(statement)
	}
}

func (r *reader) endTransaction(rolledBack bool) {
	for _, statement := range r.uncommitted.list {
		statement.RolledBack = rolledBack
		r.found.add(statement)
	}
	r.inTransaction, r.uncommitted = false, statementSet{}
}
