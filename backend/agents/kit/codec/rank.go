package codec

import (
	"fmt"

	"sayso/backend/policy"
)

// Finish returns the entries as rules that mean the same where the strictest wins.
// Ranked is set for a tool in which a looser rule can beat a stricter one.
func (r *Decoder) Finish(ranked bool) []Entry {
	var restrictions []*Entry
	for i := range r.Entries {
		if e := &r.Entries[i]; e.Decision > policy.Allow && e.Kind != "" {
			restrictions = append(restrictions, e)
		}
	}
	var finished []Entry
	for _, e := range r.Entries {
		if ranked && !e.Lost {
			e.Form = r.ranked(e)
		}
		switch {
		case e.Lost:
		case e.Decision == policy.Allow && e.Kind == policy.KindBash && e.MatchesAll():
			e.Form = e.Lose("it would let every command leave an agent's sandbox: the Autonomous preset lets them run without that")
		case e.Decision == policy.Allow:
			e.Form = withinLost(e, restrictions, ranked)
		case e.MatchesAll():
			e.Form = e.WithNote("it overrides the preset's allows too")
		}
		finished = append(finished, e)
	}
	return finished
}

// withinLost holds back an allow that an ask or deny narrowed, where that one is not carried over.
func withinLost(allow Entry, restrictions []*Entry, ranked bool) Form {
	for _, other := range restrictions {
		if other.Lost && (!ranked || other.Rank >= allow.Rank) && other.MayOverlap(&allow.Rule) && (!other.Searches || allow.MatchesAll()) {
			return allow.Lose(fmt.Sprintf("it would be wider without %q, which is not carried over", other.Text))
		}
	}
	return allow.Form
}

// ranked gives an entry the exceptions that rules of a higher rank make to it.
func (r *Decoder) ranked(e Entry) Form {
	f := e.Form
	for i := range r.Entries {
		other := &r.Entries[i]
		if other.Rank <= e.Rank || other.Lost || other.Decision == e.Decision || !other.MayOverlap(&e.Rule) {
			continue
		}
		everywhere := other.Repository == "" || other.Repository == e.Repository
		switch looser := other.Decision < e.Decision; {
		case everywhere && other.Covers(&e.Rule):
			return f.Lose(fmt.Sprintf("it has no effect, since %q overrides it", other.Text))
		case looser && everywhere:
			f = f.Except(other.Form)
		case looser:
			f = f.WithNote("it also holds where this project's file made an exception")
		}
	}
	return f
}
