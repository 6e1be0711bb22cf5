package shell

import (
	"slices"

	"mvdan.cc/sh/v3/syntax"

	"sayso/backend/action"
	"sayso/backend/analysis/command"
	"sayso/backend/analysis/word"
)

func (sh *Shell) list(stmts []*syntax.Stmt, f frame, states []*State) Outcome {
	outcome := worked(states...)
	for _, stmt := range stmts {
		outcome = sh.stmt(stmt, f, outcome.All())
	}
	return outcome
}

// each follows one step from every state that is still running. The others pass by.
func (sh *Shell) each(states []*State, follow func(*State) Outcome) Outcome {
	var outcome Outcome
	for _, state := range sh.affordable(states) {
		if state.flow.kind != running || !sh.Spend(1+(state.Env.Len()+state.Plan.Len())/128) {
			outcome = outcome.Or(either(state))
		} else {
			outcome = outcome.Or(follow(state))
		}
	}
	return outcome
}

func (sh *Shell) stmt(stmt *syntax.Stmt, f frame, states []*State) Outcome {
	f.tested = f.tested || stmt.Negated
	outcome := sh.each(states, func(state *State) Outcome {
		if stmt.Background || stmt.Disown {
			return worked(sh.redirected(stmt, f, state).Map(state.resume).All()...)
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

func (sh *Shell) execute(cmd syntax.Command, f frame, state *State) Outcome {
	switch cmd := cmd.(type) {
	case nil:
		return worked(state)
	case *syntax.CallExpr:
		return sh.call(cmd, f.at(cmd), state)
	case *syntax.DeclClause:
		return sh.declareClause(cmd, f.at(cmd), state)
	case *syntax.BinaryCmd:
		return sh.binary(cmd, f, state)
	case *syntax.FuncDecl:
		if list := listAfter(cmd); list != nil {
			return sh.nest(f, state, func() Outcome { return sh.binary(list, f, state) })
		}
		return sh.declareFunction(cmd, f, state)
	case *syntax.TestClause:
		e := sh.expander(f.at(cmd), state)
		holds := e.test(cmd.X)
		return outcomeOf(holds, e.state)
	case *syntax.ArithmCmd, *syntax.LetClause:
		e := sh.expander(f.at(cmd), state)
		e.arithmetic(cmd)
		return either(e.state)
	default:
		return sh.nest(f, state, func() Outcome { return sh.compound(cmd, f, state) })
	}
}

func (sh *Shell) compound(cmd syntax.Command, f frame, state *State) Outcome {
	start := []*State{state}
	switch cmd := cmd.(type) {
	case *syntax.Block:
		return sh.list(cmd.Stmts, f, start)
	case *syntax.Subshell:
		return sh.subshell(cmd.Stmts, f, state).Map(state.resume)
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
			return worked(state)
		}
		return sh.stmt(cmd.Stmt, f, start)
	case *syntax.CoprocClause:
		f.stdin = command.UnknownStream
		return sh.stmt(cmd.Stmt, f, start).Map(state.resume)
	default:
		sh.host.Unreadable(f.at(cmd).Scope, "uses shell syntax that Sayso does not follow")
		return either(state)
	}
}

// subshell returns the states in which a subshell ends.
func (sh *Shell) subshell(stmts []*syntax.Stmt, f frame, state *State) Outcome {
	f.loops = 0
	if !state.traps.IsEmpty() {
		state = state.with(func(s *State) { s.traps = word.Word{} })
	}
	return sh.runTraps(sh.list(stmts, f, []*State{state}), f)
}

// runTraps follows the handlers that are set when a shell ends.
func (sh *Shell) runTraps(outcome Outcome, f frame) Outcome {
	f.nested = true
	for _, state := range outcome.All() {
		if !state.traps.IsEmpty() {
			// What a handler prints is not followed into a pipe, so it counts as shown.
			sh.source(state.traps, f, state.with(func(s *State) { s.traps, s.flow, s.Process = word.Word{}, flow{}, s.Muted() }))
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
	chain = withListsAfterFunctions(chain)
	for i, link := range chain {
		next := f
		next.tested = f.tested || i < len(chain)-1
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
		piped := f.capturing()
		piped.pipesOut = stage
		if link.Op == syntax.PipeAll {
			piped.Errors = command.ErrorsToOutput
		}
		f.stdin, state = sh.capture([]*syntax.Stmt{stage}, piped, state)
		stage, f.pipesIn = link.Y, link.Y
	}
	if state.isZsh() {
		// The last stage runs in the shell itself.
		return either(sh.stmt(stage, f.testing(), []*State{state}).All()...)
	}
	last := sh.subshell([]*syntax.Stmt{stage}, f, state)
	return either(last.Map(state.resume).All()...)
}

// capture follows a subshell, and returns its output and the state after it.
func (sh *Shell) capture(stmts []*syntax.Stmt, f frame, state *State) (command.Stream, *State) {
	ends := sh.subshell(stmts, f, state.captured(true)).All()
	if len(ends) == 0 {
		return command.UnknownStream, state
	}
	output, plan := ends[0].output, ends[0].Plan
	for _, end := range ends[1:] {
		output, plan = output.Merge(end.output), plan.Merge(end.Plan)
	}
	return output, state.withPlan(plan)
}

func (sh *Shell) branch(clause *syntax.IfClause, f frame, states []*State) Outcome {
	var outcome Outcome
	for ; clause != nil; clause = clause.Else {
		condition := sh.list(clause.Cond, f.testing(), states)
		outcome = outcome.Or(sh.list(clause.Then, f, condition.OK))
		states = condition.Failed
	}
	return outcome.Or(worked(states...))
}

func (sh *Shell) choose(clause *syntax.CaseClause, f frame, state *State) Outcome {
	e := sh.expander(f.at(clause.Word), state)
	subject := e.literal(clause.Word).Text()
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
		fallen = nil
		switch item.Op {
		case syntax.Fallthrough:
			fallen = body.All()
		case syntax.Resume, syntax.ResumeKorn:
			trying = union(trying, body.All())
		default:
			outcome = outcome.Or(body)
		}
	}
	return outcome.Or(either(union(trying, fallen)...))
}
