package inbox

import (
	"slices"
	"strconv"
	"strings"

	"sayso/backend/policy"
)

// group is the shown asks that share a policy.GroupKey.
type group struct {
	key     string
	opened  int64
	entries []*entry
	bounds  *policy.Policy
	// view is nil after a change. A view is never changed, so watchers compare pointers.
	view *Group
}

// A group's ID is the start of its key, and the moment at which its newest ask was shown.
const (
	keyInID     = 6
	momentRadix = 36
)

func (g *group) present() *Group {
	if g.view != nil {
		return g.view
	}
	first, last := g.entries[0], g.entries[len(g.entries)-1]
	g.view = &Group{
		ID: g.key[:keyInID] + "-" + strconv.FormatInt(last.shown, momentRadix), Key: g.key,
		Title: title(g.entries), Repository: first.card.Repository, Supervised: true,
	}
	var needs []policy.Need
	sessions := true
	for _, e := range g.entries {
		g.view.Asks, needs = append(g.view.Asks, e.card), append(needs, e.needs...)
		g.view.Supervised = g.view.Supervised && e.isSupervised()
		sessions = sessions && e.ask.Call.Session != ""
	}
	g.view.Place, g.view.Offer = placeOf(g.view.Asks...), presentOffer(g.bounds.Offer(needs), sessions)
	return g.view
}

func presentOffer(offer policy.Offer, sessions bool) policy.Offer {
	if at := slices.Index(offer.Lifetimes, policy.Session); at >= 0 && !sessions {
		offer.Lifetimes, offer.Withheld = slices.Delete(offer.Lifetimes, at, at+1), append(offer.Withheld, "The agent named no session.")
	}
	for i, scope := range offer.Scopes {
		offer.Scopes[i].Key, offer.Scopes[i].Label = line(scope.Key), line(scope.Label)
	}
	offer.Deny.Key, offer.Deny.Label = line(offer.Deny.Key), line(offer.Deny.Label)
	offer.Withheld = lines(offer.Withheld)
	return offer
}

// title says what the asks do. That is their general form, unless all of them would lose the same work.
func title(entries []*entry) string {
	first := entries[0].ask
	var forms []string
	for _, need := range first.Needs {
		form := generalForm(&need)
		differs := func(e *entry) bool {
			return !slices.ContainsFunc(e.ask.Needs, func(other policy.Need) bool { return other.What == need.What })
		}
		if policy.GuardsEffect(need.Rules) && !slices.ContainsFunc(entries, differs) {
			form = withinWorktree(need.What, first.Origin.Worktree)
		}
		if !slices.Contains(forms, form) {
			forms = append(forms, form)
		}
	}
	return maskedLine(strings.Join(forms, "; "))
}

func generalForm(need *policy.Need) string {
	for _, scope := range need.Scopes {
		if scope.Name == need.General && scope.Name != policy.ScopeExact {
			return scope.Label
		}
	}
	return need.What
}

// withinWorktree shortens the path that ends a text, since the card names the worktree.
func withinWorktree(text, worktree string) string {
	if worktree == "" {
		return text
	}
	if start, isWhole := strings.CutSuffix(text, " "+worktree); isWhole {
		return start + " the worktree"
	}
	return strings.Replace(text, " "+worktree+"/", " ", 1)
}

// named returns a test for the entries that ids name. A group's ID names those that were shown when it was given out.
func named(ids []string) func(*entry) bool {
	asks, groups := map[string]bool{}, map[string]int64{}
	for _, id := range ids {
		id = strings.ToLower(strings.TrimSpace(id))
		asks[id] = true
		key, text, _ := strings.Cut(id, "-")
		if moment, err := strconv.ParseInt(text, momentRadix, 64); err == nil {
			groups[key] = max(groups[key], moment)
		}
	}
	return func(e *entry) bool {
		return e.group != nil && (asks[e.ask.ID] || e.shown <= groups[e.group.key[:keyInID]])
	}
}
