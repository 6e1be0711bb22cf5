package manage

import (
	"crypto/rand"
	"errors"
	"fmt"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"sayso/backend/policy"
	"sayso/backend/text/display"
	"sayso/backend/text/mask"
)

// Receipt tells the person what they have just saved, so that they can take it back.
type Receipt struct {
	ID string `json:"id"`
	// Text is one line that is safe to show, with tokens masked.
	Text string `json:"text"`

	// added holds the ids of new saved actions, and lifted the saved denies that gave way.
	added  []string
	lifted []policy.Saved
	// rulesBefore and rulesAfter are nil where the rules stayed as they were.
	rulesBefore, rulesAfter *policy.Permissions
}

func newReceipt(text string) *Receipt {
	return &Receipt{ID: rand.Text(), Text: display.Line(mask.Text(text))}
}

// ReceiptFor is the receipt for what an answer saved, or nil if that is nothing.
func ReceiptFor(actions []policy.Saved) *Receipt {
	if len(actions) == 0 {
		return nil
	}
	receipt := newReceipt(savedText(actions, nil))
	for _, saved := range actions {
		receipt.added = append(receipt.added, saved.ID)
	}
	return receipt
}

// AcceptWithReceipt is Accept, for a screen that can take it back.
func (m Manager) AcceptWithReceipt(id string) (*Receipt, error) {
	return m.withReceipt(func() (string, error) {
		accepted, err := m.Accept(id)
		return savedText(accepted.Saved, accepted.rules()), err
	})
}

// UnblockWithReceipt is Unblock, for a screen that can take it back.
func (m Manager) UnblockWithReceipt(way Way, repository string, blocks []policy.Block) (*Receipt, error) {
	return m.withReceipt(func() (string, error) {
		changes, err := m.Unblock(way, repository, blocks)
		return strings.Join(changes, " "), err
	})
}

// withReceipt makes a change that describes itself, and notes what it did to the files.
func (m Manager) withReceipt(change func() (string, error)) (*Receipt, error) {
	// A file that cannot be read is not changed either.
	rulesBefore, _ := m.Home.Permissions()
	savedBefore, _ := m.Home.Saved()
	text, err := change()
	if err != nil {
		return nil, err
	}
	rulesAfter, _ := m.Home.Permissions()
	savedAfter, _ := m.Home.Saved()

	receipt := newReceipt(text)
	if !reflect.DeepEqual(rulesBefore, rulesAfter) {
		receipt.rulesBefore, receipt.rulesAfter = &rulesBefore, &rulesAfter
	}
	for _, saved := range savedMissingFrom(savedBefore, savedAfter) {
		receipt.added = append(receipt.added, saved.ID)
	}
	receipt.lifted = slices.DeleteFunc(savedMissingFrom(savedAfter, savedBefore), func(saved policy.Saved) bool {
		return saved.Decision != policy.Deny
	})
	return receipt, nil
}

// savedMissingFrom returns those of the actions that a list lacks.
func savedMissingFrom(list, actions []policy.Saved) []policy.Saved {
	return slices.DeleteFunc(slices.Clone(actions), func(saved policy.Saved) bool {
		return slices.ContainsFunc(list, func(other policy.Saved) bool { return other.ID == saved.ID && reflect.DeepEqual(other, saved) })
	})
}

// TakenBack is what the person is told after TakeBack.
const TakenBack = "Taken back. A call that was already answered keeps its answer."

// TakeBack undoes what a receipt names.
func (m Manager) TakeBack(receipt *Receipt) error {
	if receipt.rulesAfter != nil {
		_, err := m.update(func(permissions *policy.Permissions) error {
			if !reflect.DeepEqual(permissions, receipt.rulesAfter) {
				return errors.New("your rules have changed since, so nothing was taken back: edit the rule itself")
			}
			*permissions = *receipt.rulesBefore
			return nil
		})
		if err != nil {
			return err
		}
	}
	return m.updateSaved(func(actions []policy.Saved) ([]policy.Saved, error) {
		return policy.Merge(slices.DeleteFunc(actions, receipt.hasAdded), receipt.lifted...), nil
	})
}

// Stands reports whether a receipt can still be taken back.
func (m Manager) Stands(receipt *Receipt) bool {
	if receipt.rulesAfter != nil {
		permissions, _ := m.Home.Permissions() // A damaged file gives the defaults, which differ.
		return reflect.DeepEqual(&permissions, receipt.rulesAfter)
	}
	actions, err := m.Home.Saved()
	return err != nil || slices.ContainsFunc(actions, receipt.hasAdded)
}

func (r *Receipt) hasAdded(saved policy.Saved) bool { return slices.Contains(r.added, saved.ID) }

// maxNamed is how many saved actions and rules a receipt spells out.
const maxNamed = 3

func savedText(actions []policy.Saved, rules []policy.Rule) string {
	var phrases []string
	for _, saved := range actions {
		life := saved.Lifetime.Phrase()
		if saved.Lifetime == policy.Timed {
			life = "for " + FormatDuration(saved.Expires.Sub(saved.Created))
		}
		phrases = append(phrases, fmt.Sprintf("%s %s, in %s, %s", saved.Decision, saved.Scope.Label, placeName(saved.Repository), life))
	}
	for _, rule := range rules {
		phrases = append(phrases, fmt.Sprintf("a rule to %s “%s”, in %s", rule.Decision, rule.Match, placeName(rule.Repository)))
	}
	if phrases = slices.Compact(phrases); len(phrases) > maxNamed {
		phrases = append(phrases[:maxNamed], fmt.Sprintf("and %d more", len(phrases)-maxNamed))
	}
	return "Saved: " + strings.Join(phrases, "; ") + "."
}

func placeName(repository string) string {
	if repository == "" {
		return "every repository"
	}
	return filepath.Base(repository)
}
