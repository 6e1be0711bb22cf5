package shell

import (
	"cmp"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"sayso/backend/action"
	"sayso/backend/analysis/word"
)

// Tests of known text are decided, and so is finding a file that is there. One that
// is missing may be made by any program before the test runs.

// test follows the expression of [[ … ]].
func (e *expander) test(expr syntax.TestExpr) action.Answer {
	holds := action.Maybe
	e.sh.Nest(e.sh.host, e.frame.Scope, func() {
		switch expr := expr.(type) {
		case *syntax.Word:
			holds = e.testUnary("-n", e.literal(expr).Text())
		case *syntax.ParenTest:
			holds = e.test(expr.X)
		case *syntax.UnaryTest:
			if node, ok := expr.X.(*syntax.Word); ok && expr.Op != syntax.TsNot {
				holds = e.testUnary(expr.Op.String(), e.literal(node).Text())
			} else {
				holds = e.test(expr.X).Not()
			}
		case *syntax.BinaryTest:
			holds = e.testBinary(expr)
		}
	})
	return holds
}

func (e *expander) testBinary(expr *syntax.BinaryTest) action.Answer {
	left, _ := expr.X.(*syntax.Word)
	right, _ := expr.Y.(*syntax.Word)
	switch expr.Op {
	case syntax.AndTest:
		return min(e.test(expr.X), e.test(expr.Y))
	case syntax.OrTest:
		return max(e.test(expr.X), e.test(expr.Y))
	case syntax.TsMatch, syntax.TsMatchShort:
		return matchPattern(e.pattern(right), e.literal(left).Text())
	case syntax.TsNoMatch:
		return matchPattern(e.pattern(right), e.literal(left).Text()).Not()
	default:
		return compare(e.literal(left).Text(), expr.Op.String(), e.literal(right).Text())
	}
}

// testWords decides the arguments of test.
func (e *expander) testWords(args []string) action.Answer {
	switch {
	case len(args) == 3 && args[0] != "!":
		return compare(args[0], args[1], args[2])
	case len(args) > 1 && len(args) < 5 && args[0] == "!":
		return e.testWords(args[1:]).Not()
	case len(args) == 2:
		return e.testUnary(args[0], args[1])
	case len(args) == 1:
		return e.testUnary("-n", args[0])
	default:
		return action.Maybe
	}
}

func (e *expander) testUnary(op, text string) action.Answer {
	switch {
	case !action.Known(text):
		return action.Maybe
	case op == "-n" || op == "-z":
		return action.Is((text == "") == (op == "-z"))
	case op == "-e" || op == "-f" || op == "-d":
		return max(action.Maybe, e.findsFile(op, text))
	default:
		return action.Maybe
	}
}

func (e *expander) findsFile(op, name string) action.Answer {
	if name == "" || e.frame.Machine != nil || !e.state.Abs(word.Of(name)).IsKnown() || strings.Contains(name, "..") {
		return action.Maybe
	}
	file := e.state.Resolve(name)
	if e.state.Plan.Changes(file) {
		return action.Maybe
	}
	isFile, isDir := e.sh.Workspace.IsRegular(file) && !strings.HasSuffix(name, "/"), e.sh.Workspace.IsDir(file)
	return action.Is(op != "-d" && isFile || op != "-f" && isDir)
}

func compare(left, op, right string) action.Answer {
	if !action.Known(left + right) {
		return action.Maybe
	}
	if op == "=" || op == "==" || op == "!=" {
		return action.Is((left == right) == (op != "!="))
	}
	x, leftErr := strconv.Atoi(left)
	y, rightErr := strconv.Atoi(right)
	if cmp.Or(leftErr, rightErr) != nil {
		return action.Maybe
	}
	switch op {
	case "-eq", "-ne":
		return action.Is((x == y) == (op == "-eq"))
	case "-lt", "-ge":
		return action.Is((x < y) == (op == "-lt"))
	case "-gt", "-le":
		return action.Is((x > y) == (op == "-gt"))
	default:
		return action.Maybe
	}
}
