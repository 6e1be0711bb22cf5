package hook

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"sayso/backend/action"
	"sayso/backend/agents/agent"
	"sayso/backend/engine"
	"sayso/backend/engine/launches"
	"sayso/backend/policy"
	"sayso/backend/store"
)

const (
	maxSendBacks = 3
	gatePatience = 45 * time.Second
)

// findLaunch looks among the hook's ancestors for one that sayso run recorded.
func (in *invocation) findLaunch() {
	record, err := launches.Current(in.env.Home)
	if record != nil {
		in.env.Launch = record.Launch
	}
	if err != nil {
		// The launch may have had a stricter mode than the configured one.
		in.env.Launch.Mode, in.env.Launch.Problem = policy.ModeRules, err.Error()
	}
}

// markAgent notes an agent that is about to run sayso, even in a session that it
// has resumed, so that the command knows that no person started it.
func (in *invocation) markAgent(j *engine.Judgement) {
	if slices.ContainsFunc(j.Actions, runsSayso) {
		in.rememberAgent()
	}
}

func runsSayso(a *action.Action) bool {
	return a.Kind == action.Run && len(a.Argv) > 0 && action.ProgramName(a.Argv[0]) == "sayso"
}

// briefAgent gives a profile's instructions to an agent that has no option for them.
func (in *invocation) briefAgent() agent.Answer {
	record, _ := launches.Current(in.env.Home) // the first call will name the error
	if record == nil {
		return agent.Answer{}
	}
	text, _ := store.ReadText(filepath.Join(launches.Folder(in.env.Home, record.Process), launches.Briefing)) // most launches have none
	return agent.Answer{Context: string(text)}
}

// gateFinish sends an agent that was launched with a profile back to its violations.
func (in *invocation) gateFinish() agent.Answer {
	record, _ := launches.Current(in.env.Home) // each call has named the error
	if record == nil || record.Launch.Profile == "" || record.Sayso == "" {
		return agent.Answer{}
	}
	violations := in.violations(record)
	sentBack := record.SentBack + 1
	if violations == "" {
		sentBack = 0
	}
	if sentBack == record.SentBack || sentBack > maxSendBacks {
		return agent.Answer{}
	}
	// A round that cannot be counted could repeat for ever.
	err := launches.Update(in.env.Home, record.Process, func(record *launches.Record) { record.SentBack = sentBack })
	if err != nil || violations == "" {
		return agent.Answer{}
	}
	return agent.Answer{Decision: policy.Deny, Reason: fmt.Sprintf(
		"Sayso's gate sends you back (%d of %d): what your branch commits does not pass the profile %s.\n\n%s\n\n"+
			"Mend this and commit. If it is not yours to mend, say so in your answer.",
		sentBack, maxSendBacks, record.Launch.Profile, violations)}
}

// violations starts sayso, since the hook links neither YAML nor the gate.
func (in *invocation) violations(record *launches.Record) string {
	ctx, cancel := context.WithTimeout(context.Background(), gatePatience)
	defer cancel()
	gate := exec.CommandContext(ctx, record.Sayso, "gate", "--finishing-in="+in.event.Call.Dir)
	gate.Dir = string(in.env.Home)
	gate.Env = append(os.Environ(), "HOME="+gate.Dir, "USERPROFILE="+gate.Dir)
	output, err := gate.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && len(exit.Stderr) > 0 {
		err = errors.New(strings.TrimSpace(string(exit.Stderr)))
	}
	if err != nil {
		return "The gate could not run: " + err.Error()
	}
	return strings.TrimSpace(string(output))
}
