package program

import (
	"slices"

	"sayso/backend/action"
	"sayso/backend/analysis/word"
)

// rewritingWords are the subcommands and the parts of tasks' names with which tools change a project.
const rewritingWords = "fmt|format|fix|tidy|autofix|generate|add|remove|uninstall|update|upgrade|apply"

// rewritesProject reports whether the command is there to change the project, as a formatter and most of git are.
func (c *Call) rewritesProject() bool {
	if c.Is(action.ReadOnly|action.Wrapper|action.AgentTool) || c.Entry().Habits.Has(LeavesProject) {
		return false
	}
	if c.Has("write", "fix", "in-place", "update-snapshots", "updateSnapshot", "autocorrect") ||
		c.Entry().Operands == Formatted && c.Has("w", "i", "a", "A") {
		return true
	}
	var leading []word.Word
	for _, operand := range c.Operands[:min(len(c.Operands), 2)] {
		if !operand.ContainsAny("/. ") {
			leading = append(leading, operand.Fields(":-_")...)
		}
	}
	isNamedSo := word.AnyFits(leading, rewritingWords) && !word.AnyFits(leading, "check|test") ||
		slices.ContainsFunc(c.Argv[1:min(2, len(c.Argv))], func(sub word.Word) bool { return sub.Fits(rewritingWords) })
	return (isNamedSo || c.Program().Habits.Has(Rewrites)) && !c.IsDryRun() && !c.Has("check", "check-only", "diff", "verify-no-changes")
}
