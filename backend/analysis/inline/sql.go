package inline

import "sayso/backend/analysis/inline/sql"

// SQLHarm says what a statement in the text destroys wholesale and for good, or "".
func SQLHarm(text string) string { return sql.Harm(sql.Statements(text, sql.AnyDialect)) }

// SQLShellEscapes returns the commands that the text hands to a shell.
func SQLShellEscapes(text string) (commands []string) {
	for _, statement := range sql.Statements(text, sql.AnyDialect) {
		if statement.Shell != "" {
			commands = append(commands, statement.Shell)
		}
	}
	return commands
}

// SQLIncludes returns the files whose statements the text has a client run.
func SQLIncludes(text string) (files []string) {
	for _, statement := range sql.Statements(text, sql.AnyDialect) {
		if statement.Include != "" {
			files = append(files, statement.Include)
		}
	}
	return files
}
