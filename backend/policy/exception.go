package policy

import (
	"errors"
	"slices"
	"strings"
	"time"

	"sayso/backend/action"
	"sayso/backend/text/words"
)

// Exception takes something out of a deny or an ask. Unlike an exclusion it has a
// repository and a time of its own, so the rule itself keeps holding everywhere.
type Exception struct {
	// Match is read as an exclusion is, unless Literal is set.
	Match string `json:"match"`
	// Literal makes Match one whole command, path, URL or tool, with no pattern and no further arguments.
	Literal bool `json:"literal,omitempty"`
	// Effect is what a literal command has to do, as in "updates topic on origin". The same words do other things on another branch.
	Effect string `json:"effect,omitempty"`
	// Repository is where the action has to land. It is empty for everywhere.
	Repository string    `json:"repository,omitempty"`
	Expires    time.Time `json:"expires,omitzero"`
}

// HasExceptions reports whether the rule leaves alone some of what it matches, anywhere.
func (r *Rule) HasExceptions() bool { return len(r.Exclusions)+len(r.Exceptions) > 0 }

// Except adds an exception, in place of an earlier one about the same thing in the same repository.
func (r *Rule) Except(added Exception) {
	r.Exceptions = append(slices.DeleteFunc(slices.Clone(r.Exceptions), added.isAboutSame), added)
}

func (e Exception) isAboutSame(other Exception) bool {
	other.Expires = e.Expires
	return other == e
}

func (e Exception) holdsIn(repository string, now time.Time) bool {
	return (e.Repository == "" || e.Repository == repository) && (e.Expires.IsZero() || now.Before(e.Expires))
}

func (r *Rule) checkExceptions() error {
	for _, e := range r.Exceptions {
		switch {
		case r.Decision == Allow:
			return errors.New(`an allow takes "exclusions", and no "exceptions"`)
		case e.Match == "":
			return errors.New("one of its exceptions has no match")
		case !e.Literal && slices.Contains(ofFiles, r.Kind) && invalidGlob(e.Match):
			return errors.New("one of its exceptions is no valid glob")
		}
	}
	return nil
}

// exceptsAction reports whether one of a rule's exceptions covers the whole of an action.
func (m *matcher) exceptsAction(rule *Rule, a *action.Action) bool {
	return slices.ContainsFunc(rule.Exceptions, func(e Exception) bool {
		switch {
		case !e.holdsIn(Landing(a, m.facts), m.now):
			return false
		case a.Kind == action.Read || a.Kind == action.Write:
			return e.Literal && action.Known(a.Path) && action.Within(e.Match, a.Path)
		case e.Literal:
			match, effect := literally(a, m.actions)
			return match == e.Match && effect == e.Effect
		default:
			return m.excludes(rule, e.Match, a, false) == action.Yes
		}
	})
}

// exceptsFile reports whether one of a rule's exceptions covers a file.
func (m *matcher) exceptsFile(rule *Rule, file string) bool {
	return slices.ContainsFunc(rule.Exceptions, func(e Exception) bool {
		covered := e.Literal && action.Known(file) && action.Within(e.Match, file) || !e.Literal && m.covers(parsePattern(Glob, e.Match), file)
		return covered && e.holdsIn(fileLanding(file, m.facts), m.now)
	})
}

// literally spells an action, one of all those of a call, as a literal exception does. Match is "" where none can name it.
func literally(a *action.Action, all []*action.Action) (match, effect string) {
	command := a
	switch {
	case a.Kind == action.Read || a.Kind == action.Write:
		return ifKnown(a.Path), ""
	case KindOf(a) != KindBash:
		return ifKnown(a.Target), ""
	case a.Kind != action.Run:
		command = a.Owner
	}
	if command == nil || command.Kind != action.Run || command.Altered || !action.Known(strings.Join(command.Argv, "")) {
		return "", ""
	}
	var effects []string
	if command.Effect != "" {
		effects = append(effects, command.Effect)
	}
	for _, owned := range all {
		if owned.Owner != command || owned.Kind == action.Run || KindOf(owned) != KindBash {
			continue
		}
		if owned.Kind == action.Unknown || owned.Ref != nil && !action.Known(owned.Ref.Remote+owned.Ref.Branch) {
			return "", ""
		}
		effects = append(effects, owned.String())
	}
	slices.Sort(effects)
	return words.Join(command.Argv), strings.Join(slices.Compact(effects), " and ")
}

func ifKnown(text string) string {
	if action.Known(text) {
		return text
	}
	return ""
}
