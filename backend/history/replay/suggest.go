package replay

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"sayso/backend/policy"
	"sayso/backend/text/mask"
)

const (
	maxSuggestions = 5
	// maxTogether is the most rules that one suggestion adds.
	maxTogether = 3
	maxWishes   = 20_000
)

// Suggestion is an allow rule, or a few that calls need together, as with "git add && git commit".
type Suggestion struct {
	ID    string        `json:"id"`
	Rules []policy.Rule `json:"rules"`
	// Removes is how many asks the rules remove, beyond those of the suggestions before.
	Removes int `json:"removes"`
}

// wish is the asks that one set of rules would remove.
type wish struct {
	rules []policy.Rule
	count int
}

// wishes are keyed by the ids of their rules.
type wishes map[string]*wish

// note counts an ask, if rules could remove all that it needs.
func (w wishes) note(needs []policy.Need) {
	var rules []policy.Rule
	for _, need := range needs {
		if need.Suggested == nil {
			return
		}
		rules = append(rules, *need.Suggested)
	}
	slices.SortFunc(rules, func(a, b policy.Rule) int { return cmp.Compare(a.ID, b.ID) })
	w.add(slices.CompactFunc(rules, func(a, b policy.Rule) bool { return a.ID == b.ID }), 1)
}

func (w wishes) add(rules []policy.Rule, count int) {
	ids := make([]string, len(rules))
	for i, rule := range rules {
		ids[i] = rule.ID
	}
	key := strings.Join(ids, "+")
	if known := w[key]; known != nil {
		known.count += count
		return
	}
	// The rarest are forgotten, so a count can be too low but never too high.
	if len(w) == maxWishes {
		for rare := 1; len(w) > maxWishes/2; rare *= 2 {
			maps.DeleteFunc(w, func(_ string, old *wish) bool { return old.count <= rare })
		}
	}
	rules = slices.Clone(rules)
	for i := range rules {
		// A match is a part of its line in the transcript, which would stay in memory with it.
		rules[i].Match = strings.Clone(rules[i].Match)
	}
	w[key] = &wish{rules, count}
}

// best picks, one after another, the rules that remove the most asks for their number.
func (w wishes) best() []Suggestion {
	suggestions := []Suggestion{}
	for len(suggestions) < maxSuggestions {
		key := w.top()
		if key == "" {
			break
		}
		picked := Suggestion{ID: key, Rules: w[key].rules}
		w, picked.Removes = w.after(picked.Rules)
		suggestions = append(suggestions, picked)
	}
	return suggestions
}

func (w wishes) top() string {
	best, bestGain := "", 0.0
	for _, key := range slices.Sorted(maps.Keys(w)) {
		wish := w[key]
		// One ask is no habit.
		eligible := wish.count > 1 && len(wish.rules) <= maxTogether
		if gain := float64(wish.count) / float64(len(wish.rules)); eligible && gain > bestGain && !slices.ContainsFunc(wish.rules, isUnwise) {
			best, bestGain = key, gain
		}
	}
	return best
}

// isUnwise reports whether a rule spells out a token, or is for one exact command, as a suggestion is where a prefix would leave open what runs.
func isUnwise(rule policy.Rule) bool {
	return mask.Text(rule.Match) != rule.Match || rule.Kind == policy.KindBash && rule.MatchType == policy.Exact
}

// after returns the wishes that are left once rules are added, and how many asks are gone.
func (w wishes) after(added []policy.Rule) (left wishes, removed int) {
	left = wishes{}
	for _, wish := range w {
		missing := slices.DeleteFunc(slices.Clone(wish.rules), func(rule policy.Rule) bool {
			return slices.ContainsFunc(added, func(other policy.Rule) bool { return other.ID == rule.ID })
		})
		if len(missing) == 0 {
			removed += wish.count
		} else {
			left.add(missing, wish.count)
		}
	}
	return left, removed
}
