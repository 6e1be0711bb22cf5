package shell

import (
	"path"
	"slices"
	"strings"

	"sayso/backend/action"
)

func (sh *Shell) workingDir(state *State, options string) string {
	if strings.Contains(options, "P") && action.Known(state.dir) {
		return sh.Resolve(state, ".")
	}
	return state.dir
}

func (sh *Shell) changeDir(c *Command, options string, operands []string) Outcome {
	state, stack := c.State, c.State.dirStack
	var target string
	switch {
	case c.Argv[0] == "popd" && len(stack) == 0:
		return outcomeOf(action.No, state)
	case c.Argv[0] == "popd" && len(c.Argv) == 1:
		target, stack = stack[len(stack)-1], stack[:len(stack)-1]
	case c.Argv[0] != "cd" && (len(operands) != 1 || options != "" || strings.HasPrefix(operands[0], "+")), state.Env("CDPATH") != "":
		target, stack = action.Hole, unknownValue
	case len(operands) == 0:
		target = sh.Value(state, "HOME")
	case operands[0] == "-":
		target = state.oldDir
	default:
		target = operands[0]
	}
	if c.Argv[0] == "pushd" {
		stack = append(slices.Clip(stack), state.dir)
	}
	dir, exists := state.Abs(target), action.Maybe
	if action.Known(dir) {
		// Without -P, cd takes ".." off the path as it was spelled.
		if dir = path.Clean(dir); strings.Contains(options, "P") {
			dir = sh.Resolve(state, target)
		}
		if c.Machine == nil && len(operands) < 2 {
			exists = sh.IsDir(state, sh.Resolve(state, dir))
		}
		if up := strings.LastIndex(target, "/.."); up > 0 && sh.IsDir(state, sh.Resolve(state, target[:up])) != action.Yes {
			exists = action.Maybe // bash checks what it takes off, too
		}
	}
	moved := state.with(func(s *State) { s.dir, s.oldDir, s.dirStack = dir, s.dir, stack })
	if c.Argv[0] != "cd" || slices.Contains(operands, "-") {
		moved = moved.Print(Stream{Text: action.Hole + "\n"})
	}
	return Outcome{outcomeOf(exists, moved).OK, outcomeOf(exists, state).Failed}
}
