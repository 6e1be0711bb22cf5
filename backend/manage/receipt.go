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

// Receipt tells the person what an answer has saved, so that they can take it back.
type Receipt struct {
	// Text is one line that is safe to show, with tokens masked.
	Text string `json:"text"`
	// Saved holds the ids of the saved actions.
	Saved []string `json:"saved"`
}

// maxNamed is how many saved actions a receipt spells out.
const maxNamed = 3

// ReceiptFor describes saved actions. It returns nil where there are none.
func ReceiptFor(actions []policy.Saved) *Receipt {
	if len(actions) == 0 {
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
	if more := len(phrases) - maxNamed; more > 0 {
		phrases = append(phrases[:maxNamed], fmt.Sprintf("and %d more", more))
	}
	receipt.Text = display.Line(mask.Text("Saved: " + strings.Join(phrases, "; ") + "."))
	return receipt
}

func savedPhrase(saved *policy.Saved) string {
	place := "every repository"
	if saved.Repository != "" {
		place = filepath.Base(saved.Repository)
	}
	life := saved.Lifetime.Phrase()
	if saved.Lifetime == policy.Timed {
		life = "for " + FormatDuration(saved.Expires.Sub(saved.Created))
	}
	return fmt.Sprintf("%s %s, in %s, %s", saved.Decision, saved.Scope.Label, place, life)
}

// TakenBack is what the person is told after TakeBack.
const TakenBack = "Taken back: such a call asks again. The call that you answered keeps its answer."

// TakeBack removes the saved actions that a receipt names.
func (m Manager) TakeBack(receipt *Receipt) error {
	return m.updateSaved(func(actions []policy.Saved) ([]policy.Saved, error) {
		return slices.DeleteFunc(actions, receipt.names), nil
	})
}

// Stands reports whether anything that a receipt names is still saved.
func (m Manager) Stands(receipt *Receipt) bool {
	actions, err := m.Home.Saved()
	return err != nil || slices.ContainsFunc(actions, receipt.names)
}

func (r *Receipt) names(saved policy.Saved) bool { return slices.Contains(r.Saved, saved.ID) }
