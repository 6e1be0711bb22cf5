package shell

import (
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"sayso/backend/action"
	"sayso/backend/analysis/command"
	"sayso/backend/analysis/word"
)

// builtin follows a command that changes the shell's own state, or prints what is known.
func (c *invocation) builtin() Outcome {
	state, args := c.state, c.argv[1:]
	options, operands := cutOptions(args)
	switch name := c.name(); name {
	case "cd", "pushd", "popd":
		return c.changeDir(options, operands)
	case "pwd":
		return worked(state.print(command.Stream{Text: state.workingDir(options).Append("\n")}))
	case "echo":
		return worked(state.print(command.Stream{Text: c.sh.echo(args, state.isZsh())}))
	case "printf":
		return c.printf(args)
	case "read", "mapfile", "readarray", "getopts", "let":
		return c.read(options, operands)
	case "export", "declare", "typeset", "local", "readonly":
		return worked(c.declare(options, operands))
	case "unset":
		return worked(unset(state, options, operands))
	case "set", "shopt":
		if state.isZsh() && name == "set" {
			return worked(c.sh.expander(c.frame, state).zshSet(args))
		} else if state.isZsh() {
			return either(state) // zsh has no shopt
		}
		return worked(state.with(func(s *State) { s.setOptions(name, args) }))
	case "shift":
		return shift(state, count(operands))
	case "alias":
		return worked(alias(state, operands))
	case "trap":
		return worked(c.trap(operands))
	case "test", "[":
		texts := slices.DeleteFunc(word.Texts(args), func(arg string) bool { return name == "[" && arg == "]" })
		return outcomeOf(c.sh.expander(c.frame, state).testWords(texts), state)
	case "exit", "return", "break", "continue":
		return c.leave(count(operands))
	case "true", "false", ":", "wait":
		// What follows "false &&" is judged all the same: nobody writes it to do nothing.
		return either(state)
	default:
		return either(state.print(command.UnknownStream))
	}
}

// cutOptions returns the letters of the leading options, and the rest.
func cutOptions(args []word.Word) (string, []word.Word) {
	letters := ""
	for i, arg := range args {
		if arg.Is("--") {
			return letters, args[i+1:]
		}
		if arg.Len() < 2 || !arg.HasPrefix("-") {
			return letters, args[i:]
		}
		letters += arg.Text()[1:]
	}
	return letters, nil
}

// count reads the optional number of shift and break. It is zero where that is unknown.
func count(operands []word.Word) int {
	if len(operands) == 0 {
		return 1
	}
	n, _ := strconv.Atoi(operands[0].Text())
	return max(n, 0)
}

// read follows the builtins that fill variables. A variable read from a known
// input may hold any of its lines, and one read from a listing holds a listed file.
func (c *invocation) read(options string, operands []word.Word) Outcome {
	var names []string
	for _, arg := range word.Texts(c.argv[1:]) {
		arg, _, _ = strings.Cut(arg, "?") // zsh takes a prompt there
		if name, _, _ := strings.Cut(arg, "="); syntax.ValidName(name) {
			names = append(names, name)
		}
	}
	unknown := c.state
	for _, name := range append(names, "REPLY", "MAPFILE", "OPTARG") {
		if unknown.isAssigned(name) || isInherited(name) {
			unknown = unknown.set(name, word.Unknown)
		}
	}
	input, byLine := c.frame.stdin, c.name() == "read"
	if word.Has[word.Secret](input.Text) {
		return either(c.readSecret(unknown, names))
	}
	lines := slices.Collect(input.Text.TrimSuffix("\n").Split("\n"))
	isPlain := strings.Trim(options, "rdt") == "" && len(names) == 1 && len(operands) <= 2 && !input.Text.Contains(`\`)
	switch {
	case !isPlain, input.Closed, len(lines) > maxStates, !byLine && (len(lines) > 1 || lines[0].IsKnown()):
		return either(unknown)
	case !byLine && lines[0].IsListed():
		return worked(unknown.set(names[0], lines[0]))
	}
	outcome := Outcome{Failed: []*State{unknown}}
	for _, line := range lines {
		if !c.state.isAssigned("IFS") {
			line = line.Trim(" \t")
		}
		outcome.OK = append(outcome.OK, unknown.set(names[0], line))
	}
	return outcome
}

// readSecret fills variables from an input that holds secrets.
func (c *invocation) readSecret(state *State, names []string) *State {
	value := c.frame.stdin.Text.Taint()
	switch {
	case len(names) == 0:
		names = []string{"REPLY", "MAPFILE"}
	case len(names) > 1 && value.HasContent() && state.Env.Assigned("IFS").Is("="):
		state, names, value = state.set(names[0], word.Unknown), names[1:], value.CutValues()
	}
	for _, name := range names {
		state = state.set(name, value)
	}
	return state
}

func shift(state *State, n int) Outcome {
	switch {
	case n == 0 || !isCountable(state.args):
		return either(state.with(func(s *State) { s.args = []word.Word{s.args[0], word.Unknown} }))
	case n >= len(state.args):
		return outcomeOf(action.No, state)
	default:
		return worked(state.with(func(s *State) { s.args = slices.Concat(s.args[:1], s.args[n+1:]) }))
	}
}

// trap keeps a handler for the shell's end, where the variables that it uses have their values.
func (c *invocation) trap(operands []word.Word) *State {
	if len(operands) < 2 || operands[0].Is("-") {
		return c.state
	}
	handler := operands[0]
	if word.AnyFits(operands[1:], "DEBUG|ERR|RETURN") {
		c.eval(handler)
	}
	inSubshell := word.Concat(word.Of("(\n:\n"), handler, word.Of("\n)\n"))
	if strings.Contains(c.sh.StandIns.Hide(c.state.traps), c.sh.StandIns.Hide(inSubshell)) {
		return c.state // a loop has set it before
	}
	return c.state.with(func(s *State) { s.traps = word.Concat(s.traps, inSubshell) })
}

// leave follows exit, return, break and continue.
func (c *invocation) leave(levels int) Outcome {
	next := flow{kind: exiting}
	switch c.name() {
	case "return":
		next = flow{kind: returning}
	case "break":
		next = flow{breaking, max(levels, 1)}
	case "continue":
		next = flow{continuing, max(levels, 1)}
	}
	// Where there is nothing to leave, bash complains and goes on. Zsh may end instead.
	if next.kind == returning && !c.frame.returnable || next.kind < returning && c.frame.loops == 0 {
		c.sh.mayAbort = c.state.isZsh()
		return either(c.state)
	}
	next.levels = min(next.levels, c.frame.loops)
	return either(c.state.with(func(s *State) { s.flow = next }))
}
