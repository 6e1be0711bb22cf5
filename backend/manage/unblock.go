package manage

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"sayso/backend/history/spool"
	"sayso/backend/policy"
)

// Way is a way forward from a deny.
type Way string

// The ways forward.
const (
	// AskInstead makes what was refused wait for the person.
	AskInstead Way = "ask"
	// AddException takes just the refused action out of what refused it.
	AddException Way = "exception"
)

// Unblock is a way forward, as it is offered.
type Unblock struct {
	Way Way `json:"id"`
	// Changes says what taking it changes, in a sentence each.
	Changes []string `json:"changes"`
	// Withheld says why it cannot be taken.
	Withheld string `json:"withheld,omitempty"`
}

// Unblocks offers each way forward from what refused a call in a repository. It changes nothing.
func (m Manager) Unblocks(repository string, blocks []spool.Block) []Unblock {
	var offers []Unblock
	for _, way := range []Way{AskInstead, AddException} {
		offer := Unblock{Way: way, Changes: []string{}}
		permissions, err := m.Home.Permissions()
		if err == nil {
			var changes []string
			changes, err = m.unblock(&permissions, way, repository, blocks)
			offer.Changes = append(offer.Changes, changes...)
		}
		if err != nil {
			offer.Withheld = err.Error()
		}
		offers = append(offers, offer)
	}
	return offers
}

// Unblock takes a way forward, and says what it changed.
func (m Manager) Unblock(way Way, repository string, blocks []spool.Block) ([]string, error) {
	var changes []string
	_, err := m.update(func(p *policy.Permissions) (err error) {
		changes, err = m.unblock(p, way, repository, blocks)
		return err
	})
	if err != nil {
		return nil, err
	}
	if !slices.ContainsFunc(blocks, func(block spool.Block) bool { return block.Saved != "" }) {
		return changes, nil
	}
	return changes, m.updateSaved(func(actions []policy.Saved) ([]policy.Saved, error) {
		return slices.DeleteFunc(actions, func(saved policy.Saved) bool {
			return slices.ContainsFunc(blocks, func(block spool.Block) bool { return block.Saved == saved.ID })
		}), nil
	})
}

// unblock changes the permissions. It leaves the saved denies to its caller.
func (m Manager) unblock(p *policy.Permissions, way Way, repository string, blocks []spool.Block) ([]string, error) {
	if way != AskInstead && way != AddException {
		return nil, fmt.Errorf("%q is no way forward: use %s or %s", way, AskInstead, AddException)
	}
	if len(blocks) == 0 {
		return nil, errors.New("none of your rules refused this call")
	}
	var changes []string
	for _, block := range blocks {
		change, err := m.lift(p, way, repository, block)
		if err != nil {
			return nil, err
		}
		if !slices.Contains(changes, change) {
			changes = append(changes, change)
		}
	}
	return changes, nil
}

func (m Manager) lift(p *policy.Permissions, way Way, repository string, block spool.Block) (string, error) {
	switch {
	case block.Saved != "" && way == AskInstead:
		return "The saved deny " + block.Saved + " is revoked.", nil
	case block.Saved != "":
		return "", errors.New("a saved deny takes no exceptions")
	case block.Rule != "" && !isEditable(policy.Rule{Source: block.Source}):
		return "", fmt.Errorf("the rule comes from the %s, and can be changed only there", block.Source)
	case block.Rule != "" && way == AskInstead:
		rule, err := m.editRule(p, block.Rule, func(rule *policy.Rule) error {
			rule.Decision, rule.PersonOnly = policy.Ask, true
			return nil
		})
		return fmt.Sprintf("The rule %q asks you, and no longer refuses.", rule.Subject()), err
	case block.Match == "":
		return "", errors.New("what was refused is not known well enough to name it in a rule")
	case block.Rule != "":
		rule, err := m.editRule(p, block.Rule, func(rule *policy.Rule) error {
			except(rule, block.Match)
			return nil
		})
		return fmt.Sprintf("The rule %q leaves %s alone.", rule.Subject(), block.Match), err
	default:
		return liftUnmatched(p, way, repository, block)
	}
}

var globEscaper = strings.NewReplacer(`\`, `\\`, "?", `\?`, "[", `\[`, "{", `\{`)

func except(rule *policy.Rule, match string) {
	if isFileKind(rule.Kind) {
		match = globEscaper.Replace(match)
	}
	if !slices.Contains(rule.Exclusions, match) {
		rule.Exclusions = append(rule.Exclusions, match)
	}
}

// liftUnmatched adds a rule, since any rule beats the preset's unmatched setting.
func liftUnmatched(p *policy.Permissions, way Way, repository string, block spool.Block) (string, error) {
	rule := policy.Rule{Kind: block.Kind, MatchType: policy.Exact, Match: block.Match, Decision: policy.Allow, Repository: repository}
	verb := "allows"
	if way == AskInstead {
		rule.Decision, rule.PersonOnly, verb = policy.Ask, true, "asks you about"
	}
	if err := checkRule(&rule); err != nil {
		return "", err
	}
	addRule(p, rule)
	return fmt.Sprintf("A new rule %s %s in this repository.", verb, block.Match), nil
}
