package history

import (
	"cmp"
	"fmt"
	"path"
	"strings"

	"sayso/backend/agents/supported"
	"sayso/backend/history/spool"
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
		if ask.AtPrompt && r.Decision == policy.Deny {
			parts = append(parts, "Rejected in the agent's own prompt.")
		} else if ask.AtPrompt {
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

// searchText is all that the command line and the window show of a record.
// A change here needs a new indexVersion.
func searchText(r *Record) string {
	words := []string{r.Text, r.Tool, r.Agent, r.Dir, path.Base(r.Repository), Why(r), outcomeWords(r.Decision), deciderWords(r.By)}
	if agent := supported.ByID(r.Agent); agent != nil {
		words = append(words, agent.Name)
	}
	if r.Ask != nil && r.Ask.Check != nil {
		words = append(words, r.Ask.Check.Model)
	}
	return strings.Join(append(words, r.Rules...), " ")
}

func outcomeWords(decision policy.Decision) string {
	return [...]string{policy.NoOpinion: "none passed", policy.Allow: "allowed", policy.Ask: "asked", policy.Deny: "deny denied"}[decision]
}

func deciderWords(by policy.Decider) string {
	switch by {
	case policy.ByPerson:
		return "person you"
	case policy.BySaved:
		return "saved action"
	case spool.ByTimeout:
		return "timeout timed out"
	case spool.ByNoDaemon:
		return "no-daemon no inbox"
	default:
		return string(by)
	}
}
