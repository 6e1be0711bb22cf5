package inbox

import (
	"sayso/backend/policy"
	"sayso/backend/text/display"
)

// Summary says in a line what an answer with a decision did.
func (r *Result) Summary(decision policy.Decision) string {
	summary := "Allowed "
	if decision == policy.Deny {
		summary = "Denied "
	}
	summary += display.Count(len(r.Answered), "ask") + "."
	if len(r.Overruled) > 0 {
		summary += " The rules have changed for " + display.Count(len(r.Overruled), "other ask") + ", which will be refused or come back."
	}
	return summary
}
