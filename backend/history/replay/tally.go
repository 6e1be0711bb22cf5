package replay

import (
	"cmp"
	"maps"
	"slices"

	"sayso/backend/engine"
	"sayso/backend/policy"
	"sayso/backend/text/display"
	"sayso/backend/text/mask"
)

const (
	maxStops       = 10
	maxExamples    = 3
	maxExampleText = 2000
)

// Result is what one policy would have made of the calls.
type Result struct {
	// ID is a preset's name, or Current.
	ID      string `json:"id"`
	Allowed int    `json:"allowed"`
	Asked   int    `json:"asked"`
	Denied  int    `json:"denied"`
	// ForcedGit counts those of the denied that only the denies of forced git refused.
	ForcedGit int `json:"forced_git"`
	// Worst lists what rules would have stopped: first the denies, then the asks.
	Worst       []Stop       `json:"worst"`
	Suggestions []Suggestion `json:"suggestions"`
}

// Stop is the calls that one rule would have refused or asked about.
type Stop struct {
	// ID is the decision and the rule's id, as in "deny:force-push".
	ID       string          `json:"id"`
	Rule     string          `json:"rule"`
	Decision policy.Decision `json:"decision"`
	Reason   string          `json:"reason"`
	Count    int             `json:"count"`
	// Examples are the latest calls that differ.
	Examples []Example `json:"examples"`
}

// Example is a past call. Its text is untrusted, with tokens masked.
type Example struct {
	ID    string `json:"id"`
	Agent string `json:"agent"`
	Time  string `json:"time"`
	Dir   string `json:"dir"`
	Tool  string `json:"tool"`
	Text  string `json:"text"`
}

// tally counts verdicts in memory that does not grow with their number.
type tally struct {
	counts    [policy.Deny + 1]int
	forcedGit int
	stops     map[stopKey]*Stop
	wishes    wishes
}

type stopKey struct {
	decision policy.Decision
	rule     string
}

func newTally() *tally { return &tally{stops: map[stopKey]*Stop{}, wishes: wishes{}} }

func (t *tally) add(j *engine.Judgement, time string) {
	t.counts[j.Decision]++
	if j.Decision < policy.Ask {
		return
	}
	if j.Decision == policy.Deny && j.IsOnlyForcedGit() {
		t.forcedGit++
	}
	for _, finding := range j.Findings {
		if finding.Decision == j.Decision && len(finding.Rules) > 0 {
			rule, call := finding.Rules[0], j.Call
			t.addStop(&Stop{
				Rule: rule.ID, Decision: j.Decision, Reason: cmp.Or(rule.Reason, rule.Subject()), Count: 1,
				Examples: []Example{{call.ID, call.Agent, time, call.Dir, call.Tool, call.Text()}},
			})
			return
		}
	}
	if j.Decision == policy.Ask {
		t.wishes.note(j.Needs())
	}
}

func (t *tally) addStop(stop *Stop) {
	key := stopKey{stop.Decision, stop.Rule}
	known := t.stops[key]
	if known == nil {
		t.stops[key] = stop
		return
	}
	known.Count += stop.Count
	all := slices.Concat(known.Examples, stop.Examples)
	slices.SortFunc(all, func(a, b Example) int { return cmp.Or(cmp.Compare(b.Time, a.Time), cmp.Compare(a.ID, b.ID)) })
	known.Examples = nil
	for _, example := range all {
		if len(known.Examples) < maxExamples && !slices.ContainsFunc(known.Examples, func(kept Example) bool { return kept.Text == example.Text }) {
			known.Examples = append(known.Examples, example)
		}
	}
}

func (t *tally) merge(other *tally) {
	for decision, count := range other.counts {
		t.counts[decision] += count
	}
	t.forcedGit += other.forcedGit
	for _, stop := range other.stops {
		t.addStop(stop)
	}
	for _, wish := range other.wishes {
		t.wishes.add(wish.rules, wish.count)
	}
}

func (t *tally) result(id string) Result {
	result := Result{
		ID: id, Allowed: t.counts[policy.Allow] + t.counts[policy.NoOpinion], Asked: t.counts[policy.Ask], Denied: t.counts[policy.Deny],
		ForcedGit: t.forcedGit, Worst: []Stop{}, Suggestions: t.wishes.best(),
	}
	stops := slices.SortedFunc(maps.Values(t.stops), func(a, b *Stop) int {
		return cmp.Or(cmp.Compare(b.Decision, a.Decision), cmp.Compare(b.Count, a.Count), cmp.Compare(a.Rule, b.Rule))
	})
	for _, stop := range stops[:min(len(stops), maxStops)] {
		stop.ID = stop.Decision.String() + ":" + stop.Rule
		for i, example := range stop.Examples {
			stop.Examples[i].Text = display.Cut(mask.Command(example.Text), maxExampleText)
		}
		result.Worst = append(result.Worst, *stop)
	}
	return result
}
