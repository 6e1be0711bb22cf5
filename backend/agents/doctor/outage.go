package doctor

import (
	"context"
	"slices"

	"sayso/backend/agents/setup"
	"sayso/backend/agents/supported"
)

// Outage is an agent that was set up, and whose calls no longer reach Sayso.
type Outage struct {
	// Agent is the agent's ID, and Name its title.
	Agent string `json:"id"`
	Name  string `json:"name"`
	Why   string `json:"why"`
}

// Outages finds what shows in the agents' settings alone. Unlike Examine it starts
// nothing, so it is cheap enough to repeat.
func (d Doctor) Outages(agents []setup.Agent) []Outage {
	var outages []Outage
	for _, a := range agents {
		if !a.Covered() && !d.Machine.WasSetUp(a.ID) {
			continue
		}
		e := d.newExam(a)
		checks := e.findHook()
		if checks == nil {
			checks = slices.Concat(e.checkProgram(), e.checkSwitches(context.Background()))
		}
		if len(checks) > 0 {
			outages = append(outages, Outage{a.ID, a.Name, checks[0].Text})
		}
	}
	return outages
}

func (d Doctor) newExam(a setup.Agent) *exam {
	return &exam{Doctor: d, agent: a, descriptor: supported.ByID(a.ID), managed: d.Machine.ManagedHook(a.ID)}
}
