package codec

import (
	"errors"
	"slices"
	"strings"

	"sayso/backend/policy"
	"sayso/backend/text/mask"
)

// Form is a match in Sayso's terms.
type Form struct {
	policy.Rule
	// Note says how the meaning changes, or why there is no such match.
	Note string
	// Lost is set where the rule only bounds what the entry is about.
	Lost bool
	// Searches is set for an entry about web searches, which only a rule about every fetch covers.
	Searches bool
}

func Match(kind policy.Kind, how policy.MatchType, text string) Form {
	return Form{Rule: policy.Rule{Kind: kind, MatchType: how, Match: text}}
}

func (f Form) Noting(note string) Form {
	if !strings.Contains(f.Note, note) {
		f.Note = strings.TrimPrefix(f.Note+"; "+note, "; ")
	}
	return f
}

// Losing marks the form as wider than the entry, which cannot be expressed.
func (f Form) Losing(why string) Form {
	f.Note, f.Lost = why, true
	return f
}

// Unmatched stands for an entry that is about no action that Sayso knows.
func Unmatched(why string) Form { return Form{}.Losing(why) }

// Checked loses a form that makes no valid rule.
func (f Form) Checked() Form {
	if f.Lost {
		return f
	}
	if err := f.Normalize(); err != nil {
		return f.Losing(errors.Unwrap(err).Error())
	}
	if f.Decision == policy.Allow && mask.Text(f.Match) != f.Match {
		return Unmatched("it holds a token")
	}
	return f
}

// Except leaves another match alone.
func (f Form) Except(other Form) Form {
	text := other.Match
	switch {
	case other.Lost || other.IsClass() || other.Kind != f.Kind || len(other.Exclusions) > 0:
		if f.Decision == policy.Allow {
			return f.Losing("one of its exceptions cannot be expressed")
		}
		return f.Noting("it loses an exception that cannot be expressed")
	case IsFileKind(f.Kind):
		text = PathGlob(other.Rule)
	case f.Kind == policy.KindFetch:
		if other.MatchType == policy.Prefix && strings.Contains(text, "/") {
			text = strings.TrimSuffix(text, "/") + "/*"
		}
	default:
		// A prefix rule would read an exact exception as a prefix.
		if text = other.AsGlob(); f.MatchType == policy.Prefix && !strings.Contains(text, "*") {
			f.MatchType, f.Match = policy.Glob, f.AsGlob()
		}
	}
	if !slices.Contains(f.Exclusions, text) {
		f.Exclusions = append(slices.Clone(f.Exclusions), text)
	}
	return f
}
