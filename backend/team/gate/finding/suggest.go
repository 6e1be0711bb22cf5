package finding

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"sayso/backend/team/pack"
)

// Repeats is how often a finding must come up before a rule is offered.
const Repeats = 3

// Suggestion is a rule that a repository's findings call for.
type Suggestion struct {
	// ID changes with the rule, so that what is accepted is what was shown.
	ID string `json:"id"`
	pack.Rule
	Findings []Entry `json:"findings"`
}

type worded struct {
	Entry
	words []string
}

func suggest(entries []Entry) []Suggestion {
	var groups [][]worded
	for _, entry := range entries {
		next := worded{entry, keywords(entry.Text)}
		// Being like half of a group keeps a chain of likenesses from joining unlike things.
		i := slices.IndexFunc(groups, func(group []worded) bool { return 2*countAlike(next, group) >= len(group) })
		if i < 0 {
			groups, i = append(groups, nil), len(groups)
		}
		groups[i] = append(groups[i], next)
	}
	suggestions := []Suggestion{}
	for _, group := range groups {
		if len(group) >= Repeats {
			suggestions = append(suggestions, offer(group))
		}
	}
	slices.SortStableFunc(suggestions, func(a, b Suggestion) int { return len(b.Findings) - len(a.Findings) })
	return suggestions
}

// offer words the rule as the finding that has most in common with the others.
func offer(group []worded) Suggestion {
	var s Suggestion
	text, best := "", -1.0
	for _, one := range group {
		s.Findings = append(s.Findings, one.Entry)
		score := 0.0
		for _, other := range group {
			score += overlap(one.words, other.words)
		}
		if score > best {
			text, best = one.Text, score
		}
	}
	s.Rule = ruleOf(text, s.Findings)
	sum := sha256.Sum256(fmt.Appendf(nil, "%q", s.Rule))
	s.ID = fmt.Sprintf("%x", sum[:6])
	return s
}

func ruleOf(text string, entries []Entry) pack.Rule {
	rule := pack.Rule{Text: text, DenyPatterns: []string{}, DenyDeps: []string{}}
	add := func(list *[]string, value string) {
		if value != "" && !slices.Contains(*list, value) {
			*list = append(*list, value)
		}
	}
	for _, entry := range entries {
		add(&rule.DenyPatterns, entry.Pattern)
		add(&rule.DenyDeps, entry.Dependency)
	}
	return rule
}

func countAlike(one worded, group []worded) int {
	const enough = 0.6
	shared := func(a, b string) bool { return a != "" && a == b }
	count := 0
	for _, other := range group {
		if shared(one.Text, other.Text) || shared(one.Topic, other.Topic) || shared(one.Pattern, other.Pattern) ||
			shared(one.Dependency, other.Dependency) || overlap(one.words, other.words) >= enough {
			count++
		}
	}
	return count
}

// overlap is the share of their words that two sorted lists have in common.
func overlap(a, b []string) float64 {
	common := 0
	for _, word := range a {
		if _, found := slices.BinarySearch(b, word); found {
			common++
		}
	}
	return 2 * float64(common) / float64(max(1, len(a)+len(b)))
}

const fillers = " a an the and or of to in on at for with by from as is are be was it its this that do does not no never always should must use used please "

// keywords returns the stems of the words that carry a finding's meaning, sorted.
func keywords(text string) []string {
	var stems []string
	for _, word := range strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && r != '_' }) {
		if strings.Contains(fillers, " "+word+" ") {
			continue
		}
		for _, ending := range []string{"s", "ing", "ed", "e"} {
			if stem := strings.TrimSuffix(word, ending); len(stem) > 2 {
				word = stem
			}
		}
		stems = append(stems, word)
	}
	slices.Sort(stems)
	return slices.Compact(stems)
}
