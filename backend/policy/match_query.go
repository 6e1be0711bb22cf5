package policy

import (
	"net/url"
	"slices"
	"strings"

	wildcard "github.com/tidwall/match"

	"sayso/backend/action"
)

// unknownPart stands for a Hole in a URL, which would not parse with one.
const unknownPart = "{unknown}"

// matchQuery compares the queries of two URLs, in any order of their parameters. A rule without one covers them all.
// The fetched URL may have further parameters, unless the rule is exact and read narrowly.
func matchQuery(how MatchType, rule, fetched string, broadly bool) action.Answer {
	if rule == "" {
		return action.Yes
	}
	if strings.Contains(fetched, unknownPart) {
		return action.Maybe
	}
	if how == Glob && wildcard.Match(fetched, rule) {
		return action.Yes
	}
	// What does not parse is left out of both, and a rule of which nothing is left compares the text.
	wanted, _ := url.ParseQuery(rule)
	given, _ := url.ParseQuery(fetched)
	if len(wanted) == 0 || how == Exact && !broadly && len(given) != len(wanted) {
		return action.Is(rule == fetched)
	}
	for name, values := range wanted {
		fits := func(value string) bool {
			return slices.ContainsFunc(values, func(want string) bool { return value == want || how == Glob && wildcard.Match(value, want) })
		}
		// A server may take any of a repeated parameter's values.
		misfits := slices.ContainsFunc(given[name], func(value string) bool { return !fits(value) })
		if !slices.ContainsFunc(given[name], fits) || misfits && !broadly {
			return action.No
		}
	}
	return action.Yes
}
