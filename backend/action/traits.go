package action

// Traits is the set of reasons for which a rule may allow an action. A command has to earn each of them.
type Traits uint16

// The traits.
const (
	// ReadOnly changes nothing.
	ReadOnly Traits = 1 << iota
	// Everyday builds, tests or lints. On a Write it marks the output of such a command.
	Everyday
	// LocalGit is a git command that stays on this machine and loses no work.
	LocalGit
	// Wrapper only starts another command, which is an action of its own.
	Wrapper
	// Plain does nothing but the reads, writes and pushes that it owns.
	Plain
	// NeedsNetwork is git, gh or a package install, which an agent's own sandbox would break.
	NeedsNetwork
	// AgentTool is one of Sayso's own tools for agents.
	AgentTool
	// Bookkeeping is an agent's plan, question, to-do list or subagent.
	Bookkeeping
)

// Has reports whether the set holds any of other.
func (t Traits) Has(other Traits) bool { return t&other != 0 }
