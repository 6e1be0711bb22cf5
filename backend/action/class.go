package action

// Classes is a set of the named classes that analysis finds an action to be in.
// A rule names one of them as its match type.
type Classes uint64

// The classes that follow from a command alone. Those that depend on where a
// path lies belong to the policy.
const (
	ReadOnly Classes = 1 << iota
	Everyday
	LocalGit
	// Wrapper only starts another command, which is an action of its own.
	Wrapper
	// Plain does nothing but the reads, writes and pushes that it owns.
	Plain
	// Altered runs with a variable that changes what runs.
	Altered
	// Incidental needs no allow of its own: only deny and ask rules apply to it.
	Incidental
	// Guessed is spelled by the arguments of a program that Sayso does not know. At most it asks.
	Guessed
	// Uncertain may or may not happen, depending on something that is not known.
	Uncertain
	// Remote happens on another machine or in a container, so the local files say nothing about it.
	Remote
	// NamesOnly is a Read that lists or inspects without showing content.
	NamesOnly
	// KeepsIndex is a Discard that leaves staged changes alone.
	KeepsIndex
	Bookkeeping
	LeavesSandbox
	// NeedsNetwork is git, gh or a package install, which an agent's own sandbox would break.
	NeedsNetwork
	AgentTool

	ForcePush
	ForceWithLease
	MirrorPush
	PushDelete
	ResetHard
	ForceClean
	ForceCheckout
	ForceBranchDelete
	ForceWorktreeRemove
	LosesStash
	LosesCommits
	ChangesGitHooks

	PrintsCredentials
	ChangesCredentials
	ControlsSayso
	BypassesHooks

	DestroysInfrastructure
	DestroysData
	DestroysVolumes
	ChangesRegistry
	DestroysHosted

	ChangesDisks
	ShutsDown
	KillsBroadly
	ChangesSchedule
	Unreadable
)

// Has reports whether the set holds any of other.
func (c Classes) Has(other Classes) bool { return c&other != 0 }
