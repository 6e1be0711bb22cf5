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
		c.PassSomeLines()
	}
}

func headOrTail(c *program.Call) {
	filterLines(c)
	length, err := strconv.ParseUint(c.Value("bytes").Text(), 10, 0)
	if err != nil || length > word.HarmlessExcerpt {
		c.Produce(program.Input)
	}
}

func sortLines(c *program.Call) {
	if c.Has("compress-program") {
		c.Unmark(action.ReadOnly)
	}
	filterLines(c)
}

// readThenWrite follows a filter whose second operand is its output.
func readThenWrite(c *program.Call) {
	c.Read(c.Operand(0))
	c.Write(action.Overwrite, c.OperandsFrom(1)...)
}

func uniq(c *program.Call) {
	readThenWrite(c)
	if len(c.Operands) == 0 && !c.Has("c") {
		c.PassSomeLines()
	}
}

// translate keeps a listing whose line breaks become other separators.
func translate(c *program.Call) {
	if c.Operand(0).Fits(`\n|\0`) {
		c.PassSomeLines()
	}
}

func cut(c *program.Call) {
	if c.Has("complement") || !cutMasks(c) {
		c.Produce(program.Input)
	}
}

func cutMasks(c *program.Call) bool {
	spans, isValid := parseSpans(c.Value("fields", "characters", "bytes").Text())
	if !isValid || c.Stdin.Text.Taint().IsEmpty() {
		return false
	}
	if !c.Has("fields") {
		kept := 0
		for _, s := range spans {
			kept += s.last - s.first + 1
		}
		return kept <= word.HarmlessExcerpt
	}
	delimiter := c.Value("delimiter").Or(word.Of("\t")).Text()
	return Masks(func(line string) (string, bool) {
		var kept []string
		for i, field := range strings.Split(line, delimiter) {
			if slices.ContainsFunc(spans, func(s span) bool { return s.first <= i+1 && i+1 <= s.last }) {
				kept = append(kept, field)
			}
		}
		return strings.Join(kept, delimiter), strings.Contains(line, delimiter)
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

// SampleSecret is a made-up credential, on which filters are tried.
const SampleSecret = "q7Zk2Xv9Bm4Lr8Tc1Wy6Hd3Np5Gs0Jf7Ua2Ei9Ox4"

// secretForms are the lines in which credentials usually stand.
var secretForms = []string{
	"API_TOKEN=" + SampleSecret,
	"sk-" + SampleSecret,
	"Bearer " + SampleSecret,
	"user:" + SampleSecret,
	"header.claims." + SampleSecret,
	"postgres://app:" + SampleSecret + "@localhost/shop",
}

// Masks reports whether a filter hides the credentials that it is fed. The real value is not
// known, so the filter is tried on each usual form. It returns what it makes of a line, and
// whether it applies to such a line: one that splits at dots is meant for a value that has them.
func Masks(filter func(line string) (output string, applies bool)) bool {
	appliesToAny := false
	for _, line := range secretForms {
		output, applies := filter(line)
		if applies && RevealsSample(output) {
			return false
		}
		appliesToAny = appliesToAny || applies
	}
	return appliesToAny
}

// RevealsSample reports whether text holds more than a harmless excerpt of SampleSecret.
func RevealsSample(text string) bool {
	for start := range len(SampleSecret) - word.HarmlessExcerpt {
		if strings.Contains(text, SampleSecret[start:start+word.HarmlessExcerpt+1]) {
			return true
		}
	}
	return false
}
