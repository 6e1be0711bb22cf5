package codec

import (
	"regexp/syntax"
	"slices"
	"strings"

	"sayso/backend/policy"
)

// maxGlobs bounds the rules that one regular expression becomes.
const maxGlobs = 32

// boundary stands in a glob for \b.
const boundary = "\x00"

// CommandsOf respells a regular expression that matches at the start of a command, where globs can say the same.
func CommandsOf(expression string) []Form {
	const why = "globs cannot say what this regular expression does"
	parsed, err := syntax.Parse(expression, syntax.Perl)
	if err != nil {
		return []Form{Everything(policy.KindBash).Lose(why)}
	}
	globs := globsOf(parsed)
	var forms []Form
	for _, glob := range globs {
		// The expression runs over JSON, where a quote ends the command.
		if whole, ends := strings.CutSuffix(glob, `"`); ends {
			glob = whole
		} else if start, found := strings.CutSuffix(glob, boundary); found {
			glob = start + " *"
		} else {
			glob = strings.TrimSuffix(glob, "*") + "*"
		}
		forms = append(forms, Command(policy.Glob, glob))
	}
	if globs == nil || slices.ContainsFunc(forms, func(f Form) bool { return f.Lost || strings.Contains(f.Match, boundary) }) {
		start := ""
		if parsed.Op == syntax.OpConcat && parsed.Sub[0].Op == syntax.OpLiteral && parsed.Sub[0].Flags&syntax.FoldCase == 0 {
			start = string(parsed.Sub[0].Rune)
		}
		return []Form{Match(policy.KindBash, policy.Glob, LiteralGlob(start)+"*").Lose(why)}
	}
	return forms
}

// globsOf returns the globs that together match what an expression does, or nil.
func globsOf(e *syntax.Regexp) []string {
	switch e.Op {
	case syntax.OpEmptyMatch:
		return []string{""}
	case syntax.OpWordBoundary:
		return []string{boundary}
	case syntax.OpLiteral:
		if e.Flags&syntax.FoldCase != 0 {
			return inEveryCase(e.Rune)
		}
		return []string{LiteralGlob(string(e.Rune))}
	case syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		return []string{"?"}
	case syntax.OpCharClass:
		return classGlobs(e.Rune)
	case syntax.OpCapture:
		return globsOf(e.Sub[0])
	case syntax.OpQuest:
		return combine([]*syntax.Regexp{e.Sub[0], {Op: syntax.OpEmptyMatch}}, nil, union)
	case syntax.OpStar, syntax.OpPlus:
		return repeated(e.Op == syntax.OpPlus, globsOf(e.Sub[0]))
	case syntax.OpAlternate:
		return combine(e.Sub, nil, union)
	case syntax.OpConcat:
		return combine(e.Sub, []string{""}, product)
	default:
		return nil
	}
}

// inEveryCase spells letters such as [Rr][Mm], which the parser joins into one literal that ignores case.
func inEveryCase(letters []rune) []string {
	globs := []string{""}
	for _, letter := range letters {
		cases := slices.Compact([]string{LiteralGlob(strings.ToUpper(string(letter))), LiteralGlob(strings.ToLower(string(letter)))})
		if globs = product(globs, cases); len(globs) > maxGlobs {
			return nil
		}
	}
	return globs
}

func repeated(atLeastOnce bool, globs []string) []string {
	switch anything := slices.Equal(globs, []string{"?"}); {
	case anything && atLeastOnce:
		return []string{"?*"}
	case anything:
		return []string{"*"}
	case atLeastOnce && slices.Equal(globs, []string{" "}):
		return globs
	default:
		return nil
	}
}

// classGlobs takes ranges of characters. Between words there is no blank but one space.
func classGlobs(ranges []rune) []string {
	var globs []string
	for i := 0; i < len(ranges); i += 2 {
		for r := max(ranges[i], ' '); r <= ranges[i+1]; r++ {
			if globs = append(globs, LiteralGlob(string(r))); len(globs) > maxGlobs {
				return nil
			}
		}
	}
	return globs
}

func combine(parts []*syntax.Regexp, globs []string, join func(a, b []string) []string) []string {
	for _, part := range parts {
		more := globsOf(part)
		if globs = join(globs, more); more == nil || len(globs) > maxGlobs {
			return nil
		}
	}
	return globs
}

func union(a, b []string) []string { return slices.Concat(a, b) }

func product(starts, ends []string) []string {
	var joined []string
	for _, start := range starts {
		for _, end := range ends {
			joined = append(joined, start+end)
		}
	}
	return joined
}
