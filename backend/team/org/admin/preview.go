package admin

import (
	"maps"
	"slices"

	"sayso/backend/team/org"
	"sayso/backend/text/display"
)

// Change says how a term differs from the policy that was last published from here.
type Change string

// The changes. A term that stays has none.
const (
	Added   Change = "added"
	Removed Change = "removed"
)

// PreviewTerm is one thing that will bind members, or no longer will.
type PreviewTerm struct {
	ID string `json:"id"`
	org.Term
	Change Change `json:"change,omitempty"`
}

// Preview says what the policy will bind members to, and what it drops.
func (d *Draft) Preview() []PreviewTerm {
	preview := []PreviewTerm{}
	var topics []string
	next := terms(d.Policy)
	for _, term := range slices.Concat(next, d.last.Terms) {
		shown := PreviewTerm{ID: term.Topic + ": " + term.Text, Term: term}
		switch {
		case !slices.Contains(next, term):
			shown.Change = Removed
		case d.last.Signature != "" && !slices.Contains(d.last.Terms, term):
			shown.Change = Added
		}
		if !slices.Contains(preview, shown) {
			preview, topics = append(preview, shown), append(topics, term.Topic)
		}
	}
	slices.SortStableFunc(preview, func(a, b PreviewTerm) int { return slices.Index(topics, a.Topic) - slices.Index(topics, b.Topic) })
	return preview
}

// terms are those of an active member, and then the members who are not.
func terms(p *org.Policy) []org.Term {
	terms := org.Binding{{Origin: org.FromJoined, Policy: *p, Standing: org.Active}}.Terms()
	for _, name := range slices.Sorted(maps.Keys(p.Members)) {
		if standing := p.Members[name]; standing != org.Active {
			terms = append(terms, org.Term{Topic: "Members", Text: display.Line(name) + " is " + standing.Phrase()})
		}
	}
	return terms
}
