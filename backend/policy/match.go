package policy

import (
	"strings"
	"time"

	wildcard "github.com/tidwall/match"

	"sayso/backend/action"
)

// activeRule is a rule with its class looked up.
type activeRule struct {
	*Rule
	class *Class
}

func activate(rule *Rule) activeRule { return activeRule{rule, findClass(rule.MatchType)} }

// match is how a rule meets an action.
type match struct {
	answer action.Answer
	// file is the file in a folder through which the rule matched.
	file string
}

type matcher struct {
	facts  Facts
	checks []string
	// actions are all those of the call.
	actions []*action.Action
	now     time.Time
	// links remembers the symlinks among what a pattern covers.
	links map[pattern][]link
	// bases has the listing of each anchor's folder, and config that of ~/.config. Nearly every pattern asks for one.
	bases  [anywhere]*listing
	config *listing
	// glances makes a search give up early in a large folder, and cutShort is set once one has.
	glances, cutShort bool
}

func (m *matcher) match(rule activeRule, a *action.Action) match {
	var found match
	switch {
	case !rule.isAbout(a), rule.leavesAlone(a), !m.holdsFor(rule.Rule, a), m.exceptsAction(rule.Rule, a):
	case a.Kind == action.Read || a.Kind == action.Write:
		found = m.matchFile(rule, a)
	default:
		found.answer = m.matchCall(rule, a)
	}
	if rule.Decision > Allow && a.Provenance.Has(action.Uncertain) {
		found.answer = min(found.answer, action.Maybe)
	}
	return found
}

func (m *matcher) matchCall(rule activeRule, a *action.Action) action.Answer {
	// A rule that stops things is read broadly and its exclusions narrowly. For an allow it is the reverse.
	broadly := rule.Decision > Allow
	var answer action.Answer
	if rule.class != nil {
		answer = rule.class.holds(m, rule.Rule, a)
	} else {
		answer = matchText(rule.MatchType, rule.Match, a, broadly)
	}
	for _, exclusion := range rule.Exclusions {
		if answer != action.No {
			answer = min(answer, m.excludes(rule.Rule, exclusion, a, !broadly).Not())
		}
	}
	return answer
}

func (r activeRule) isAbout(a *action.Action) bool {
	switch kind := KindOf(a); r.Kind {
	case KindDestination:
		return a.Kind == action.Reach
	case KindWrite:
		return a.Kind == action.Write
	case KindEdit:
		// A file that may not be edited may not be replaced either.
		return kind == KindEdit || kind == KindWrite && r.Decision > Allow
	default:
		return kind == r.Kind && a.Kind != action.Reach
	}
}

func matchText(how MatchType, text string, a *action.Action, broadly bool) action.Answer {
	switch a.Kind {
	case action.Run:
		if broadly {
			return matchMeaning(how, text, a)
		}
		return action.Is(matchWords(how, text, a))
	case action.Reach:
		return matchDestination(text, a.Contact.To, broadly)
	case action.Fetch:
		return matchURL(how, text, a.Target, broadly)
	case action.MCP, action.Other:
		name, text := toolName(a.Target), toolName(text)
		return action.Is(name == text || how == Prefix && strings.HasPrefix(name, text) || how == Glob && wildcard.Match(name, text))
	default:
		return action.No
	}
}

func (m *matcher) excludes(rule *Rule, exclusion string, a *action.Action, broadly bool) action.Answer {
	if m.pushesTo(exclusion, a, broadly) {
		return action.Yes
	}
	if a.Kind == action.Push {
		a = a.Owner
	}
	how := Exact
	switch {
	case strings.Contains(exclusion, "*"):
		how = Glob
	case rule.MatchType == Prefix || broadly:
		how = Prefix
	}
	return matchText(how, exclusion, a, broadly)
}

// pushesTo reports whether a push, or all the pushes of a command, go to branches that fit a pattern. Read broadly, one is enough.
func (m *matcher) pushesTo(branches string, a *action.Action, broadly bool) bool {
	fits := func(push *action.Action) bool {
		return action.Known(push.Ref.Branch) && wildcard.Match(push.Ref.Branch, branches)
	}
	if a.Kind == action.Push {
		return fits(a)
	}
	some, all := false, true
	for _, push := range m.actions {
		if push.Owner == a && push.Kind == action.Push {
			some, all = some || fits(push), all && fits(push)
		}
	}
	return some && (all || broadly)
}

// StopsTool reports whether the rule asks about or denies one of an agent's own tools by its whole name.
func (r *Rule) StopsTool(name string) bool {
	return r.Kind == KindOther && r.Decision > Allow && toolName(r.Match) == toolName(name)
}

// Meets reports whether one of the rules may match one of the actions of a call.
func Meets(rules []*Rule, checks []string, actions []*action.Action, facts Facts) bool {
	m := matcher{facts: facts, checks: checks, actions: actions, now: time.Now()}
	for _, rule := range rules {
		active := activate(rule)
		for _, a := range actions {
			if m.match(active, a).answer != action.No {
				return true
			}
		}
	}
	return false
}

// toolName evens out how agents spell a tool: Codex turns each - of an MCP server's name into _.
func toolName(name string) string { return strings.ReplaceAll(strings.ToLower(name), "-", "_") }
