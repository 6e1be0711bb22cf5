package shell

import (
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"sayso/backend/action"
	"sayso/backend/analysis/command"
	"sayso/backend/analysis/word"
	"sayso/backend/text/words"
)

// sink is an output redirect, which is reported once the command's output is known.
type sink struct {
	name     word.Word
	frame    frame
	appends  bool
	isStdout bool
	// spelled is the word after the operator, also where it names no file.
	spelled word.Word
}

// hides reports whether the agent sees nothing of what goes to the sink.
func (to sink) hides(stdoutIsHidden bool) bool {
	if to.spelled.Fits("1|/dev/stdout|/dev/fd/1") {
		return stdoutIsHidden
	}
	return to.spelled.Is("/dev/null") || !to.name.IsEmpty() && !to.name.Fits("/dev/stderr|/dev/tty|/dev/fd/*|/proc/*")
}

// feedsOnlyItself is false for exec, whose redirects outlive it, and for $(<file).
func feedsOnlyItself(stmt *syntax.Stmt) bool {
	call, isCall := stmt.Cmd.(*syntax.CallExpr)
	return stmt.Cmd != nil && (!isCall || len(call.Args) > 0 && call.Args[0].Lit() != "exec")
}

// redirected follows a statement. After a fault in that, the next one starts from the same state.
func (sh *Shell) redirected(stmt *syntax.Stmt, f frame, state *State) (outcome Outcome) {
	outerMayAbort := sh.mayAbort
	sh.mayAbort = false
	defer func() { sh.mayAbort = outerMayAbort }()
	if !command.Contain(sh.host, f.Scope, func() { outcome = sh.withRedirects(stmt, f, state) }) {
		return either(state)
	}
	// In a pipe, output of which nothing is known stands for none, too.
	showsText := func(end *State) bool { return !end.output.Text.TrimSuffix("\n").IsUnknown() }
	if sh.mayAbort && (f.pipesOut != stmt || slices.ContainsFunc(outcome.All(), showsText)) {
		// Such an error fails a program's command, and ends the shell in any other.
		return outcome.Or(Outcome{Failed: []*State{state, state.with(func(s *State) { s.flow = flow{kind: aborting} })}})
	}
	return outcome
}

func (sh *Shell) withRedirects(stmt *syntax.Stmt, f frame, state *State) Outcome {
	if len(stmt.Redirs) == 0 {
		return sh.execute(stmt.Cmd, f, state)
	}
	e := sh.expander(f, state)
	var sinks []sink
	diverted, hidden := false, state.Hidden
	// Zsh joins all the inputs of a statement and feeds all its outputs, pipes included.
	joinsInput, feedsPipe := state.isZsh() && f.pipesIn == stmt, state.isZsh() && f.pipesOut == stmt
	for _, redirect := range stmt.Redirs {
		e.frame = f.at(redirect)
		isStdin := redirect.N == nil || redirect.N.Value == "0"
		if input, feeds := e.input(redirect, isStdin && feedsOnlyItself(stmt)); feeds && isStdin {
			if joinsInput {
				input = f.stdin.Append(input)
			}
			f.stdin, joinsInput = input, state.isZsh()
		}
		to, writes := e.output(redirect)
		f.Errors = errorSink(redirect, to, f.Errors)
		if !writes {
			continue
		}
		sinks = append(sinks, to)
		if to.isStdout {
			f = f.capturing()
			diverted, hidden = true, to.hides(state.Hidden) && (hidden || !diverted || !state.isZsh())
		}
	}
	// Where a file cannot be opened, the command does not run.
	var unopened Outcome
	if e.mayFail {
		unopened.Failed = []*State{e.state}
	}
	if len(sinks) == 0 {
		return sh.execute(stmt.Cmd, f, e.state).Or(unopened)
	}
	return sh.execute(stmt.Cmd, f, e.state.captured(hidden)).Map(func(end *State) *State {
		output := end.output
		end = end.withOutputOf(state)
		for _, to := range sinks {
			end = sh.fill(to, output, e.state, end)
		}
		if diverted && !feedsPipe {
			return end
		}
		return end.print(output)
	}).Or(unopened)
}

// errorSink says where standard error goes after a redirect.
func errorSink(redirect *syntax.Redirect, to sink, before command.ErrorSink) command.ErrorSink {
	switch toBoth := redirectsBoth(redirect.Op); {
	case !toBoth && (redirect.N == nil || redirect.N.Value != "2"):
		return before
	case to.spelled.Fits("1|/dev/stdout"):
		return command.ErrorsToOutput
	case to.hides(false):
		return command.ErrorsToFile
	default:
		return command.ErrorsToAgent
	}
}

func redirectsBoth(op syntax.RedirOperator) bool {
	return op == syntax.RdrAll || op == syntax.AppAll || op == syntax.RdrAllClob || op == syntax.AppAllClob
}

// needs notes that a redirect fails unless something lies at name.
func (e *expander) needs(name word.Word) {
	if !name.HasPrefix("/dev/") && (!e.state.Abs(name).IsKnown() || e.state.Exists(e.state.Resolve(name.Text())) != action.Yes) {
		e.mayFail = true
	}
}

// fill reports a sink, which was opened in the state before the command, and returns the state after it.
func (sh *Shell) fill(to sink, output command.Stream, before, after *State) *State {
	if to.name.IsEmpty() {
		return after
	}
	if !to.isStdout {
		output = command.Stream{Text: word.Unknown, Everyday: output.Everyday}
	}
	change := action.Overwrite
	if to.appends {
		change = action.Edit
	}
	sh.host.Open(&command.Command{Process: before.Process, Scope: to.frame.Scope}, command.Redirect{Name: to.name, Change: change, Content: output})
	if !before.Abs(to.name).IsKnown() || to.name.HasPrefix("/dev/") {
		return after
	}
	return after.withPlan(after.PlanWrite(before.Resolve(to.name.Text()), output, to.appends))
}

// input follows a redirect that reads, and returns what it feeds.
func (e *expander) input(redirect *syntax.Redirect, isFollowed bool) (command.Stream, bool) {
	switch redirect.Op {
	case syntax.Hdoc, syntax.DashHdoc:
		return command.Stream{Text: e.document(redirect)}, true
	case syntax.WordHdoc:
		return command.Stream{Text: e.literal(redirect.Word).Append("\n")}, true
	case syntax.RdrIn, syntax.RdrInOut:
		return e.open(redirect.Word, isFollowed), true
	case syntax.DplIn:
		e.literal(redirect.Word)
		return command.UnknownStream, true
	default:
		return command.Stream{}, false
	}
}

func (e *expander) open(node *syntax.Word, isFollowed bool) command.Stream {
	stream := command.UnknownStream
	for _, name := range e.fields(node) {
		e.sh.host.Open(&command.Command{Process: e.state.Process, Scope: e.frame.Scope}, command.Redirect{Name: name, FeedsInput: isFollowed})
		stream = e.state.Open(name)
		e.needs(name)
	}
	return stream
}

// output follows a redirect that writes. The sink has no name where it is another descriptor.
func (e *expander) output(redirect *syntax.Redirect) (sink, bool) {
	to := sink{frame: e.frame, isStdout: redirect.N == nil || redirect.N.Value == "1"}
	switch redirect.Op {
	case syntax.AppOut, syntax.AppAll, syntax.AppClob, syntax.AppAllClob:
		to.appends = true
	case syntax.RdrInOut:
		to.appends, to.isStdout = true, false
	case syntax.RdrOut, syntax.RdrAll, syntax.RdrClob, syntax.RdrAllClob, syntax.DplOut:
	default:
		return to, false
	}
	// Bash refuses a name that expands to several words, and zsh writes to each. The last stands for them.
	names := e.fields(redirect.Word)
	for _, name := range names {
		if !to.name.IsEmpty() {
			e.sh.fill(to, command.UnknownStream, e.state, e.state)
		}
		to.name, to.spelled = name, name
	}
	isDescriptor := redirect.Op == syntax.DplOut && to.name.Trim("0123456789-").IsEmpty()
	if redirect.Op == syntax.DplOut && to.name.ContainsAny("$`\"'\\") {
		e.sh.host.Unreadable(e.frame.Scope, "redirects with >& to a name that bash expands a second time")
	}
	if isDescriptor || to.name.Is("/dev/null") {
		to.name = word.Word{}
		return to, to.isStdout && (e.state.Captured || to.spelled.Is("/dev/null"))
	}
	folder, _ := path.Split(to.name.Text())
	e.needs(word.Of(folder + "."))
	e.mayFail = e.mayFail || len(names) != 1 || !to.name.IsKnown()
	return to, true
}

func (e *expander) document(redirect *syntax.Redirect) word.Word {
	if redirect.Hdoc == nil {
		return word.Word{}
	}
	delimiter := redirect.Word.Lit()
	quoted := delimiter == "" || strings.Contains(delimiter, `\`)
	var text word.Builder
	for _, part := range e.withModifiers(redirect.Hdoc.Parts) {
		lit, isLit := part.(*syntax.Lit)
		switch {
		case isLit && quoted:
			text.Add(e.sh.fromParser(lit.Value))
		case isLit:
			text.Add(e.sh.fromParser(words.Unescape(lit.Value, "$`\\")))
		default:
			text.Add(word.Join(e.values(part), " "))
		}
	}
	if redirect.Op != syntax.DashHdoc {
		return text.Word()
	}
	var lines []word.Word
	for line := range text.Word().Split("\n") {
		lines = append(lines, line.TrimLeft("\t"))
	}
	return word.Join(lines, "\n")
}
