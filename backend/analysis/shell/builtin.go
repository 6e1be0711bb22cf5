package shell

import (
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"sayso/backend/action"
)

// Builtins names the commands that Builtin follows.
const Builtins = "cd pushd popd pwd echo printf read mapfile readarray getopts export declare typeset local readonly unset " +
	"set shopt shift alias trap test [ exit return break continue true false : let wait unalias umask ulimit jobs disown dirs"

// Builtin follows a command that changes the shell's own state, or prints what is known.
func (sh *Shell) Builtin(c *Command) Outcome {
	state, args := c.State, c.Argv[1:]
	options, operands := cutOptions(args)
	switch name := path.Base(c.Argv[0]); name {
	case "cd", "pushd", "popd":
		return sh.changeDir(c, options, operands)
	case "pwd":
		return Worked(state.Print(Stream{Text: sh.workingDir(state, options) + "\n"}))
	case "echo":
		return Worked(state.Print(Stream{Text: echo(args)}))
	case "printf":
		return printf(state, args)
	case "read", "mapfile", "readarray", "getopts", "let":
		return sh.read(c)
	case "export", "declare", "typeset", "local", "readonly":
		return sh.declareWords(c, options, operands)
	case "unset":
		return Worked(unset(state, options, operands))
	case "set", "shopt":
		return Worked(state.with(func(s *State) { s.setOptions(name, args) }))
	case "shift":
		return shift(state, count(operands))
	case "alias":
		return Worked(alias(state, operands))
	case "trap":
		return Worked(sh.trap(c, operands))
	case "test", "[":
		args = slices.DeleteFunc(slices.Clone(args), func(arg string) bool { return name == "[" && arg == "]" })
		return outcomeOf(sh.expander(c.inner(), state).testWords(args), state)
	case "exit", "return", "break", "continue":
		return leave(c, count(operands))
	case "true", "false", ":", "wait":
		// What follows "false &&" is judged all the same: nobody writes it to do nothing.
		return Either(state)
	default:
		return Either(state.Print(UnknownStream))
	}
}

// cutOptions returns the letters of the leading options, and the rest.
func cutOptions(args []string) (string, []string) {
	letters := ""
	for i, arg := range args {
		if arg == "--" {
			return letters, args[i+1:]
		}
		if len(arg) < 2 || arg[0] != '-' {
			return letters, args[i:]
		}
		letters += arg[1:]
	}
	return letters, nil
}

// count reads the optional number of shift and break. It is zero where that is unknown.
func count(operands []string) int {
	if len(operands) == 0 {
		return 1
	}
	n, _ := strconv.Atoi(operands[0])
	return max(n, 0)
}

// read follows the builtins that fill variables. A variable read from a known
// input may hold any of its lines, and one read from a listing holds a listed file.
func (sh *Shell) read(c *Command) Outcome {
	var names []string
	for _, arg := range c.Argv[1:] {
		if name, _, _ := strings.Cut(arg, "="); syntax.ValidName(name) {
			names = append(names, name)
		}
	}
	unknown := c.State
	for _, name := range append(names, "REPLY", "MAPFILE", "OPTARG") {
		if _, assigned := unknown.variables[name]; assigned || isInherited(name) {
			unknown = unknown.set(name, action.Hole)
		}
	}
	lines := strings.Split(strings.TrimSuffix(c.Stdin.Text, "\n"), "\n")
	options, operands := cutOptions(c.Argv[1:])
	plain := strings.Trim(options, "rdt") == "" && len(names) == 1 && len(operands) <= 2 && !strings.Contains(c.Stdin.Text, `\`)
	if c.Argv[0] != "read" && (len(lines) > 1 || action.Known(lines[0])) || !plain || c.Stdin.Closed || len(lines) > maxStates {
		return Either(unknown)
	}
	if _, _, listed := sh.Listed(lines[0]); listed && c.Argv[0] != "read" {
		return Worked(unknown.set(names[0], lines[0]))
	}
	outcome := Outcome{Failed: []*State{unknown}}
	for _, line := range lines {
		if _, changed := c.State.variables["IFS"]; !changed {
			line = strings.Trim(line, " \t")
		}
		outcome.OK = append(outcome.OK, unknown.set(names[0], line))
	}
	return outcome
}

func unset(state *State, options string, names []string) *State {
	for _, name := range names {
		if _, isVariable := state.variables[name]; strings.Contains(options, "f") || !isVariable {
			state = state.with(func(s *State) {
				s.functions = maps.Clone(s.functions)
				delete(s.functions, name)
			})
		}
		if array, _, indexed := strings.Cut(name, "["); indexed {
			state = state.set(array, action.Hole)
		} else if !strings.Contains(options, "f") {
			state = state.set(name)
		}
	}
	return state
}

func shift(state *State, n int) Outcome {
	switch {
	case n == 0 || slices.Contains(state.args, action.Hole):
		return Either(state.with(func(s *State) { s.args = []string{s.args[0], action.Hole} }))
	case n >= len(state.args):
		return outcomeOf(action.No, state)
	default:
		return Worked(state.with(func(s *State) { s.args = slices.Concat(s.args[:1], s.args[n+1:]) }))
	}
}

func alias(state *State, definitions []string) *State {
	for _, definition := range definitions {
		if name, text, found := strings.Cut(definition, "="); found {
			state = state.define(name, function{alias: text})
		}
	}
	return state
}

// trap keeps a handler for the shell's end, where the variables that it uses have their values.
func (sh *Shell) trap(c *Command, operands []string) *State {
	if len(operands) < 2 || operands[0] == "-" {
		return c.State
	}
	if slices.ContainsFunc(operands[1:], func(signal string) bool { return signal == "DEBUG" || signal == "ERR" || signal == "RETURN" }) {
		sh.Eval(c, operands[0])
	}
	if strings.Contains(c.State.traps, operands[0]+"\n") {
		return c.State
	}
	return c.State.with(func(s *State) { s.traps += "(\n:\n" + operands[0] + "\n)\n" })
}

func leave(c *Command, levels int) Outcome {
	next := flow{kind: exiting}
	switch c.Argv[0] {
	case "return":
		next = flow{kind: returning}
	case "break":
		next = flow{breaking, max(levels, 1)}
	case "continue":
		next = flow{continuing, max(levels, 1)}
	}
	// Where there is nothing to leave, bash complains and goes on.
	if next.kind == returning && !c.returnable || next.kind < returning && c.loops == 0 {
		return Either(c.State)
	}
	next.levels = min(next.levels, c.loops)
	return Either(c.State.with(func(s *State) { s.flow = next }))
}
