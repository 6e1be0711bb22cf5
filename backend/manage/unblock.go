package manage

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"sayso/backend/policy"
)

// Way is a way forward from a deny.
type Way string

// The ways forward.
const (
	// AllowOnce lets the next try of exactly the refused call run.
	AllowOnce Way = "once"
	// AskInstead makes what was refused wait for the person.
	AskInstead Way = "ask"
	// AddException takes just the refused action out of what refused it, in the repository where it lands.
	AddException Way = "exception"
	// JudgeForcedGit throws the switch for forced git. It is offered only where that refused the call.
	JudgeForcedGit Way = "judge"
)

// Ways lists the ways forward, from the one that changes least.
var Ways = []Way{AllowOnce, AskInstead, AddException, JudgeForcedGit}

// Title is the way as a button says it.
func (w Way) Title() string {
	switch w {
	case AllowOnce:
		return "Allow once"
	case AskInstead:
		return "Ask me instead"
	case JudgeForcedGit:
		return judgeForcedGitTitle
	default:
		return "Add an exception"
	}
}

// Unblock is a way forward, as it is offered.
type Unblock struct {
	Way Way `json:"id"`
	// Changes says what taking it changes, in a sentence each.
	Changes []string `json:"changes"`
	// Withheld says why it cannot be taken.
	Withheld string `json:"withheld,omitempty"`
}

// Unblocks offers each way forward from what refused a call of an agent in a repository. It changes nothing.
func (m Manager) Unblocks(repository string, blocks []policy.Block) []Unblock {
	var offers []Unblock
	for _, way := range Ways {
		if way == JudgeForcedGit && !policy.OnlyForcedGit(blocks) {
			continue
		}
		offer := Unblock{Way: way, Changes: []string{}}
		if plan, err := m.planUnblock(way, repository, blocks); err != nil {
			offer.Withheld = err.Error()
		} else {
			offer.Changes = plan.changes
		}
		offers = append(offers, offer)
	}
	return offers
}

// Unblock takes a way forward, and says what it changed.
func (m Manager) Unblock(way Way, repository string, blocks []policy.Block) ([]string, error) {
	plan, err := m.planUnblock(way, repository, blocks)
	if err != nil {
		return nil, err
	}
	// The saved actions go first, so that no old approval answers a rule that has just begun to ask.
	if len(plan.savedEdits) > 0 {
		err = m.updateSaved(func(saved []policy.Saved) ([]policy.Saved, error) {
			for _, edit := range plan.savedEdits {
				saved = edit(saved)
			}
			return saved, nil
		})
	}
	if len(plan.ruleEdits) > 0 && err == nil {
		_, err = m.update(plan.editRules)
	}
	if err != nil {
		return nil, err
	}
	return plan.changes, nil
}

// unblockPlan is all that a way forward does. The offer and the change come from the same plan, so they cannot differ.
type unblockPlan struct {
	Manager
	// repository is the agent's, policy what holds there, and saved the saved actions, all as they are now.
	repository string
	policy     *policy.Policy
	saved      []policy.Saved

	changes    []string
	ruleEdits  []func(*policy.Permissions) error
	savedEdits []func([]policy.Saved) []policy.Saved
}

func (m Manager) planUnblock(way Way, repository string, blocks []policy.Block) (*unblockPlan, error) {
	switch {
	case !slices.Contains(Ways, way):
		return nil, fmt.Errorf("%q is no way forward: use %s", way, alternativesText(Ways))
	case len(blocks) == 0:
		return nil, errors.New("none of your rules refused this call")
	case blocks[0].Call == "":
		return nil, errors.New("an older Sayso refused this call: let the agent try it again first")
	}
	permissions, permissionsErr := m.Home.Permissions()
	saved, savedErr := m.Home.Saved()
	if err := cmp.Or(permissionsErr, savedErr); err != nil {
		return nil, err
	}
	plan := &unblockPlan{Manager: m, repository: repository, policy: m.engine(nil).Context(repository).Policy, saved: saved}
	if way == AllowOnce {
		return plan, plan.allowOnce(blocks)
	}
	if way == JudgeForcedGit {
		return plan, plan.judgeForcedGit(blocks)
	}
	for _, block := range blocks {
		if err := plan.lift(way, block); err != nil {
			return nil, err
		}
	}
	// A dry run finds an edit that would be refused.
	return plan, plan.editRules(&permissions)
}

func (p *unblockPlan) say(format string, args ...any) {
	if change := fmt.Sprintf(format, args...); !slices.Contains(p.changes, change) {
		p.changes = append(p.changes, change)
	}
}

func (p *unblockPlan) editRules(permissions *policy.Permissions) error {
	for _, edit := range p.ruleEdits {
		if err := edit(permissions); err != nil {
			return err
		}
	}
	return nil
}
