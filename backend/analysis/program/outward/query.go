package outward

import (
	"fmt"
	"io"
	"os"
	"slices"

	"sayso/backend/action"
	"sayso/backend/analysis/destination"
	"sayso/backend/analysis/inline/sql"
	"sayso/backend/analysis/program"
	"sayso/backend/analysis/program/reach"
	"sayso/backend/analysis/word"
)

// maxSQLFile is how much of a file of SQL is read.
const maxSQLFile = 32 << 20

// SQL gathers the statements that a command runs in one database.
type SQL struct {
	Dialect    sql.Dialect
	Statements []sql.Statement
	// files are those that have been read, since they may include each other.
	files []string
	// text tells these statements from others in an approval.
	text string
}

// AddText adds the statements in some text.
func (s *SQL) AddText(c *program.Call, text word.Word) {
	s.text += text.Text() + "\n"
	s.add(c, sql.Statements(text.Text(), s.Dialect))
}

// AddInput adds the statements on standard input.
func (s *SQL) AddInput(c *program.Call) {
	if text, file := c.Input(); file != "" {
		s.AddFile(c, word.Of(file))
	} else {
		s.AddText(c, text)
	}
}

// AddFile adds the statements in a file. One that cannot be read adds a statement that is not understood.
func (s *SQL) AddFile(c *program.Call, name word.Word) {
	if name.Is("-") || slices.Contains(s.files, name.Text()) || !c.Spend(1+len(s.files)/16) {
		return
	}
	s.files = append(s.files, name.Text())
	text, written := c.Disk().Content(name)
	if written || text.IsKnown() {
		c.Scripts().Note(program.ScriptName(name), text)
		s.AddText(c, text)
		return
	}
	s.text += action.Hole
	if file, size := c.Disk().OpenLarge(name); file != nil {
		defer file.Close()
		s.addStream(c, name, file, size)
	} else {
		s.add(c, []sql.Statement{{Effect: sql.Unknown, Does: "runs " + program.ScriptName(name)}})
	}
}

func (s *SQL) addStream(c *program.Call, name word.Word, file *os.File, size int64) {
	statements, err := sql.ReadStatements(io.NewSectionReader(file, 0, maxSQLFile), s.Dialect)
	// The text is too long to keep, so its size stands for it in an approval.
	c.Scripts().Note(program.ScriptName(name), word.Of(fmt.Sprintf("-- %d bytes of SQL", size)))
	if s.add(c, statements); err != nil {
		c.Scripts().CutOff(program.ScriptName(name), "what could be read of it")
	} else if size > maxSQLFile {
		c.Scripts().CutOff(program.ScriptName(name), fmt.Sprintf("the limit of %d MiB", maxSQLFile>>20))
	}
}

// add also follows the client's own commands, which start a shell or read another file.
func (s *SQL) add(c *program.Call, statements []sql.Statement) {
	for _, statement := range statements {
		switch {
		case statement.Shell != "":
			c.Scripts().Run("the database client", word.Of(statement.Shell))
		case statement.Include != "":
			s.AddFile(c, word.Of(statement.Include))
		default:
			s.Statements = append(s.Statements, statement)
		}
	}
}

// RunIn adds what the statements do in a database.
func (s *SQL) RunIn(c *program.Call, to action.Destination) {
	reach.Add(c, destination.Running(s.Statements, s.text, to))
	if harm := sql.Harm(s.Statements); harm != "" {
		c.HarmBy(action.DestroysData, harm)
	}
}

// Query judges SQL text for a database whose dialect is not known.
func Query(c *program.Call, to action.Destination, text word.Word) {
	var statements SQL
	statements.AddText(c, text)
	statements.RunIn(c, to)
}

// ScriptTexts returns the text of those files that can be read.
func ScriptTexts(c *program.Call, names []word.Word) (texts []word.Word) {
	for _, name := range names {
		if text, _ := c.Disk().Source(name); !name.Is("-") && text.IsKnown() {
			texts = append(texts, text)
			c.Scripts().Note(program.ScriptName(name), text)
		}
	}
	return texts
}

// IsScratchDatabase reports whether a database lies in memory or in temp.
func IsScratchDatabase(c *program.Call, name word.Word) bool {
	return name.Is(":memory:") || !name.IsEmpty() && !name.Contains("://") && c.Disk().Place(name).Has(action.InTemp)
}
