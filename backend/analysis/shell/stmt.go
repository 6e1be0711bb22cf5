package shell

import (
	"maps"
	"slices"

	"mvdan.cc/sh/v3/syntax"

	"sayso/backend/action"
)

func (sh *Shell) list(stmts []*syntax.Stmt, f frame, states []*State) Outcome {
	outcome := Worked(states...)
	for _, stmt := range stmts {
		outcome = sh.stmt(stmt, f, outcome.All())
	}
	return outcome
}

// each follows one step from every state that is still running. The others pass by.
func (sh *Shell) each(states []*State, follow func(*State) Outcome) Outcome {
	var outcome Outcome
	for _, state := range states {
		if state.flow.kind != running || !sh.Spend(1+len(state.variables)/8+state.plan.len()/32) {
			outcome = outcome.Or(Either(state))
		} else {
			outcome = outcome.Or(follow(state))
		}
	}
	return outcome
}

func (sh *Shell) stmt(stmt *syntax.Stmt, f frame, states []*State) Outcome {
	f.tested = f.tested || stmt.Negated
	outcome := sh.each(states, func(state *State) Outcome {
		if stmt.Background {
			return Worked(sh.redirected(stmt, f, state).Map(state.Resume).All()...)
		}
		return sh.redirected(stmt, f, state)
	})
	if stmt.Negated {
		return Outcome{outcome.Failed, outcome.OK}
	}
	if _, simple := stmt.Cmd.(*syntax.CallExpr); simple && !f.tested {
		outcome.Failed = slices.DeleteFunc(slices.Clone(outcome.Failed), func(state *State) bool {
			// The traps will run on the way on from a success, too.
			return state.options&exitOnError != 0 && state.flow.kind == running && len(outcome.OK) > 0
		})
	}
	return outcome
}

// at returns the frame of a node, whose place is the node's own in the call's text.
func (f frame) at(node syntax.Node) frame {
	if !f.nested {
		f.Span = action.Span{Start: int(node.Pos().Offset()), End: int(node.End().Offset())}
	}
	return f
}

func (f frame) testing() frame {
	f.tested = true
	return f
}

func (sh *Shell) command(cmd syntax.Command, f frame, state *State) Outcome {
	switch cmd := cmd.(type) {
	case nil:
		return Worked(state)
	case *syntax.CallExpr:
		return sh.call(cmd, f.at(cmd), state)
	case *syntax.DeclClause:
		return sh.declare(cmd, f.at(cmd), state)
	case *syntax.BinaryCmd:
		return sh.binary(cmd, f, state)
	case *syntax.FuncDecl:
		if cmd.Name == nil {
			return Either(state)
		}
		return Worked(state.define(cmd.Name.Value, function{body: cmd.Body, nested: f.nested}))
	case *syntax.TestClause:
		e := sh.expander(f.at(cmd), state)
		holds := e.test(cmd.X)
		return outcomeOf(holds, e.state)
	case *syntax.ArithmCmd, *syntax.LetClause:
		e := sh.expander(f.at(cmd), state)
		e.arithmetic(cmd)
		return Either(e.state)
	default:
		return sh.Nest(f.Scope, state, func() Outcome { return sh.compound(cmd, f, state) })
	}
}

func outcomeOf(worked action.Answer, state *State) Outcome {
	switch worked {
	case action.Yes:
		return Worked(state)
	case action.No:
		return Outcome{Failed: []*State{state}}
	default:
		return Either(state)
	}
}

func (s *State) define(name string, fn function) *State {
	return s.with(func(s *State) {
		functions := map[string]function{}
		maps.Copy(functions, s.functions)
		functions[name] = fn
		s.functions = functions
	})
}

func (sh *Shell) compound(cmd syntax.Command, f frame, state *State) Outcome {
	start := []*State{state}
	switch cmd := cmd.(type) {
	case *syntax.Block:
		return sh.list(cmd.Stmts, f, start)
	case *syntax.Subshell:
		return sh.subshell(cmd.Stmts, f, state).Map(state.Resume)
	case *syntax.IfClause:
		return sh.branch(cmd, f, start)
	case *syntax.CaseClause:
		return sh.choose(cmd, f, state)
	case *syntax.WhileClause:
		return sh.while(cmd, f, state)
	case *syntax.ForClause:
		return sh.iterate(cmd, f, state)
	case *syntax.TimeClause:
		if cmd.Stmt == nil {
			return Worked(state)
		}
		return sh.stmt(cmd.Stmt, f, start)
	case *syntax.CoprocClause:
		f.stdin = UnknownStream
		return sh.stmt(cmd.Stmt, f, start).Map(state.Resume)
	default:
		sh.host.Unreadable(f.at(cmd).Scope, "uses shell syntax that Sayso does not follow")
		return Either(state)
	}
}

// subshell returns the states in which a subshell ends.
func (sh *Shell) subshell(stmts []*syntax.Stmt, f frame, state *State) Outcome {
	f.loops = 0
	if state.traps != "" {
		state = state.with(func(s *State) { s.traps = "" })
	}
	return sh.runTraps(sh.list(stmts, f, []*State{state}), f)
}

// runTraps follows the handlers that are set when a shell ends.
func (sh *Shell) runTraps(outcome Outcome, f frame) Outcome {
	f.nested = true
	for _, state := range outcome.All() {
		if state.traps != "" {
			sh.source(state.traps, f, state.with(func(s *State) { s.traps, s.flow = "", flow{} }))
		}
	}
	return outcome
}

func isPipe(op syntax.BinCmdOperator) bool { return op == syntax.Pipe || op == syntax.PipeAll }

func (sh *Shell) binary(cmd *syntax.BinaryCmd, f frame, state *State) Outcome {
	// The parser nests a long chain to the left, as deep as it is long.
	chain := []*syntax.BinaryCmd{cmd}
	for {
		left := chain[len(chain)-1].X
		inner, ok := left.Cmd.(*syntax.BinaryCmd)
		if !ok || isPipe(inner.Op) != isPipe(cmd.Op) || left.Negated || len(left.Redirs) > 0 {
			break
		}
		chain = append(chain, inner)
	}
	slices.Reverse(chain)
	if isPipe(cmd.Op) {
		return sh.pipeline(chain, f, state)
	}
	outcome := sh.stmt(chain[0].X, f.testing(), []*State{state})
	for _, link := range chain {
		next := f
		next.tested = f.tested || link != cmd
		if link.Op == syntax.AndStmt {
			outcome = sh.stmt(link.Y, next, outcome.OK).Or(Outcome{Failed: outcome.Failed})
		} else {
			outcome = sh.stmt(link.Y, next, outcome.Failed).Or(Outcome{OK: outcome.OK})
		}
	}
	return outcome
}

func (sh *Shell) pipeline(chain []*syntax.BinaryCmd, f frame, state *State) Outcome {
	stage := chain[0].X
	for _, link := range chain {
		f.stdin, state = sh.capture([]*syntax.Stmt{stage}, f, state)
		stage = link.Y
	}
	last := sh.subshell([]*syntax.Stmt{stage}, f, state)
	return Either(last.Map(state.Resume).All()...)
}

// capture follows a subshell, and returns its output and the state after it.
func (sh *Shell) capture(stmts []*syntax.Stmt, f frame, state *State) (Stream, *State) {
	ends := sh.subshell(stmts, f, state.captured(true)).All()
	if len(ends) == 0 {
		return UnknownStream, state
	}
	output, plan := ends[0].output, ends[0].plan
	for _, end := range ends[1:] {
		output, plan = mergeStreams(output, end.output), mergePlans(plan, end.plan)
	}
	// Outputs that differ are unknown, but may still hold the secrets of each.
	for i := 0; i < len(ends) && output.Text == action.Hole; i++ {
		output.Text += sh.SecretsOf(ends[i].output.Text)
	}
	if plan != state.plan {
		state = state.with(func(s *State) { s.plan = plan })
	}
	return output, state
}

func (sh *Shell) branch(clause *syntax.IfClause, f frame, states []*State) Outcome {
	var outcome Outcome
	for ; clause != nil; clause = clause.Else {
		condition := sh.list(clause.Cond, f.testing(), states)
		outcome = outcome.Or(sh.list(clause.Then, f, condition.OK))
		states = condition.Failed
	}
	return outcome.Or(Worked(states...))
}

func (sh *Shell) choose(clause *syntax.CaseClause, f frame, state *State) Outcome {
	e := sh.expander(f.at(clause.Word), state)
	subject := e.literal(clause.Word)
	var outcome Outcome
	var fallen []*State
	trying := []*State{e.state}
	for _, item := range clause.Items {
		matched := action.No
		for _, pattern := range item.Patterns {
			matched = max(matched, matchPattern(e.pattern(pattern), subject))
		}
		entering := fallen
		if matched != action.No {
			entering = union(entering, trying)
		}
		if matched == action.Yes {
			trying = nil
		}
		body := sh.list(item.Stmts, f, entering)
		switch fallen = nil; item.Op {
		case syntax.Fallthrough:
			fallen = body.All()
		case syntax.Resume, syntax.ResumeKorn:
			trying = union(trying, body.All())
		default:
			outcome = outcome.Or(body)
		}
	}
	return outcome.Or(Either(union(trying, fallen)...))
}
