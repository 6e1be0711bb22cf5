package shell

import (
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"sayso/backend/action"
	"sayso/backend/text/words"
)

// Redirect is a file that the shell opens for a command.
type Redirect struct {
	Name string
	// Change is empty for a file that is read.
	Change  action.Change
	Content Stream
}

// sink is an output redirect, which is reported once the command's output is known.
type sink struct {
	name     string
	frame    frame
	appends  bool
	isStdout bool
}

func (sh *Shell) redirected(stmt *syntax.Stmt, f frame, state *State) Outcome {
	if len(stmt.Redirs) == 0 {
		return sh.command(stmt.Cmd, f, state)
	}
	e := sh.expander(f, state)
	var sinks []sink
	diverted, hidden := false, state.hidden
	for _, redirect := range stmt.Redirs {
		e.frame = f.at(redirect)
		if input, feeds := e.input(redirect); feeds && (redirect.N == nil || redirect.N.Value == "0") {
			f.stdin = input
		}
		if to, writes := e.output(redirect); writes {
			sinks = append(sinks, to)
			if to.isStdout {
				diverted, hidden = true, state.hidden || !slices.Contains([]string{"", "/dev/stdout", "/dev/stderr"}, to.name)
			}
		}
	}
	// Where a file cannot be opened, the command does not run.
	var unopened Outcome
	if e.mayFail {
		unopened.Failed = []*State{e.state}
	}
	if len(sinks) == 0 {
		return sh.command(stmt.Cmd, f, e.state).Or(unopened)
	}
	return sh.command(stmt.Cmd, f, e.state.captured(hidden)).Map(func(end *State) *State {
		output := end.output
		end = end.with(func(s *State) { s.output, s.capturing, s.hidden = state.output, state.capturing, state.hidden })
		for _, to := range sinks {
			end = sh.fill(to, output, e.state, end)
		}
		if diverted {
			return end
		}
		return end.Print(output)
	}).Or(unopened)
}

// needs notes that a redirect fails unless something lies at name.
func (e *expander) needs(name string) {
	if !strings.HasPrefix(name, "/dev/") && (!action.Known(e.state.Abs(name)) || e.sh.exists(e.state, name) != action.Yes) {
		e.mayFail = true
	}
}

// fill reports a sink, which was opened in the state before the command, and returns the state after it.
func (sh *Shell) fill(to sink, output Stream, before, after *State) *State {
	if to.name == "" {
		return after
	}
	if !to.isStdout {
		output = Stream{Text: action.Hole, Everyday: output.Everyday}
	}
	change := action.Overwrite
	if to.appends {
		change = action.Edit
	}
	sh.host.Open(&Command{State: before, Scope: to.frame.Scope}, Redirect{to.name, change, output})
	if !action.Known(before.Abs(to.name)) || strings.HasPrefix(to.name, "/dev/") {
		return after
	}
	return sh.Write(after, sh.Resolve(before, to.name), output, to.appends)
}

// input follows a redirect that reads, and returns what it feeds.
func (e *expander) input(redirect *syntax.Redirect) (Stream, bool) {
	switch redirect.Op {
	case syntax.Hdoc, syntax.DashHdoc:
		return Stream{Text: e.document(redirect)}, true
	case syntax.WordHdoc:
		return Stream{Text: e.literal(redirect.Word) + "\n"}, true
	case syntax.RdrIn, syntax.RdrInOut:
		return e.open(redirect.Word), true
	case syntax.DplIn:
		e.literal(redirect.Word)
		return UnknownStream, true
	default:
		return Stream{}, false
	}
}

func (e *expander) open(word *syntax.Word) Stream {
	stream := UnknownStream
	for _, name := range e.fields([]*syntax.Word{word}) {
		e.sh.host.Open(&Command{State: e.state, Scope: e.frame.Scope}, Redirect{Name: name})
		stream = e.sh.Read(e.state, name)
		e.needs(name)
	}
	return stream
}

// Read returns the stream that a file feeds.
func (sh *Shell) Read(s *State, name string) Stream {
	switch {
	case name == "/dev/null":
		return Stream{}
	case strings.HasPrefix(name, pipePrefix):
		content, _ := sh.Content(s, name)
		return Stream{Text: content}
	case strings.HasPrefix(name, "/proc/") && path.Base(name) == "environ":
		return Stream{Text: sh.Conceal(Secret{})}
	case action.Known(s.Abs(name)):
		return Stream{Text: action.Hole, File: sh.Resolve(s, name)}
	default:
		return UnknownStream
	}
}

// output follows a redirect that writes. The sink has no name where it is another descriptor.
func (e *expander) output(redirect *syntax.Redirect) (sink, bool) {
	to := sink{frame: e.frame, isStdout: redirect.N == nil || redirect.N.Value == "1"}
	switch redirect.Op {
	case syntax.AppOut, syntax.AppAll:
		to.appends = true
	case syntax.RdrInOut:
		to.appends, to.isStdout = true, false
	case syntax.RdrOut, syntax.RdrAll, syntax.RdrClob, syntax.DplOut:
	default:
		return to, false
	}
	// Bash refuses a name that expands to several words, and zsh writes to each. The last stands for them.
	names := e.fields([]*syntax.Word{redirect.Word})
	for _, name := range names {
		if to.name != "" {
			e.sh.fill(to, UnknownStream, e.state, e.state)
		}
		to.name = name
	}
	isDescriptor := redirect.Op == syntax.DplOut && strings.Trim(to.name, "0123456789-") == ""
	if redirect.Op == syntax.DplOut && strings.ContainsAny(to.name, "$`\"'\\") {
		e.sh.host.Unreadable(e.frame.Scope, "redirects with >& to a name that bash expands a second time")
	}
	if isDescriptor || to.name == "/dev/null" {
		to.name = ""
		return to, to.isStdout && e.state.capturing
	}
	folder, _ := path.Split(to.name)
	e.needs(folder + ".")
	e.mayFail = e.mayFail || len(names) != 1 || !action.Known(to.name)
	return to, true
}

func (e *expander) document(redirect *syntax.Redirect) string {
	if redirect.Hdoc == nil {
		return ""
	}
	delimiter := redirect.Word.Lit()
	quoted := delimiter == "" || strings.Contains(delimiter, `\`)
	var text strings.Builder
	for _, part := range redirect.Hdoc.Parts {
		lit, isLit := part.(*syntax.Lit)
		switch {
		case isLit && quoted:
			text.WriteString(showHoles(lit.Value))
		case isLit:
			text.WriteString(showHoles(words.Unescape(lit.Value, "$`\\")))
		default:
			text.WriteString(strings.Join(e.values(part), " "))
		}
	}
	if redirect.Op != syntax.DashHdoc {
		return text.String()
	}
	var trimmed strings.Builder
	for line := range strings.Lines(text.String()) {
		trimmed.WriteString(strings.TrimLeft(line, "\t"))
	}
	return trimmed.String()
}
