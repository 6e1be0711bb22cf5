package sql

import (
	"slices"
	"strings"
)

// clause is the tokens of a statement, or of a part of one.
type clause []token

func (c clause) at(i int) token {
	if i < 0 || i >= len(c) {
		return token{}
	}
	return c[i]
}

func (c clause) from(i int) clause { return c[min(i, len(c)):] }

// has reports whether one of the keywords stands anywhere in the clause.
func (c clause) has(keywords ...string) bool {
	return slices.ContainsFunc(c, func(t token) bool { return t.is(keywords...) })
}

// find returns where one of the keywords first stands outside parentheses, or -1.
func (c clause) find(keywords ...string) int {
	depth := 0
	for i, t := range c {
		switch {
		case depth == 0 && t.is(keywords...):
			return i
		case t.is("("):
			depth++
		case t.is(")"):
			depth--
		}
	}
	return -1
}

// before returns the clause up to the first of the keywords that stands outside parentheses.
func (c clause) before(keywords ...string) clause {
	if at := c.find(keywords...); at >= 0 {
		return c[:at]
	}
	return c
}

// split cuts the clause at each of the keywords that stands outside parentheses.
func (c clause) split(keywords ...string) []clause {
	var parts []clause
	for {
		part := c.before(keywords...)
		if parts = append(parts, part); len(part) == len(c) {
			return parts
		}
		c = c[len(part)+1:]
	}
}

// objectName returns the dotted name that the clause starts with, after words such as FROM and IF EXISTS.
func (c clause) objectName() string {
	for c.at(0).is("FROM", "INTO", "TABLE", "ONLY", "IF", "NOT", "EXISTS", "IGNORE", "OR", "REPLACE", "LOW_PRIORITY", "CONCURRENTLY") {
		c = c[1:]
	}
	var parts []string
	for i := 0; c.at(i).kind == word || c.at(i).kind == quotedName || c.at(i).kind == hole; i += 2 {
		if parts = append(parts, strings.Trim(c[i].text, "\"`[]")); !c.at(i + 1).is(".") {
			break
		}
	}
	return strings.Join(parts, ".")
}

// runsString reports whether the string at i holds SQL: one that is executed, or from which a query builds statements.
func (c clause) runsString(i int) bool {
	if c[0].is("DO") || c[0].is("PREPARE") && c.at(i-1).is("FROM") {
		return true
	}
	if c[max(0, i-3):i].has("EXEC", "EXECUTE", "sp_executesql", "dblink_exec") {
		return true
	}
	isJoined := c.at(i-1).is("SELECT") && c.at(i+1).is("||")
	isFormatted := c.at(i-3).is("SELECT") && c.at(i-2).is("FORMAT", "CONCAT")
	if !isJoined && !isFormatted {
		return false
	}
	first, _, _ := strings.Cut(strings.TrimSpace(c[i].content()), " ")
	return token{text: first}.is("DROP", "TRUNCATE", "DELETE", "ALTER", "UPDATE")
}
