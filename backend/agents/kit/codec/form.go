package codec

import (
	"errors"
	"slices"
	"strings"

	"sayso/backend/policy"
	"sayso/backend/text/mask"
)

// Form is an entry of another tool's, or one part of it, as a rule of Sayso's.
type Form struct {
	policy.Rule
	// Note says how the meaning changes, or why there is no such match.
	Note string
	// Lost is set for an entry that is not carried over. The rule then matches at least what
	// the entry did, so that an allow which the entry narrowed can be held back too.
	Lost bool
	// Searches is set for an entry about web searches, which only a rule about every fetch covers.
	Searches bool
}

// Match is the form of an entry that Sayso can say as it is.
func Match(kind policy.Kind, how policy.MatchType, text string) Form {
	return Form{Rule: policy.Rule{Kind: kind, MatchType: how, Match: text}}
}

// WithNote tells the person how the meaning changes.
func (f Form) WithNote(note string) Form {
	if !strings.Contains(f.Note, note) {
		f.Note = strings.TrimPrefix(f.Note+"; "+note, "; ")
	}
	return f
}

// Lose marks the entry as one that cannot be expressed, and says why.
func (f Form) Lose(why string) Form {
	f.Note, f.Lost = why, true
	return f
}

// Untranslatable is the form of a lost entry that is about no action that Sayso knows.
func Untranslatable(why string) Form { return Form{}.Lose(why) }

// Validated loses a form that makes no valid rule, or that would store a token.
func (f Form) Validated() Form {
	if f.Lost {
		return f
	}
	if err := f.Normalize(); err != nil {
		return f.Lose(errors.Unwrap(err).Error())
	}
	if f.Decision == policy.Allow && mask.Text(f.Match) != f.Match {
		return Untranslatable("it holds a token")
	}
	return f
}

// Except returns the form with an exception for what other matches.
func (f Form) Except(other Form) Form {
	text := other.Match
	switch {
	case other.Lost || other.IsClass() || other.Kind != f.Kind || len(other.Exclusions) > 0:
		if f.Decision == policy.Allow {
			return f.Lose("one of its exceptions cannot be expressed")
		}
		return f.WithNote("it loses an exception that cannot be expressed")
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
