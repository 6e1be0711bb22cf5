package manage

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"sayso/backend/policy"
	"sayso/backend/text/display"
	"sayso/backend/text/mask"
)

// Receipt tells the person what an answer or an accepted suggestion has saved, so that they can take it back.
type Receipt struct {
	// Text is one line that is safe to show, with tokens masked.
	Text string `json:"text"`
	// Saved and Rules hold the ids of the saved actions and of the rules.
	Saved []string `json:"saved"`
	Rules []string `json:"rules"`
}

// maxNamed is how many saved actions a receipt spells out.
const maxNamed = 3

// ReceiptFor describes saved actions and new rules. It returns nil where there are none.
func ReceiptFor(actions []policy.Saved, rules ...policy.Rule) *Receipt {
	if len(actions)+len(rules) == 0 {
		return nil
	}
	receipt := &Receipt{}
	var phrases []string
	for i := range actions {
		receipt.Saved = append(receipt.Saved, actions[i].ID)
		if phrase := savedPhrase(&actions[i]); !slices.Contains(phrases, phrase) {
			phrases = append(phrases, phrase)
		}
	}
	for _, rule := range rules {
		receipt.Rules = append(receipt.Rules, rule.ID)
		phrases = append(phrases, fmt.Sprintf("a rule to %s “%s”, in %s", rule.Decision, rule.Match, placeName(rule.Repository)))
	}
	if more := len(phrases) - maxNamed; more > 0 {
		phrases = append(phrases[:maxNamed], fmt.Sprintf("and %d more", more))
	}
	receipt.Text = display.Line(mask.Text("Saved: " + strings.Join(phrases, "; ") + "."))
	return receipt
}

func placeName(repository string) string {
	if repository == "" {
		return "every repository"
	}
	return filepath.Base(repository)
}

func savedPhrase(saved *policy.Saved) string {
	life := saved.Lifetime.Phrase()
	if saved.Lifetime == policy.Timed {
		life = "for " + FormatDuration(saved.Expires.Sub(saved.Created))
	}
	return fmt.Sprintf("%s %s, in %s, %s", saved.Decision, saved.Scope.Label, placeName(saved.Repository), life)
}

// TakenBack is what the person is told after TakeBack.
const TakenBack = "Taken back: such a call asks again. One that was answered keeps its answer."

// TakeBack removes what a receipt names.
func (m Manager) TakeBack(receipt *Receipt) error {
	for _, id := range receipt.Rules {
		if _, err := m.Forget(id); err != nil {
			return err
		}
	}
	return m.updateSaved(func(actions []policy.Saved) ([]policy.Saved, error) {
		return slices.DeleteFunc(actions, receipt.names), nil
	})
}

// Stands reports whether anything that a receipt names is still saved.
func (m Manager) Stands(receipt *Receipt) bool {
	actions, err := m.Home.Saved()
	permissions, _ := m.Home.Permissions() // No rule of a damaged file counts.
	return err != nil || slices.ContainsFunc(actions, receipt.names) ||
		slices.ContainsFunc(permissions.Rules, func(rule policy.Rule) bool { return slices.Contains(receipt.Rules, rule.ID) })
}

func (r *Receipt) names(saved policy.Saved) bool { return slices.Contains(r.Saved, saved.ID) }
