package sql

import (
	"slices"
	"strings"
)

// The commands that a client carries out itself: psql's \dt, SQLite's .read, MySQL's source.

// startsLineCommand reports whether text, at the start of a statement, is a client's command with no backslash.
func startsLineCommand(text string) bool {
	if len(text) > 1 && (text[0] == '.' || text[0] == ':') && isWordByte(text[1]) {
		return true
	}
	first, _, hasArgument := strings.Cut(text[:min(len(text), len("DELIMITER "))], " ")
	return hasArgument && token{text: first}.is("SOURCE", "SYSTEM", "DELIMITER")
}

// backslashCommandLength measures a command, which runs to the end of its line or to the next backslash.
func backslashCommandLength(text string) int {
	switch {
	case strings.HasPrefix(text, `\!`):
		return lineLength(text)
	// SQL may follow psql's \\ and MySQL's \g on the same line.
	case strings.HasPrefix(text, `\\`), (token{text: text[:min(2, len(text))]}).is(`\g`) && (len(text) == 2 || !isWordByte(text[2])):
		return 2
	}
	for i := 1; i < len(text); i++ {
		if text[i] == '\n' || text[i] == '\\' && text[i-1] == ' ' {
			return i
		}
	}
	return len(text)
}

// The commands that only show something or set how it is shown. All of psql's that start with \d do too.
const showingCommands = `\\ \? \a \conninfo \c \connect \copyright \crosstabview \echo \else \encoding \endif \errverbose \f \g \G \gdesc \gset \gx ` +
	`\h \H \if \l \l+ \list \o \p \pset \q \qecho \quit \r \restrict \s \set \sf \sf+ \sv \t \timing \u \unrestrict \unset \warn \watch \x \z ` +
	`.bail .changes .databases .dbinfo .dump .echo .exit .explain .fullschema .header .headers .help .indexes .indices .mode .nullvalue ` +
	`.once .output .print .quit .schema .separator .show .stats .tables .timeout .timer .width :setvar`

// runClientCommand reads one of the client's own commands.
func (r *reader) runClientCommand(line string) {
	name, argument, _ := strings.Cut(strings.TrimSpace(line), " ")
	if command, isShell := strings.CutPrefix(line, `\!`); isShell {
		name, argument = `\!`, command
	}
	argument = strings.TrimSpace(argument)
	switch command := (token{text: name}); {
	case command.is("DELIMITER") && argument != "":
		r.delimiter = argument
	case command.is(`\!`, ".shell", ".system", "SYSTEM"):
		r.add(Statement{Effect: Unknown, Does: "starts a command", Shell: argument})
	case command.is(`\i`, `\ir`, `\include`, `\include_relative`, `\.`, ".read", ":r", "SOURCE") && argument != "":
		r.add(Statement{Effect: Unknown, Does: "runs a file", Include: strings.Trim(argument, `;'"`)})
	case command.is(`\copy`):
		r.readNested("COPY " + strings.ReplaceAll(argument, "stdin", "file"))
	case command.is(".import"):
		r.add(Statement{Effect: Changes, Does: "adds rows"})
	case command.is(`\c`, `\connect`) && (strings.ContainsAny(argument, "=:") || strings.Count(argument, " ") > 1):
		r.add(Statement{Effect: Unknown, Does: "connects to another server"})
	case strings.HasPrefix(name, `\d`), slices.Contains(strings.Fields(showingCommands), strings.TrimSuffix(name, ";")):
		r.add(Statement{Effect: Reads, Does: "reads"})
	default:
		r.add(notUnderstood(name))
	}
}
