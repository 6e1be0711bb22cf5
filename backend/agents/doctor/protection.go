package doctor

import (
	"slices"

	"sayso/backend/agents/setup"
	"sayso/backend/policy"
	"sayso/backend/text/display"
)

// AnySetUp reports whether some agent has a hook, or had one that is now off.
func AnySetUp(agents []setup.Agent, outages []Outage) bool {
	return slices.ContainsFunc(agents, setup.Agent.Covered) || len(outages) > 0
}

// Unprotected says why agents run without rules, or returns "" while they do not.
func Unprotected(agents []setup.Agent, outages []Outage, mode policy.Mode) string {
	switch {
	case !AnySetUp(agents, outages):
		return "no agent is set up"
	case len(outages) == 1:
		return "the hook for " + outages[0].Name + " is off"
	case len(outages) > 1:
		return "the hooks for " + display.Count(len(outages), "agent") + " are off"
	case mode == policy.ModeYolo || mode == policy.ModeOff:
		return "the mode is " + string(mode)
	default:
		return ""
	}
}
