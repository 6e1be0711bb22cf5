package policy

import (
	"slices"
	"time"

	"sayso/backend/action"
	"sayso/backend/text/mask"
)

// Mode is how much Sayso decides by itself.
type Mode string

// The modes.
const (
	ModeRules Mode = "rules"
	ModeAuto  Mode = "auto"
	ModeYolo  Mode = "yolo"
	ModeOff   Mode = "off"
)

// Modes lists every mode.
var Modes = []Mode{ModeRules, ModeAuto, ModeYolo, ModeOff}

// Policy is everything that bears on the calls made in one repository.
type Policy struct {
	Mode Mode
	// Preset names the preset that Rules and Unmatched start from.
	Preset string
	// Rules are those of every source, in no order that matters. They are shared, so they never change.
	Rules []*Rule
	// Elsewhere are the person's rules about commands in other repositories, which a call can reach with cd.
	Elsewhere []*Rule
	// Held is set where the organization holds the person to the preset as it ships.
	Held bool
	// Unmatched is the decision for an action that no rule covers.
	Unmatched Unmatched
	// Minutes caps the life of every saved approval, where it is not zero.
	Minutes int
	// Checks are the repository's trusted check commands.
	Checks []string
	// Grants, where it is not nil, is the organization's bound on saved allows.
	Grants *Grants
	// Problems kept a part of the policy from loading. Each makes every call ask.
	Problems []error
	Now      time.Time
}

// Add brings further rules into force.
func (p *Policy) Add(rules ...Rule) {
	p.Rules = slices.Grow(slices.Clip(p.Rules), len(rules))
	for i := range rules {
		p.Rules = append(p.Rules, &rules[i])
	}
}

// Verdict is the decision about a call, with every reason for it.
type Verdict struct {
	Decision Decision
	// Findings has one entry for each action, then one for each problem.
	Findings []Finding

	// secrets is found once, when it is first needed.
	secrets *mask.Secrets
}

// Finding is the decision about one action.
type Finding struct {
	// Action is nil for a finding that is about the call as a whole.
	Action   *action.Action
	Decision Decision
	// Rules are those that gave the decision. With none, the preset's unmatched setting or an error did.
	Rules  []*Rule
	Reason string
	// Instead tells a refused agent what to do.
	Instead string
	// File is the file in a folder through which a rule matched.
	File string
	// Failed is set when an error gave the decision.
	Failed bool
	// Saved is the saved action that settled what would have been an ask.
	Saved *Saved
	// PersonOnly is set where a saved action has the person asked, whatever the rules would leave to others.
	PersonOnly bool
}

// Decider names who gave a call its decision.
type Decider string

// Those who decide.
const (
	ByRules      Decider = "rules"
	BySaved      Decider = "saved"
	ByPerson     Decider = "person"
	ByChecker    Decider = "checker"
	BySupervisor Decider = "supervisor"
)
