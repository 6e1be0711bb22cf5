package action

// Harms is the set of reasons for which a guard may stop a command. It holds those that
// follow from the command alone. Those that depend on where a path lies belong to the policy.
type Harms uint64

// The harms.
const (
	ForcePush Harms = 1 << iota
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

	// Unreadable is code that cannot be read beforehand, and so may do any of the others.
	Unreadable
)

// Has reports whether the set holds any of other.
func (h Harms) Has(other Harms) bool { return h&other != 0 }
