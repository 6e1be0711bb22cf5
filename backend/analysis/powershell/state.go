package powershell

import (
	"maps"
	"slices"
	"strings"

	"sayso/backend/action"
	"sayso/backend/analysis/command"
	"sayso/backend/analysis/word"
)

// state stands for every way in which the code so far may have gone. What it refers to never changes, so a copy is a snapshot.
type state struct {
	// variables also holds functions and aliases, as PowerShell does: under function:name and alias:name.
	variables map[slot]value
	env       command.Env
	places    []place
}

// slot is a name in lower case, in the scope of some depth.
type slot struct {
	name  string
	depth int
}

// place is one folder in which the shell may be, with what has happened to the files on the way there.
// These are kept apart and not merged, since a failed Set-Location does not end a script.
type place struct {
	dir    word.Word
	pushed []word.Word
	plan   command.Plan
	// worked is the status of the last command.
	worked action.Answer
}

const maxPlaces = 6

func (p place) isAt(other place) bool {
	return p.dir.Equal(other.dir) && word.EqualLists(p.pushed, other.pushed)
}

func (p place) merge(other place) place {
	if !p.dir.Equal(other.dir) {
		p.dir = word.Unknown
	}
	if !word.EqualLists(p.pushed, other.pushed) {
		p.pushed = []word.Word{word.Unknown}
	}
	if p.worked != other.worked {
		p.worked = action.Maybe
	}
	if p.plan != other.plan {
		p.plan = p.plan.Merge(other.plan)
	}
	return p
}

// fewPlaces merges those that are the same, and then ever less similar ones until few are left.
func fewPlaces(places []place) []place {
	for _, areAlike := range [...]func(a, b place) bool{
		func(a, b place) bool { return a.isAt(b) && a.plan == b.plan },
		func(a, b place) bool { return a.isAt(b) && a.plan.Git == b.plan.Git },
		place.isAt,
		func(a, b place) bool { return a.dir.Equal(b.dir) },
		func(place, place) bool { return true },
	} {
		var kept []place
		for _, p := range places {
			if at := slices.IndexFunc(kept, func(other place) bool { return areAlike(p, other) }); at >= 0 {
				kept[at] = kept[at].merge(p)
			} else {
				kept = append(kept, p)
			}
		}
		if places = kept; len(places) <= maxPlaces {
			break
		}
	}
	return places
}

// where returns the state in those places in which the last command may have had this status.
func (s state) where(worked action.Answer) state {
	var places []place
	for _, p := range s.places {
		if p.worked == worked || p.worked == action.Maybe {
			p.worked = worked
			places = append(places, p)
		}
	}
	s.places = places
	return s
}

// merge returns one state that stands for both. One without places is never reached.
func (s state) merge(other state) state {
	if len(s.places) == 0 {
		return other
	}
	if len(other.places) == 0 {
		return s
	}
	if !maps.EqualFunc(s.variables, other.variables, value.equal) {
		s.variables = mergeVariables(s.variables, other.variables)
	}
	if !s.env.Equal(other.env) {
		s.env = s.env.Merge(other.env)
	}
	s.places = fewPlaces(slices.Concat(s.places, other.places))
	return s
}

func mergeVariables(first, second map[slot]value) map[slot]value {
	merged := make(map[slot]value, len(first))
	for _, side := range []map[slot]value{first, second} {
		for at, v := range side {
			a, inFirst := first[at]
			b, inSecond := second[at]
			switch {
			case inFirst && inSecond:
				merged[at] = a.merge(b)
			case strings.HasPrefix(at.name, functionDrive):
				merged[at] = v.loose()
			default:
				merged[at] = derived(v) // an earlier call may have left anything in it
			}
		}
	}
	return merged
}

// covers reports whether the state leaves room for all the variables and folders of another.
func (s state) covers(other state) bool {
	isNew := func(p place) bool {
		return !slices.ContainsFunc(s.places, func(own place) bool { return own.isAt(p) || own.dir.IsUnknown() })
	}
	return maps.EqualFunc(s.variables, other.variables, value.equal) && s.env.Equal(other.env) && !slices.ContainsFunc(other.places, isNew)
}

// exits gathers the states in which some construct may be left before its end.
type exits struct {
	state  state
	isOpen bool
}

func (x *exits) note(s state) {
	if x.isOpen {
		x.state = x.state.merge(s)
	}
}

// during calls follow, and returns the states that were noted meanwhile.
func (x *exits) during(follow func()) state {
	outer := *x
	*x = exits{isOpen: true}
	follow()
	noted := x.state
	*x = outer
	return noted
}

// either follows each of some ways from the same state, and merges where they end.
func (e *evaluator) either(ways ...func() value) value {
	start := e.state
	var end state
	var output value
	for i, way := range ways {
		e.state = start
		if v := way(); i == 0 {
			output = v
		} else {
			output = output.merge(v)
		}
		end = end.merge(e.state)
	}
	e.Spend(len(end.variables) / 8)
	e.state = end
	return output
}

// inEachPlace follows something in each place by itself.
func (e *evaluator) inEachPlace(follow func() value) value {
	if len(e.places) == 1 {
		return follow()
	}
	ways := make([]func() value, len(e.places))
	for i, p := range e.places {
		ways[i] = func() value {
			e.places = []place{p}
			return follow()
		}
	}
	return e.either(ways...)
}

func nothing() value { return value{} }

// process is what a command finds around it, inside inEachPlace.
func (e *evaluator) process(f frame) command.Process {
	at := e.places[0]
	return command.Process{Session: e.Session, Dir: at.dir, Env: e.env, Plan: at.plan, Captured: f.isHidden, Hidden: f.isHidden}
}
