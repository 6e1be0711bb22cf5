package shell

import (
	"path"
	"slices"
	"strings"

	"sayso/backend/action"
	"sayso/backend/analysis/command"
	"sayso/backend/analysis/word"
)

func (s *State) workingDir(options string) word.Word {
	if strings.Contains(options, "P") && s.Dir.IsKnown() {
		return word.Of(s.Resolve("."))
	}
	return s.Dir
}

// changeDir follows cd, pushd and popd.
func (c *invocation) changeDir(options string, operands []word.Word) Outcome {
	state, stack, name := c.state, c.state.dirStack, c.name()
	usesStack := name != "cd"
	var target word.Word
	switch {
	case name == "popd" && len(stack) == 0:
		return outcomeOf(action.No, state)
	case name == "popd" && len(c.argv) == 1:
		target, stack = stack[len(stack)-1], stack[:len(stack)-1]
	case usesStack && (len(operands) != 1 || options != "" || operands[0].HasPrefix("+")), !state.Env.Assigned("CDPATH").IsEmpty():
		target, stack = word.Unknown, unknownValue
	case state.isZsh() && (len(operands) > 1 || word.AnyFits(operands, "+*") || strings.ContainsAny(options, "0123456789")):
		target = word.Unknown // a part of the path is replaced, or the folder comes from the stack
	case len(operands) == 0:
		target = state.Getenv("HOME")
	case operands[0].Is("-"):
		target = state.oldDir
	default:
		target = operands[0]
	}
	if name == "pushd" {
		stack = append(slices.Clip(stack), state.Dir)
	}
	dir, exists := state.Abs(target), action.Maybe
	if dir.IsKnown() {
		dir, exists = state.enter(target.Text(), strings.Contains(options, "P"))
	}
	if c.frame.Machine != nil || len(operands) > 1 {
		exists = action.Maybe
	}
	moved := state.with(func(s *State) { s.Dir, s.oldDir, s.dirStack = dir, s.Dir, stack })
	if usesStack || word.AnyFits(operands, "-") {
		moved = moved.print(command.Text(action.Hole + "\n"))
	}
	return Outcome{outcomeOf(exists, moved).OK, outcomeOf(exists, state).Failed}
}

// enter returns the folder that cd leads to from a known target, and whether it exists.
func (s *State) enter(target string, isPhysical bool) (word.Word, action.Answer) {
	// Without -P, cd takes ".." off the path as it was spelled.
	dir := path.Clean(s.Abs(word.Of(target)).Text())
	if isPhysical {
		dir = s.Resolve(target)
	}
	if up := strings.LastIndex(target, "/.."); up > 0 && s.IsDir(s.Resolve(target[:up])) != action.Yes {
		return word.Of(dir), action.Maybe // bash checks what it takes off, too
	}
	return word.Of(dir), s.IsDir(s.Resolve(dir))
}
