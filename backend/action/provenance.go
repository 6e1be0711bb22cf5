package action

// Provenance says how an action was found, and so how far a rule may rely on it.
// It is empty for an action that the call spells out.
type Provenance uint8

// The ways in which an action is found.
const (
	// Incidental is a side effect that needs no allow of its own: only deny and ask rules apply to it.
	Incidental Provenance = 1 << iota
	// Guessed is spelled by the arguments of a program that Sayso does not know. At most it asks.
	Guessed
	// Uncertain may or may not happen, depending on something that is not known.
	Uncertain
	// Remote happens on another machine or in a container, so the local files say nothing about it.
	Remote
)

// Has reports whether the set holds any of other.
func (p Provenance) Has(other Provenance) bool { return p&other != 0 }
