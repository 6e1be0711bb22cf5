package sql

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"sayso/backend/action"
)

// truth is for which rows a condition holds. It is ordered so that AND is min and OR is max.
type truth int8

const (
	never truth = iota - 1
	sometimes
	always
)

func truthOf(holds bool) truth {
	if holds {
		return always
	}
	return never
}

// picksRows reports whether a DELETE or an UPDATE is limited to some of the rows.
func (c clause) picksRows() bool {
	if c.at(0).is("TOP") || c.find("LIMIT") >= 0 {
		return true
	}
	// In SQL Server the next statement can follow with no semicolon.
	own := c.before("SELECT", "INSERT", "UPDATE", "DELETE", "DROP")
	where := own.find("WHERE")
	return where >= 0 && own.from(where+1).before("RETURNING", "ORDER", "OPTION").truth(0) != always
}

// truth works out a condition as far as it does not depend on the rows.
func (c clause) truth(depth int) truth {
	const deepest = 32
	if depth > deepest {
		return always
	}
	if options := c.split("OR"); len(options) > 1 {
		result := truthOf(coversNullAndNotNull(options))
		for _, option := range options {
			result = max(result, option.truth(depth+1))
		}
		return result
	}
	if parts := c.split("AND", "&&"); len(parts) > 1 && c.find("BETWEEN") < 0 {
		result := always
		for _, part := range parts {
			result = min(result, part.truth(depth+1))
		}
		return result
	}
	switch {
	case c.at(0).is("NOT"):
		return -c[1:].truth(depth + 1)
	case c.isParenthesised():
		return c[1 : len(c)-1].truth(depth + 1)
	case c.at(0).is("SELECT") && c.find("FROM") < 0:
		return c[1:].truth(depth + 1)
	default:
		return c.comparisonTruth()
	}
}

func (c clause) isParenthesised() bool {
	return c.at(0).is("(") && c[1:].find(")") == len(c)-2 && len(c) > 1
}

func (c clause) comparisonTruth() truth {
	if value, isNumber := c.number(); isNumber {
		return truthOf(value != 0)
	}
	at := c.find("=", "==", "<>", "!=", "<", "<=", ">", ">=", "LIKE", "ILIKE", "IS")
	if at < 0 {
		return sometimes
	}
	left, operator, right := c[:at], c[at], c[at+1:]
	leftNumber, leftIsNumber := left.number()
	rightNumber, rightIsNumber := right.number()
	// "id > 0" and its kind are how people get past a client that insists on a WHERE.
	isKey := left.at(len(left)-1).is("id", "rowid") && (len(left) == 1 || len(left) == 3 && left[1].is("."))
	switch {
	case left.spelling() == right.spelling() && action.Known(left.spelling()) && !left.has("?", "%", "("):
		return compared(operator, 0)
	case leftIsNumber && rightIsNumber:
		return compared(operator, cmp.Compare(leftNumber, rightNumber))
	case left.isString() && right.isString() && !operator.is("LIKE", "ILIKE"):
		return compared(operator, strings.Compare(left[0].content(), right[0].content()))
	case operator.is("LIKE", "ILIKE") && right.spelling() == "'%'" && !left.has("NOT"),
		operator.is("IS") && right.spelling() == "not null" && (isKey || leftIsNumber),
		isKey && rightIsNumber && (rightNumber <= 0 && operator.is(">", "<>", "!=") || rightNumber <= 1 && operator.is(">=")):
		return always
	default:
		return sometimes
	}
}

// compared applies an operator to the order of its two sides.
func compared(operator token, order int) truth {
	switch {
	case order < 0:
		return truthOf(operator.is("<", "<=", "<>", "!="))
	case order > 0:
		return truthOf(operator.is(">", ">=", "<>", "!="))
	default:
		return truthOf(!operator.is("<", ">", "<>", "!="))
	}
}

func coversNullAndNotNull(options []clause) bool {
	spelled := map[string]bool{}
	for _, option := range options {
		spelled[option.spelling()] = true
	}
	return slices.ContainsFunc(options, func(option clause) bool {
		column, isNullTest := strings.CutSuffix(option.spelling(), " is null")
		return isNullTest && spelled[column+" is not null"]
	})
}

func (c clause) spelling() string {
	words := make([]string, len(c))
	for i, t := range c {
		if words[i] = t.text; t.kind == word {
			words[i] = strings.ToLower(t.text)
		}
	}
	return strings.Join(words, " ")
}

func (c clause) isString() bool {
	return len(c) == 1 && c[0].kind == literalString && action.Known(c[0].text)
}

// number returns the value of a clause that is one number, TRUE or FALSE.
func (c clause) number() (value float64, found bool) {
	const longest = 8 // tokens
	if len(c) > longest {
		return 0, false
	}
	text := strings.NewReplacer(" ", "", "(", "", ")", "", "true", "1", "false", "0").Replace(c.spelling())
	value, err := strconv.ParseFloat(text, 64)
	return value, err == nil && strings.ContainsAny(text, "0123456789")
}
