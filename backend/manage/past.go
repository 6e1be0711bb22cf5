package manage

import (
	"cmp"
	"context"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"
	"time"

	"sayso/backend/action"
	"sayso/backend/engine"
	"sayso/backend/history"
	"sayso/backend/policy"
	"sayso/backend/text/display"
)

const (
	// pastRecords is how far back a preview looks, and pastPatience how long it may take to do so.
	pastRecords  = 20_000
	pastPatience = 3 * time.Second

	shiftExamples = 3
	exampleLength = 120
)

// Past says what proposals would have made of the calls in the history. It reads and
// analyses those once, so keep it for as long as a person types, and no longer.
type Past struct {
	m Manager

	mutex sync.Mutex
	// calls are the distinct ones, the latest first. They are nil until the history is read.
	calls    []*pastCall
	analyser *engine.Engine
}

type pastCall struct {
	call  *action.Call
	times int
	asked bool
	// analysed is nil until the call is first needed.
	analysed *engine.Judgement
}

// Past returns one that has read nothing yet.
func (m Manager) Past() *Past { return &Past{m: m} }

// Impact is what a proposal would have changed. Each call is judged twice against the files as they are today: without it, and with it.
type Impact struct {
	// Summary says the counts in one sentence.
	Summary    string  `json:"summary"`
	Considered int     `json:"considered"`
	Changed    int     `json:"changed"`
	Shifts     []Shift `json:"shifts"`
}

// Shift counts the calls whose verdict would change in the same way.
type Shift struct {
	Before   policy.Decision `json:"before"`
	After    policy.Decision `json:"after"`
	Calls    int             `json:"calls"`
	Examples []string        `json:"examples"`
}

// Impact judges the latest calls anew. Where time runs out it counts those that it got to.
func (p *Past) Impact(ctx context.Context, proposal Proposal) (Impact, error) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if err := p.read(); err != nil {
		return Impact{}, err
	}
	before, after := p.m.proposing(Proposal{}), p.m.proposing(proposal)
	mayChange := p.m.reachOf(proposal)
	impact, deadline := Impact{Shifts: []Shift{}}, time.Now().Add(pastPatience)
	for _, past := range p.calls {
		if ctx.Err() != nil || time.Now().After(deadline) {
			break
		}
		if past.analysed == nil {
			past.analysed = p.analyser.Analyse(past.call)
		}
		if impact.Considered += past.times; mayChange(past) {
			impact.add(past, before.Rejudge(past.analysed).Decision, after.Rejudge(past.analysed).Decision)
		}
	}
	slices.SortStableFunc(impact.Shifts, func(a, b Shift) int { return cmp.Compare(b.Calls, a.Calls) })
	impact.Summary = impact.summary()
	return impact, ctx.Err()
}

func (p *Past) read() error {
	if p.calls != nil {
		return nil
	}
	type key struct {
		tool, dir, text string
		leavesSandbox   bool
	}
	calls, known := []*pastCall{}, map[key]*pastCall{}
	err := history.New(p.m.Home).Each(history.Query{Limit: pastRecords}, func(record *history.Record) error {
		k := key{record.Tool, record.Dir, record.Text, policy.AskedToLeaveSandbox(record.Rules)}
		if known[k] == nil {
			known[k] = &pastCall{call: p.m.callOf(record)}
			calls = append(calls, known[k])
		}
		known[k].times++
		known[k].asked = known[k].asked || record.Ask != nil || record.By == policy.BySaved
		return nil
	})
	if err == nil {
		// This process's variables are not those that the agents had.
		env := engine.NewEnv(p.m.Home)
		env.Getenv, env.Environ = nil, nil
		p.calls, p.analyser = calls, engine.New(env)
	}
	return err
}

// reachOf returns a quick test that passes every call whose verdict a proposal could change.
func (m Manager) reachOf(proposal Proposal) func(*pastCall) bool {
	changed := slices.Clone(proposal.Rules)
	if next := proposal.Permissions; next != nil {
		current, _ := m.Home.Permissions() // A damaged file gives no proposal.
		if current.Preset != next.Preset || current.Unmatched != next.Unmatched {
			return func(*pastCall) bool { return true }
		}
		changed = slices.Concat(changed, differing(current.AllRules(), next.AllRules()), differing(next.AllRules(), current.AllRules()))
	}
	if len(proposal.Checks) > 0 {
		changed = append(changed, policy.Rule{Kind: policy.KindBash, MatchType: "checks", Decision: policy.Allow})
	}
	var touching policy.Policy
	touching.Add(changed...)
	return func(past *pastCall) bool {
		return past.asked && len(proposal.Saved) > 0 || past.analysed.Meets(touching.Rules, proposal.Checks)
	}
}

// differing returns those of the rules that a list lacks, or has in another form.
func differing(rules, list []policy.Rule) []policy.Rule {
	byID := make(map[string]*policy.Rule, len(list))
	for i := range list {
		byID[list[i].ID] = &list[i]
	}
	return slices.DeleteFunc(rules, func(rule policy.Rule) bool { return reflect.DeepEqual(&rule, byID[rule.ID]) })
}

func (impact *Impact) add(past *pastCall, before, after policy.Decision) {
	if before == after {
		return
	}
	i := slices.IndexFunc(impact.Shifts, func(shift Shift) bool { return shift.Before == before && shift.After == after })
	if i < 0 {
		i, impact.Shifts = len(impact.Shifts), append(impact.Shifts, Shift{Before: before, After: after})
	}
	shift := &impact.Shifts[i]
	shift.Calls, impact.Changed = shift.Calls+past.times, impact.Changed+past.times
	example := display.Cut(cmp.Or(strings.TrimSpace(past.call.Text()), past.call.Tool), exampleLength)
	if len(shift.Examples) < shiftExamples && !slices.Contains(shift.Examples, example) {
		shift.Examples = append(shift.Examples, example)
	}
}

func (impact *Impact) summary() string {
	switch recent := display.Count(impact.Considered, "recent call"); {
	case impact.Considered == 0:
		return "Your history has no calls yet to try it on."
	case impact.Changed == 0:
		return "It would have changed none of your " + recent + "."
	default:
		return fmt.Sprintf("It would have changed %d of your %s.", impact.Changed, recent)
	}
}
