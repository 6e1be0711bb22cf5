package history

import (
	"cmp"
	"fmt"
	"strings"

	"sayso/backend/policy"
)

// Why says in one line what a record's decision rests on. It is not yet safe to display.
func Why(r *Record) string {
	parts := []string{cmp.Or(r.Reason, strings.Join(r.Rules, ", "))}
	if parts[0] == "" && r.Decision == policy.Allow {
		parts[0] = "No rule stops it."
	}
	if ask := r.Ask; ask != nil {
		if check := ask.Check; check != nil {
			parts = append(parts, fmt.Sprintf("The checker said %s (%d ms, %d tokens): %s", check.Verdict(), check.Millis, check.InputTokens+check.OutputTokens, check.Reason))
		}
		if ask.AtPrompt {
			parts = append(parts, "Approved in the agent's own prompt.")
		}
		if ask.Supervisor != "" {
			parts = append(parts, "Answered by "+ask.Supervisor+".")
		}
		if ask.Words != "" {
			parts = append(parts, "Answer: "+ask.Words)
		}
	}
	if r.Undo != "" {
		parts = append(parts, "(sayso undo restore "+r.Undo+")")
	}
	return strings.TrimSpace(strings.Join(parts, " "))
}
