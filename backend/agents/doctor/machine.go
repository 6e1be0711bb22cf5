package doctor

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"sayso/backend/agents/setup"
	"sayso/backend/engine"
	"sayso/backend/history"
	"sayso/backend/inbox/client"
	"sayso/backend/policy"
	"sayso/backend/protect/sandbox"
	"sayso/backend/store/keychain"
	"sayso/backend/team/org/member"
)

// machineChecks are about Sayso itself.
var machineChecks = []func(context.Context, Doctor) []Check{
	checkCoverage, checkPolicy, checkGuards, checkInbox, checkKeychain, checkSandbox, checkNotices,
}

func (d Doctor) dir() string { return cmp.Or(d.Dir, string(d.Machine.Home)) }

func (d Doctor) policy() *policy.Policy {
	return engine.New(engine.NewEnv(d.Machine.Home)).Context(d.dir()).Policy
}

func checkCoverage(_ context.Context, d Doctor) []Check {
	if slices.ContainsFunc(d.Machine.Agents(), setup.Agent.Covered) {
		return nil
	}
	return []Check{{"agents", Problem, "Sayso answers for no agent.", `Run "sayso setup".`}}
}

func checkPolicy(_ context.Context, d Doctor) []Check {
	p := d.policy()
	problems := p.Problems
	if _, err := d.Machine.Home.Saved(); err != nil {
		problems = append(problems, err)
	}
	var checks []Check
	for i, problem := range problems {
		checks = append(checks, Check{fmt.Sprint("policy-", i+1), Problem, problem.Error(), "Calls ask until that is mended."})
	}
	if p.Mode == policy.ModeOff || p.Mode == policy.ModeYolo {
		return append(checks, Check{"mode", Warning, fmt.Sprintf("The mode is %s, so most rules do not apply.", p.Mode), `Run "sayso config set approvals rules".`})
	}
	return append(checks, Check{ID: "mode", Status: OK, Text: fmt.Sprintf("The mode is %s, with the preset %s.", p.Mode, p.Preset)})
}

func checkInbox(ctx context.Context, d Doctor) []Check {
	const open = `Open the app, or run "sayso inbox".`
	switch _, err := client.New(d.Machine.Home).Snapshot(ctx); {
	case errors.Is(err, client.ErrNoDaemon):
		return []Check{{"inbox", Warning, "The inbox is not running, so an ask goes to the agent's own prompt or is refused.", open}}
	case err != nil:
		return []Check{{"inbox", Warning, "The inbox does not answer: " + err.Error(), open}}
	default:
		return []Check{{ID: "inbox", Status: OK, Text: "The inbox is running."}}
	}
}

func checkKeychain(_ context.Context, d Doctor) []Check {
	check, file := Check{ID: "keychain", Status: OK}, keychain.File(d.Machine.Home, keychain.Token)
	_, fileErr := os.Stat(file)
	switch _, err := keychain.Get(d.Machine.Home, keychain.Token); {
	case errors.Is(err, keychain.ErrNotFound):
		check.Text = "The token for answering is made when the inbox first starts."
	case err != nil:
		check.Status, check.Text = Warning, "The token for answering cannot be read: "+err.Error()
	case fileErr == nil:
		check.Text = "The token for answering is in " + file + ", since no keychain was available."
	default:
		check.Text = "The token for answering is in the system's keychain."
	}
	return []Check{check}
}

func checkSandbox(_ context.Context, d Doctor) []Check {
	state := sandbox.Status()
	if state.Available {
		return []Check{{ID: "sandbox", Status: OK, Text: "Auto mode can confine commands with " + state.Name + "."}}
	}
	check := Check{ID: "sandbox", Status: OK, Text: "Auto mode has no sandbox here: " + state.Detail}
	if d.policy().Mode == policy.ModeAuto {
		check.Status = Warning
	}
	return []Check{check}
}

func checkNotices(_ context.Context, d Doctor) []Check {
	var checks []Check
	for i, text := range slices.Concat(history.New(d.Machine.Home).Notices(), member.StatusIn(d.Machine.Home, d.dir()).Problems()) {
		checks = append(checks, Check{ID: fmt.Sprint("notice-", i+1), Status: Warning, Text: text})
	}
	return checks
}
