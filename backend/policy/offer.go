package policy

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"time"
)

// Offer returns what an approval of all the needs may save.
func (p *Policy) Offer(needs []Need) Offer {
	offer := Offer{Lifetimes: []Lifetime{Once}, Scopes: []Scope{}, CanSaveDeny: len(needs) > 0}
	withhold := func(refuse func(*Need) string) bool {
		for i := range needs {
			if why := refuse(&needs[i]); why != "" {
				if !slices.Contains(offer.Withheld, why) {
					offer.Withheld = append(offer.Withheld, why)
				}
				return true
			}
		}
		return false
	}
	start, general := ScopeAny, ScopeExact
	for i := range needs {
		start = slices.MinFunc([]ScopeName{needs[i].Start, start}, byWidth)
		general = slices.MaxFunc([]ScopeName{needs[i].General, general}, byWidth)
		offer.MaxMinutes = Limits{Minutes: offer.MaxMinutes}.tighten(Limits{Minutes: p.maxMinutes(&needs[i], Timed)}).Minutes
	}
	choices := scopeChoices(needs)
	for _, choice := range choices {
		refused := withhold(func(need *Need) string {
			scope := need.scope(choice.Name)
			return p.refuseScope(need, scope.Name)
		})
		if refused {
			continue
		}
		offer.Scopes = append(offer.Scopes, choice)
		if offer.Start == "" || choice.Name.Width() <= start.Width() {
			offer.Start = choice.Name
		}
	}
	// Where no allow can be saved there is no scope to pick, and a deny covers the general form that heads the card.
	for _, choice := range choices {
		if choice.Name.Width() <= cmp.Or(offer.Start, general).Width() {
			offer.Deny = choice
		}
	}
	for _, lifetime := range []Lifetime{Session, Timed, Forever} {
		if len(offer.Scopes) > 0 && !withhold(func(need *Need) string { return p.refuseLifetime(need, lifetime) }) {
			offer.Lifetimes = append(offer.Lifetimes, lifetime)
		}
	}
	return offer
}

// StartFor is the scope at which a decision is saved where the person picks none.
func (o Offer) StartFor(decision Decision) ScopeName {
	if decision == Deny {
		return o.Deny.Name
	}
	return o.Start
}

func byWidth(a, b ScopeName) int { return cmp.Compare(a.Width(), b.Width()) }

// scopeChoices has one scope for each width that a need has, labelled with all that it would save.
func scopeChoices(needs []Need) []Scope {
	var choices []Scope
	for i := range needs {
		choices = append(choices, needs[i].Scopes...)
	}
	slices.SortStableFunc(choices, func(a, b Scope) int { return byWidth(a.Name, b.Name) })
	choices = slices.CompactFunc(choices, func(a, b Scope) bool { return byWidth(a.Name, b.Name) == 0 })
	for c := range choices {
		choices[c] = describeChoice(choices[c].Name, needs)
	}
	return choices
}

// describeChoice names all that a scope of one width saves for the needs. Its key is empty where they differ.
func describeChoice(name ScopeName, needs []Need) Scope {
	spansRepositories := slices.ContainsFunc(needs, func(need Need) bool { return need.Repository != needs[0].Repository })
	var keys, labels []string
	calls := map[string]bool{}
	for i := range needs {
		scope := needs[i].scope(name)
		if scope.Name == ScopeExact {
			calls[scope.Key] = true
		} else if spansRepositories {
			scope.Label += " in " + path.Base(needs[i].Repository)
		}
		if keys = append(keys, scope.Key); !slices.Contains(labels, scope.Label) {
			labels = append(labels, scope.Label)
		}
	}
	if at := slices.Index(labels, exactLabel); at >= 0 && len(calls) > 1 {
		labels[at] = fmt.Sprintf("exactly these %d calls", len(calls))
	}
	choice := Scope{Name: name, Label: strings.Join(labels, "; ")}
	if len(slices.Compact(keys)) == 1 {
		choice.Key = keys[0]
	}
	return choice
}

// Keep returns the saved actions that a choice makes of the needs, or says which limit forbids it.
func (p *Policy) Keep(needs []Need, asker Asker, choice Choice) ([]Saved, error) {
	switch {
	case choice.Lifetime == Timed && choice.Duration <= 0:
		return nil, errors.New("an approval for a time needs a duration")
	case choice.Lifetime == Session && asker.Session == "":
		return nil, errors.New("the agent named no session")
	case choice.Scope != "" && choice.Scope.Width() < 0:
		return nil, choice.Scope.unknown()
	case choice.Scope == "":
		choice.Scope = p.Offer(needs).StartFor(choice.Decision)
	}
	var kept []Saved
	for i := range needs {
		saved, err := p.keep(&needs[i], asker, choice)
		if err != nil {
			return nil, err
		}
		kept = Merge(kept, saved)
	}
	return kept, nil
}

func (p *Policy) keep(need *Need, asker Asker, choice Choice) (Saved, error) {
	scope := need.scope(cmp.Or(choice.Scope, need.Start))
	if scope.Name == ScopeExact && need.What != "" {
		scope.Label = "exactly one call that " + need.What
	}
	saved := Saved{
		Decision: choice.Decision, Kind: need.Kind, Scope: scope, Scopes: need.Scopes, Rules: need.Rules,
		Repository: cmp.Or(need.Repository, asker.Repository), Lifetime: choice.Lifetime, Created: p.Now, Reason: choice.Reason,
	}
	if choice.Everywhere {
		saved.Repository = ""
	}
	if choice.Lifetime == Session {
		saved.Session = asker.Session
	}
	life := choice.Duration
	if choice.Decision == Allow {
		if why := cmp.Or(p.refuseScope(need, scope.Name), p.refuseLifetime(need, choice.Lifetime)); why != "" {
			return Saved{}, errors.New(why)
		}
		minutes := p.maxMinutes(need, choice.Lifetime)
		limit := time.Duration(minutes) * time.Minute
		if minutes > 0 && life > limit {
			return Saved{}, errors.New("an approval of this lasts at most " + minutesText(minutes))
		}
		life = cmp.Or(life, limit)
	}
	if choice.Lifetime == Session {
		life = cmp.Or(life, longestSession)
	}
	if life > 0 && choice.Lifetime != Forever {
		saved.Expires = p.Now.Add(life)
	}
	saved.ID = shortID("s", append([]string{
		saved.Decision.String(), string(saved.Kind.family()), string(scope.Name), scope.Key, saved.Repository, string(saved.Lifetime), saved.Session,
	}, saved.Rules...)...)
	return saved, nil
}

// longestSession ends a session's approvals where the agent never says that the session is over.
const longestSession = 24 * time.Hour

// Merge adds saved actions to a list. Each replaces an earlier answer to the same question.
func Merge(list []Saved, added ...Saved) []Saved {
	for _, saved := range added {
		list = append(slices.DeleteFunc(list, func(old Saved) bool { return old.ID == saved.ID }), saved)
	}
	return list
}

func minutesText(minutes int) string { return fmt.Sprintf("%d minutes", minutes) }
