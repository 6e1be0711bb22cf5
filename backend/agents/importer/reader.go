package importer

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"sayso/backend/policy"
	"sayso/backend/team"
	"sayso/backend/text/mask"
)

// reader collects one tool's rules, file by file.
type reader struct {
	file
	plan *Plan
	dir  string
	// tree is nil outside a project.
	tree    *team.Worktree
	entries []entry
	// later holds what needs all of the rules to be known.
	later []func() error
}

// form is a match in Sayso's terms.
type form struct {
	policy.Rule
	// note says how the meaning changes, or why there is no such match.
	note string
	// lost is set where the rule only bounds what the entry is about.
	lost bool
	// searches is set for an entry about web searches, which only a rule about every fetch covers.
	searches bool
}

func match(kind policy.Kind, how policy.MatchType, text string) form {
	return form{Rule: policy.Rule{Kind: kind, MatchType: how, Match: text}}
}

func (f form) noting(note string) form {
	if !strings.Contains(f.note, note) {
		f.note = strings.TrimPrefix(f.note+"; "+note, "; ")
	}
	return f
}

// losing marks the form as wider than the entry, which cannot be expressed.
func (f form) losing(why string) form {
	f.note, f.lost = why, true
	return f
}

// unmatched stands for an entry that is about no action that Sayso knows.
func unmatched(why string) form { return form{}.losing(why) }

// entry is one of the other tool's rules.
type entry struct {
	form
	origin Origin
	// rank orders the rules of a tool in which the highest one wins.
	rank int
}

func (r *reader) origin(text, note string) Origin { return Origin{r.path, mask.Text(text), note} }

func (r *reader) leave(text, why string) { r.plan.leave(r.origin(text, why)) }

// leaveSettings lists the keys that bear on permissions but are no rules.
func (r *reader) leaveSettings(root gjson.Result, why string, keys ...string) {
	for _, key := range keys {
		if value := root.Get(key + "|@ugly"); root.Get(key).Exists() {
			r.leave(key+": "+value.Raw, why)
		}
	}
}

const presetDecides = "the preset decides what no rule covers: choose one with sayso permissions preset"

func (r *reader) add(text string, decision policy.Decision, rank int, forms ...form) {
	for _, f := range forms {
		f.Decision = decision
		if f.Repository == "" {
			f.Repository = r.repository
		}
		r.entries = append(r.entries, entry{f.checked(), r.origin(decision.String()+" "+text, ""), rank})
	}
}

// checked loses a form that makes no valid rule.
func (f form) checked() form {
	if f.lost {
		return f
	}
	if err := f.Normalize(); err != nil {
		return f.losing(errors.Unwrap(err).Error())
	}
	if f.Decision == policy.Allow && mask.Text(f.Match) != f.Match {
		return unmatched("it holds a token")
	}
	return f
}

// finish turns the entries into rules that mean the same where the strictest wins.
func (r *reader) finish(ranked bool) {
	var restrictions []*entry
	for i := range r.entries {
		if e := &r.entries[i]; e.Decision > policy.Allow && e.Kind != "" {
			restrictions = append(restrictions, e)
		}
	}
	for _, e := range r.entries {
		if ranked && !e.lost {
			e.form = r.ranked(e)
		}
		switch {
		case e.lost:
		case e.Decision == policy.Allow && e.Kind == policy.KindBash && e.MatchesAll():
			e.form = e.losing("it would let every command leave an agent's sandbox: the Autonomous preset lets them run without that")
		case e.Decision == policy.Allow:
			e.form = withinLost(e, restrictions, ranked)
		case e.MatchesAll():
			e.form = e.noting("it overrides the preset's allows too")
		}
		if e.origin.Note = e.note; e.lost {
			r.leaveOnce(e.origin)
		} else {
			r.plan.addRule(Rule{e.Rule, e.origin})
		}
	}
}

func (r *reader) leaveOnce(origin Origin) {
	if left := r.plan.Left; len(left) == 0 || left[len(left)-1].Origin != origin {
		r.plan.leave(origin)
	}
}

// withinLost holds back an allow that an ask or deny narrowed, where that one is not carried over.
func withinLost(allow entry, restrictions []*entry, ranked bool) form {
	for _, other := range restrictions {
		if other.lost && (!ranked || other.rank >= allow.rank) && other.MayOverlap(&allow.Rule) && (!other.searches || allow.MatchesAll()) {
			return allow.losing(fmt.Sprintf("it would be wider without %q, which is not carried over", other.origin.Entry))
		}
	}
	return allow.form
}

// ranked gives an entry the exceptions that rules of a higher rank make to it.
func (r *reader) ranked(e entry) form {
	f := e.form
	for i := range r.entries {
		other := &r.entries[i]
		if other.rank <= e.rank || other.lost || other.Decision == e.Decision || !other.MayOverlap(&e.Rule) {
			continue
		}
		everywhere := other.Repository == "" || other.Repository == e.Repository
		switch looser := other.Decision < e.Decision; {
		case everywhere && other.Covers(&e.Rule):
			return f.losing(fmt.Sprintf("it has no effect, since %q overrides it", other.origin.Entry))
		case looser && everywhere:
			f = f.except(other.form)
		case looser:
			f = f.noting("it also holds where this project's file made an exception")
		}
	}
	return f
}

// except leaves another match alone.
func (f form) except(other form) form {
	text := other.Match
	switch {
	case other.lost || other.IsClass() || other.Kind != f.Kind || len(other.Exclusions) > 0:
		if f.Decision == policy.Allow {
			return f.losing("one of its exceptions cannot be expressed")
		}
		return f.noting("it loses an exception that cannot be expressed")
	case isFileKind(f.Kind):
		text = pathGlob(other.Rule)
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
