package ipc

import (
	"cmp"
	"slices"
	"time"

	"sayso/backend/action"
	"sayso/backend/engine"
	"sayso/backend/history/spool"
	"sayso/backend/policy"
)

// Ask is a call that a hook holds. Nobody changes it once it is offered.
type Ask struct {
	ID string `json:"id"`
	// Call and Env let the daemon judge the call again.
	Call action.Call `json:"call"`
	Env  engine.Env  `json:"env"`

	Mode         policy.Mode   `json:"mode"`
	Repository   string        `json:"repository"`
	Branch       string        `json:"branch,omitempty"`
	Origin       Origin        `json:"origin,omitzero"`
	Needs        []policy.Need `json:"needs"`
	Reason       string        `json:"reason"`
	Consequences []string      `json:"consequences,omitempty"`
	// Stakes changes when the commits, scripts or files at risk do.
	Stakes string `json:"stakes"`
	// Transcript is the agent's own record of the session.
	Transcript string    `json:"transcript,omitempty"`
	Since      time.Time `json:"since"`
	// Changed is set when an earlier ask about this call was allowed, but what is at stake changed meanwhile.
	Changed bool `json:"changed,omitempty"`
	// Insists is set when the hook found that no saved action settles the ask, though the daemon thought so.
	Insists bool `json:"insists,omitempty"`
	// UntilPerson has the ask end with the decision Ask where it would go straight to the person.
	// The hook then brings up the agent's own prompt, and offers the ask again as Prompted.
	UntilPerson bool `json:"until_person,omitempty"`
	// Prompted is set for an ask that waits in the agent's own prompt too. It is for the person alone.
	Prompted bool `json:"prompted,omitempty"`
	// Check is what the checker said before that.
	Check *spool.Check `json:"check,omitempty"`
}

// Asker is where the ask comes from.
func (a *Ask) Asker() policy.Asker {
	return policy.Asker{Repository: a.Repository, Session: a.Call.Session}
}

// Landings lists the repositories in which the parts that ask take effect. Repository is the agent's own.
func (a *Ask) Landings() []string {
	var landings []string
	for i := range a.Needs {
		if landing := cmp.Or(a.Needs[i].Repository, a.Repository); !slices.Contains(landings, landing) {
			landings = append(landings, landing)
		}
	}
	return landings
}

// PersonOnly reports whether nobody but the person may answer.
func (a *Ask) PersonOnly() bool {
	return slices.ContainsFunc(a.Needs, func(need policy.Need) bool { return need.PersonOnly })
}

// Covers reports whether an answer to the ask is an answer to all of needs.
func (a *Ask) Covers(needs []policy.Need) bool {
	return !slices.ContainsFunc(needs, func(need policy.Need) bool { return !HasNeed(a.Needs, &need) })
}

// HasNeed reports whether needs holds one that does the same, and that the same rules ask about.
func HasNeed(needs []policy.Need, need *policy.Need) bool {
	for i := range needs {
		if other := &needs[i]; other.Kind == need.Kind && other.What == need.What && other.Repository == need.Repository &&
			other.PersonOnly == need.PersonOnly && slices.Equal(other.Rules, need.Rules) {
			return true
		}
	}
	return false
}

// Summary is what the history keeps of the ask, once it has ended.
func (a *Ask) Summary(ending Resolution) *spool.Ask {
	return &spool.Ask{
		Needs: a.Needs, Reason: a.Reason, WaitedMillis: max(0, time.Since(a.Since).Milliseconds()),
		Words: ending.Reason, Lifetime: ending.Lifetime, Check: ending.Check, Supervisor: ending.Supervisor,
	}
}

// Resolution ends an ask.
type Resolution struct {
	// Decision is Allow or Deny, or Ask for an ask that was held UntilPerson.
	Decision policy.Decision `json:"decision"`
	By       policy.Decider  `json:"by"`
	// Reason holds the words for the agent.
	Reason     string          `json:"reason,omitempty"`
	Lifetime   policy.Lifetime `json:"lifetime,omitempty"`
	Supervisor string          `json:"supervisor,omitempty"`
	Check      *spool.Check    `json:"check,omitempty"`
}

// Turn names the session whose turn has ended.
type Turn struct {
	Agent   string `json:"agent"`
	Session string `json:"session"`
	// SubagentsGoOn spares the asks of the session's subagents, which can outlive the turn that started them.
	SubagentsGoOn bool `json:"subagents_go_on,omitempty"`
}
