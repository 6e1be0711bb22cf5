package files

import (
	"regexp"
	"strings"
	"sync"

	"sayso/backend/action"
	"sayso/backend/analysis/program"
	"sayso/backend/analysis/word"
)

// SearchTerms splits a search's operands. An unknown pattern is a Hole.
func SearchTerms(c *program.Call) (patterns []string, names []word.Word) {
	switch {
	case c.Has("file"):
		return []string{action.Hole}, c.Operands
	case len(c.Values("regexp")) > 0:
		return word.Texts(c.Values("regexp")), c.Operands
	default:
		return []string{c.Operand(0).Text()}, c.OperandsFrom(1)
	}
}

// PrintedLines returns the test of the lines that a search shows, or nil for any.
func PrintedLines(c *program.Call, patterns []string, basic bool) func(string) bool {
	if c.Has("files-with-matches", "files-without-match", "count", "count-matches", "quiet") {
		return func(string) bool { return false }
	}
	if c.Has("invert-match", "passthru", "multiline", "null-data") {
		return nil
	}
	expressions := strings.Split(strings.Join(patterns, "\n"), "\n")
	for i, expression := range expressions {
		switch {
		case c.Has("fixed-strings"):
			expressions[i] = regexp.QuoteMeta(expression)
		case basic:
			expressions[i] = FromBasic(expression)
		}
	}
	return anyLine(expressions)
}

// anyLine compiles its expressions only once a denied file is reached. It ignores
// case, and what it cannot compile matches every line: both err towards a deny.
func anyLine(expressions []string) func(string) bool {
	if !action.Known(strings.Join(expressions, "")) {
		return nil
	}
	compile := sync.OnceValues(func() (*regexp.Regexp, error) {
		return regexp.Compile("(?i)" + strings.NewReplacer(`\<`, `\b`, `\>`, `\b`).Replace(strings.Join(expressions, "|")))
	})
	return func(line string) bool {
		compiled, err := compile()
		return err != nil || compiled.MatchString(line)
	}
}

// FromBasic turns a basic regular expression, in which operators need a backslash, into an extended one.
func FromBasic(expression string) string {
	const operators = "|(){}+?"
	var extended strings.Builder
	for i := 0; i < len(expression); i++ {
		switch char := expression[i]; {
		case char == '\\' && i+1 < len(expression):
			i++
			if strings.IndexByte(operators, expression[i]) < 0 {
				extended.WriteByte('\\')
			}
		case strings.IndexByte(operators, char) >= 0, char == '*' && i == 0:
			extended.WriteByte('\\')
		}
		extended.WriteByte(expression[i])
	}
	return extended.String()
}

// filterMatches follows a search that prints only what matches, as in "grep -o '^[A-Z_]*' .env".
func filterMatches(c *program.Call, patterns []string) {
	c.Stdout().Produce(program.Input)
	source := strings.Join(patterns, "\n")
	if strings.HasSuffix(c.Program().Name(), "grep") && !c.Has("extended-regexp", "perl-regexp") {
		source = FromBasic(source)
	}
	if c.Has("ignore-case") {
		source = "(?i)" + source
	}
	expression, err := regexp.Compile(strings.ReplaceAll(source, "\n", "|"))
	if err != nil || !action.Known(source) || c.Has("fixed-strings") {
		return
	}
	expression.Longest()
	c.Stdout().Filter(func(line string) (string, bool) {
		matches := expression.FindAllString(line, -1)
		// Pieces that are printed one by one still spell the whole.
		return strings.Join(matches, ""), len(matches) > 0
	})
}
