package files

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"sayso/backend/action"
	"sayso/backend/analysis/program"
	"sayso/backend/analysis/word"
)

// What filters let through of their input: the names of files, and secrets.

// filterLines follows a program that prints some of its input's lines, in any order.
func filterLines(c *program.Call) {
	c.Read(c.Operands...)
	if len(c.Operands) == 0 && !c.Has("c") {
		c.Stdout().PassSomeLines()
	}
}

func head(c *program.Call) { keepEnd(c, false) }
func tail(c *program.Call) { keepEnd(c, true) }

func keepEnd(c *program.Call, fromEnd bool) {
	filterLines(c)
	length, err := strconv.ParseUint(c.Value("bytes").Text(), 10, 16)
	if err != nil || c.Value("bytes").HasPrefix("+") || c.Secrets().IsEmpty() {
		c.Stdout().Produce(program.Lines)
		return
	}
	c.Stdout().Filter(func(line string) (string, bool) {
		kept := min(len(line), int(length))
		if fromEnd {
			return line[len(line)-kept:], true
		}
		return line[:kept], true
	})
}

// readThenWrite follows a filter whose second operand is its output.
func readThenWrite(c *program.Call) {
	c.Read(c.Operand(0))
	c.Write(action.Overwrite, c.OperandsFrom(1)...)
}

func uniq(c *program.Call) {
	readThenWrite(c)
	if len(c.Operands) == 0 && !c.Has("c") {
		c.Stdout().PassSomeLines()
	}
}

// translate keeps a listing whose line breaks become other separators.
func translate(c *program.Call) {
	if c.Operand(0).Fits(`\n|\0`) {
		c.Stdout().PassSomeLines()
	}
}

func cut(c *program.Call) {
	spans, isValid := parseSpans(c.Value("fields", "characters", "bytes").Text())
	if !isValid || c.Has("complement", "z", "zero-terminated") || c.Secrets().IsEmpty() {
		c.Stdout().Produce(program.Input)
		return
	}
	delimiter := ""
	if c.Has("fields") {
		delimiter = c.Value("delimiter").Or(word.Of("\t")).Text()
	}
	c.Stdout().Filter(func(line string) (string, bool) {
		if !strings.Contains(line, delimiter) {
			return line, false
		}
		var kept []string
		for i, field := range strings.Split(line, delimiter) {
			if slices.ContainsFunc(spans, func(s span) bool { return s.first <= i+1 && i+1 <= s.last }) {
				kept = append(kept, field)
			}
		}
		return strings.Join(kept, delimiter), true
	})
}

// span is a range of fields or characters, counted from 1.
type span struct{ first, last int }

// parseSpans reads a list such as "1,3-5,7-".
func parseSpans(list string) (spans []span, isValid bool) {
	const endless = "65535"
	for item := range strings.SplitSeq(list, ",") {
		from, to, isRange := strings.Cut(item, "-")
		if isRange {
			from, to = cmp.Or(from, "1"), cmp.Or(to, endless)
		} else {
			to = from
		}
		first, firstErr := strconv.ParseUint(from, 10, 16)
		last, lastErr := strconv.ParseUint(to, 10, 16)
		if firstErr != nil || lastErr != nil || last < first {
			return nil, false
		}
		spans = append(spans, span{int(first), int(last)})
	}
	return spans, true
}
