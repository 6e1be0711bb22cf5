package inline

import (
	"cmp"
	"slices"
	"strings"

	"sayso/backend/action"
)

// SQLHarm says what a statement in the text destroys wholesale and for good, or "".
func SQLHarm(sql string) string {
	// undoable is the harm that a rollback would still take back.
	inTransaction, undoable := false, ""
	for _, statement := range sqlStatements(sql) {
		if len(statement) == 0 {
			continue
		}
		harm := statementHarm(statement)
		switch start := strings.ToUpper(excerpt(statement)); {
		case isAmong(start, "ROLLBACK", "ROLLBACK TRANSACTION", "ROLLBACK WORK"):
			inTransaction, undoable = false, ""
		// Any other statement may commit, as one that changes a table's form does in MySQL.
		case inTransaction && isAmong(strings.ToUpper(statement[0]), "SELECT", "INSERT", "UPDATE", "DELETE", "WITH", "EXPLAIN"):
			undoable = cmp.Or(undoable, harm)
		case undoable != "" || harm != "":
			return cmp.Or(undoable, harm)
		default:
			inTransaction = isAmong(start, "BEGIN", "BEGIN TRANSACTION", "BEGIN WORK", "START TRANSACTION")
		}
	}
	return undoable
}

// SQLShellEscapes returns the commands that the text hands to a shell.
func SQLShellEscapes(sql string) []string { return afterCommands(sql, `\!`, ".shell ", ".system ") }

// SQLIncludes returns the files whose statements the text has a client run.
func SQLIncludes(sql string) []string {
	files := afterCommands(sql, `\i `, `\ir `, `\include `, ".read ", "source ", "SOURCE ")
	for i, file := range files {
		files[i] = strings.Trim(file, ` ;'"`)
	}
	return files
}

// afterCommands returns the rest of each line that starts with one of a client's own commands.
func afterCommands(sql string, commands ...string) []string {
	var rests []string
	for line := range strings.Lines(sql) {
		for _, command := range commands {
			if rest, found := strings.CutPrefix(strings.TrimSpace(line), command); found {
				rests = append(rests, rest)
			}
		}
	}
	return rests
}

// sqlStatements cuts text into statements of words, without comments and with each string emptied.
func sqlStatements(sql string) [][]string {
	statements := [][]string{nil}
	// built holds the statements in strings that are executed, or that a query pieces together.
	var built [][]string
	for sql != "" {
		length, word := 1, sql[:1]
		until := func(closer string, from int) int {
			if at := strings.Index(sql[from:], closer); at >= 0 {
				return from + at + len(closer)
			}
			return len(sql)
		}
		switch {
		case strings.HasPrefix(sql, "--"), sql[0] == '\\' && !strings.HasPrefix(sql, `\g`):
			length, word = until("\n", 1), ""
		case strings.HasPrefix(sql, "/*") && !strings.HasPrefix(sql, "/*!"):
			length, word = until("*/", 2), ""
		case sql[0] == '\'':
			length, word = until("'", 1), "''"
			if isCode(statements[len(statements)-1], sql[length:]) {
				built = append(built, sqlStatements(strings.Trim(sql[:length], "'"))...)
			}
		case sql[0] == '"' || sql[0] == '`':
			length = until(sql[:1], 1)
			word = sql[:length]
		case sql[0] == ';', sql[0] == '\\', strings.HasPrefix(sql, "$$"):
			statements, word = append(statements, nil), ""
		case isNameByte(sql[0]):
			length = nameLength(sql)
			word = sql[:length]
		}
		if sql = sql[length:]; strings.TrimSpace(word) != "" {
			statements[len(statements)-1] = append(statements[len(statements)-1], word)
		}
	}
	return append(statements, built...)
}

// isCode tells by the words before a string and the text after it whether the string holds SQL.
func isCode(before []string, after string) bool {
	recent := strings.ToUpper(strings.Join(before[max(0, len(before)-3):], " "))
	return strings.Contains(recent, "EXEC") || strings.HasSuffix(recent, "SELECT") && strings.HasPrefix(strings.TrimSpace(after), "||")
}

func statementHarm(words []string) string {
	upper := make([]string, len(words))
	for i, word := range words {
		upper[i] = strings.ToUpper(word)
	}
	at := func(i int) string {
		if i >= 0 && i < len(upper) {
			return upper[i]
		}
		return ""
	}
	if at(0) == "CREATE" && at(2) == "REPLACE" && isAmong(at(3), "TABLE", "SCHEMA", "DATABASE") {
		return "replaces " + excerpt(words[3:min(5, len(words))])
	}
	if at(0) == "EXPLAIN" && !slices.Contains(upper, "ANALYZE") || isAmong(at(0), "GRANT", "REVOKE", "CREATE", "SHOW") {
		return ""
	}
	for i, word := range upper {
		startsClause := i == 0 || isAmong(at(i-1), "(", ")", "BEGIN", "THEN", "ANALYZE", "GO", "$", "!", action.Hole)
		switch {
		case word == "DROP" && dropsData(upper, at(i+1), startsClause):
			return "drops " + excerpt(words[i+1:])
		case word == "TRUNCATE" && startsClause && at(i+1) != "(":
			return "empties " + excerpt(words[i+1:])
		case word == "DELETE" && (startsClause || at(i-1) == "DETACH") && !isFiltered(upper):
			return "deletes every row " + excerpt(words[i+1:])
		case word == "UPDATE" && startsClause && !isFiltered(upper[i:]):
			return "changes every row of " + excerpt(words[i+1:min(i+2, len(words))])
		}
	}
	return ""
}

// dropsData tells by the word after a DROP whether rows are lost, and not only what can be built again.
func dropsData(statement []string, object string, startsClause bool) bool {
	switch {
	case isAmong(object, "TABLE", "DATABASE", "SCHEMA"):
		return true
	case object == "EXTENSION":
		return slices.Contains(statement, "CASCADE")
	case startsClause:
		return !isAmong(object, "INDEX", "VIEW", "MATERIALIZED", "TRIGGER", "FUNCTION", "PROCEDURE", "POLICY", "TEMPORARY")
	default:
		return statement[0] == "ALTER" && !isAmong(object, "CONSTRAINT", "INDEX", "KEY", "FOREIGN", "PRIMARY", "DEFAULT", "NOT", "CHECK")
	}
}

// isFiltered reports whether a statement has a WHERE of its own that is not always true.
func isFiltered(upper []string) bool {
	const longest = 4096 // words
	upper = upper[:min(len(upper), longest)]
	depth := 0
	for i, word := range upper {
		switch word {
		case "(":
			depth++
		case ")":
			depth--
		case "WHERE", "LIMIT":
			if depth <= 0 || upper[0] == "WITH" {
				return word == "LIMIT" || !slices.ContainsFunc(strings.Split(strings.Join(upper[i+1:], " "), " OR "), func(condition string) bool {
					return isAmong(condition, "1", "TRUE", "1 = 1", "0 = 0", "'' = ''")
				})
			}
		}
	}
	return false
}

func excerpt(words []string) string {
	const longest = 6
	return strings.ReplaceAll(strings.Join(words[:min(len(words), longest)], " "), " . ", ".")
}
