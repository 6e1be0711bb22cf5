package sql

import (
	"slices"
	"strings"
)

// maxVerbs bounds the work on one statement, each of whose verbs is read to the statement's end.
const maxVerbs = 256

// describe reports each thing that a statement does.
func (c clause) describe(report func(Statement)) {
	first := c[0]
	if first.is("EXPLAIN") && !c.has("ANALYZE", "ANALYSE") || first.is("SHOW", "DESCRIBE", "DESC") {
		report(Statement{Effect: Reads, Does: "reads"})
		return
	}
	if first.is("CREATE", "GRANT", "REVOKE", "COMMENT") {
		// The verbs in a routine, a trigger or a right are not carried out now.
		if report(c.describeByFirstWord()); !c.at(1).is("TABLE") {
			return
		}
	}
	// A verb can also stand further in: in a WITH, a block of code, or SQL Server's statements with no semicolons.
	verbs := 0
	for i := range c {
		if change, isChange := c.changeAt(i); isChange {
			if verbs++; verbs > maxVerbs {
				report(Statement{Wholesale: true, Does: "has more changes in one statement than the limit of 256"})
				return
			}
			report(change)
		}
	}
	if verbs == 0 {
		report(c.describeByFirstWord())
	}
}

// startsChange tells the verb of a change at i from the same word in a name, a right or a rule such as ON DELETE CASCADE.
func (c clause) startsChange(i int) bool {
	verb, previous, next := c[i], c.at(i-1), c.at(i+1)
	if verb.kind != word || !verb.is("DROP", "TRUNCATE", "DELETE", "UPDATE", "INSERT") || next.kind == symbol || previous.is("ON", "FOR", ".") {
		return false
	}
	startsClause := i == 0 || previous.kind == hole || previous.is("(", ")", "BEGIN", "THEN", "ELSE", "LOOP", "ANALYZE", "DETACH")
	switch {
	case verb.is("DROP"):
		return startsClause || c[0].is("ALTER") || next.is("TABLE", "DATABASE", "SCHEMA")
	case verb.is("TRUNCATE"):
		return startsClause || next.is("TABLE")
	case verb.is("DELETE"):
		return startsClause || next.is("FROM")
	case verb.is("INSERT"):
		return startsClause || next.is("INTO")
	default:
		const longestTarget = 64 // tokens
		return !next.is("SET") && c[i:min(len(c), i+longestTarget)].has("SET") && !previous.is("KEY")
	}
}

// changeAt describes the change whose verb stands at i, if one does.
func (c clause) changeAt(i int) (change Statement, isChange bool) {
	if !c.startsChange(i) {
		return Statement{}, false
	}
	verb, next, rest := c[i], c.at(i+1), c.from(i+1).before(")")
	table := rest.objectName()
	switch {
	case verb.is("DROP"):
		return c.describeDrop(i), true
	case verb.is("TRUNCATE"):
		return Statement{Effect: Deletes, Wholesale: true, Table: table, Does: phrase("empties", table)}, true
	case verb.is("INSERT"):
		return Statement{Effect: Changes, Wholesale: next.is("OVERWRITE"), Table: table, Does: phrase("adds rows", "to", table)}, true
	}
	// Cypher and MERGE pick the rows before the verb.
	everyRow := !rest.picksRows() && (!c[0].is("MATCH", "MERGE") || !c.picksRows() && !c.has("{", "MATCHED"))
	switch {
	case verb.is("DELETE") && everyRow:
		return Statement{Effect: Deletes, Wholesale: true, Table: table, Does: phrase("deletes every row", "from", table)}, true
	case verb.is("DELETE"):
		return Statement{Effect: Deletes, Table: table, Does: phrase("deletes rows", "from", table)}, true
	case everyRow:
		return Statement{Effect: Changes, Wholesale: true, Table: table, Does: phrase("changes every row", "of", table)}, true
	default:
		return Statement{Effect: Changes, Table: table, Does: phrase("changes rows", "of", table)}, true
	}
}

// describeDrop tells a DROP that loses rows from one of what can be built again.
func (c clause) describeDrop(i int) Statement {
	object := c.at(i + 1)
	kind, name := strings.ToLower(object.text), c.from(i+2).objectName()
	drop := Statement{Effect: Deletes, Table: name, Does: phrase("drops "+kind, name)}
	switch {
	case object.is("TABLE", "DATABASE", "SCHEMA"):
		drop.Wholesale = true
	case object.is("EXTENSION"):
		drop.Wholesale = c.has("CASCADE")
	case object.is("MATERIALIZED", "TEMPORARY", "OWNED"):
		drop.Table = c.from(i + 3).objectName()
		drop.Does = phrase("drops "+kind, strings.ToLower(c.at(i+2).text), drop.Table)
		drop.Wholesale = object.is("OWNED")
	case !c[0].is("ALTER"):
		drop.Wholesale = !object.is("INDEX", "VIEW", "TRIGGER", "FUNCTION", "PROCEDURE", "POLICY")
	case object.is("CONSTRAINT", "INDEX", "KEY", "FOREIGN", "PRIMARY", "DEFAULT", "NOT", "CHECK", "IDENTITY", "EXPRESSION"):
		return c.describeByFirstWord()
	default:
		if !object.is("COLUMN", "PARTITION") {
			kind, name = "column", c.from(i+1).objectName()
		}
		drop.Wholesale, drop.Table = true, c.from(2).objectName()
		drop.Does = phrase(phrase("drops "+kind, name), "of", drop.Table)
	}
	return drop
}

func (c clause) describeByFirstWord() Statement {
	switch first := c[0]; {
	case first.is("SELECT", "WITH", "VALUES", "TABLE", "FROM", "EXPLAIN", "SUMMARIZE", "("):
		return c.describeQuery()
	case first.is("SET") && c.at(1).is("GLOBAL", "PERSIST", "PASSWORD"), first.is("PRAGMA") && c.has("="):
		return Statement{Effect: Changes, Does: "changes a setting"}
	case first.is("BEGIN", "START", "END", "COMMIT", "ROLLBACK", "SAVEPOINT", "RELEASE") && len(c) <= 4 && !c.has("(", "REPLICA", "SLAVE", "EXEC", "EXECUTE", "CALL"),
		first.is("SET", "RESET") && !c.has("(", "MASTER", "REPLICA", "SLAVE", "GLOBAL"), first.is("USE") && len(c) == 2,
		first.is("PRAGMA", "EXIT", "QUIT", "FETCH", "CLOSE"):
		return Statement{Effect: Reads, Does: "reads"}
	case first.is("COPY") && c.has("PROGRAM"):
		return notUnderstood("COPY with a program")
	case first.is("COPY") && c.find("TO") > 0:
		return c.from(1).describeQuery()
	case first.is("COPY", "REPLACE", "UPSERT", "MERGE"):
		table := c.from(1).objectName()
		return Statement{Effect: Changes, Table: table, Does: phrase("adds rows", "to", table)}
	case first.is("CREATE", "ALTER"):
		return c.describeDefinition()
	case first.is("GRANT"):
		return Statement{Effect: Changes, Does: "grants rights"}
	case first.is("REVOKE"):
		return Statement{Effect: Deletes, Does: "revokes rights"}
	case first.is("ANALYZE", "CLUSTER", "COMMENT", "FLUSH", "KILL", "LOAD", "LOCK", "OPTIMIZE", "REFRESH", "REINDEX", "RENAME", "UNLOCK", "VACUUM"):
		return Statement{Effect: Changes, Does: "runs " + strings.ToUpper(first.text)}
	case first.kind == word:
		return notUnderstood(strings.ToUpper(first.text))
	default:
		return notUnderstood("SQL that is not understood")
	}
}

func (c clause) describeDefinition() Statement {
	verb, rest := strings.ToLower(c[0].text)+"s", c[1:]
	replaces := rest.at(1).is("REPLACE")
	for rest.at(0).is("OR", "REPLACE", "UNIQUE", "TEMP", "TEMPORARY", "MATERIALIZED", "UNLOGGED", "VIRTUAL") {
		rest = rest[1:]
	}
	loses := replaces && c.at(3).is("TABLE", "SCHEMA", "DATABASE")
	if loses {
		verb = "replaces"
	}
	name := rest.from(1).objectName()
	return Statement{Effect: Changes, Wholesale: loses, Table: name, Does: phrase(verb+" "+strings.ToLower(rest.at(0).text), name)}
}

// describeQuery is for a SELECT, which is a read unless it stores its result or calls a function that may write.
func (c clause) describeQuery() Statement {
	if into := c.find("INTO"); into >= 0 {
		table := c.from(into).objectName()
		return Statement{Effect: Changes, Table: table, Does: phrase("stores a query's result", "in", table)}
	}
	if at := c.find("EXEC", "EXECUTE", "ALTER", "CREATE", "GRANT", "MERGE"); at >= 0 {
		return notUnderstood(strings.ToUpper(c[at].text))
	}
	for i, name := range c {
		// A name with a list after it can also be an alias, a type, or a table of a WITH.
		isCall := name.kind != symbol && c.at(i+1).is("(") && !c.at(i-1).is("AS", "WITH", "RECURSIVE", "::", ")", "COPY")
		if isCall && (i > 0 || c.find("TO") < 0) && !onlyReads(name.text) {
			return notUnderstood("the function " + name.text)
		}
	}
	return Statement{Effect: Reads, Does: "reads"}
}

func notUnderstood(what string) Statement { return Statement{Effect: Unknown, Does: "runs " + what} }

// phrase joins a verb and its object, or gives the verb alone where the object is not known.
func phrase(verb string, object ...string) string {
	if slices.Contains(object, "") {
		return verb
	}
	return verb + " " + strings.Join(object, " ")
}
