package shell

import (
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"sayso/backend/analysis/command"
	"sayso/backend/analysis/word"
)

// values follows one expansion.
func (e *expander) values(part syntax.WordPart) []word.Word {
	switch part := part.(type) {
	case *syntax.ParamExp:
		return []word.Word{e.join(e.parameter(part, true), piece.literal)}
	case *syntax.CmdSubst:
		e.substituted = true
		return []word.Word{e.substitute(part.Stmts, e.frame).Text.TrimRight("\n")}
	case *syntax.ProcSubst:
		f := e.frame
		if part.Op == syntax.CmdOut {
			f.stdin = command.UnknownStream
		}
		output := e.substitute(part.Stmts, f)
		name := command.PipePrefix + strconv.Itoa(e.state.Plan.Len())
		e.state = e.state.withPlan(e.state.PlanWrite(name, output, false))
		return word.List(name)
	default:
		e.arithmetic(part)
		return unknownValue
	}
}

func (e *expander) substitute(stmts []*syntax.Stmt, f frame) command.Stream {
	output := command.UnknownStream
	e.sh.Nest(e.sh.host, f.Scope, func() {
		var after *State
		output, after = e.sh.capture(stmts, f.capturing(), e.state.with(func(s *State) { s.options &^= exitOnError }))
		e.state = e.state.resume(after)
	})
	if len(stmts) == 1 && stmts[0].Cmd == nil {
		return command.UnknownStream // $(<file)
	}
	return output
}

// arithmetic follows the substitutions in an expression. Numbers are not worked
// out, so the variables that it assigns become unknown.
func (e *expander) arithmetic(node syntax.Node) {
	forget := func(target syntax.ArithmExpr) {
		if node, ok := target.(*syntax.Word); ok && syntax.ValidName(node.Lit()) {
			e.state = e.state.set(node.Lit(), word.Unknown)
		}
	}
	syntax.Walk(node, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.Word:
			if e.literal(node).HasContent() {
				e.sh.host.Unreadable(e.frame.Scope, "takes a file of secrets for arithmetic, whose error would show it")
			}
			return false
		case *syntax.UnaryArithm:
			if node.Op == syntax.Inc || node.Op == syntax.Dec {
				forget(node.X)
			}
		case *syntax.BinaryArithm:
			if op := node.Op.String(); strings.HasSuffix(op, "=") && !slices.Contains([]string{"==", "!=", "<=", ">="}, op) {
				forget(node.X)
			}
		}
		return e.sh.Spend(1)
	})
}
