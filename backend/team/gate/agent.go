package gate

import (
	"errors"
	"fmt"

	"sayso/backend/action"
	"sayso/backend/engine"
	"sayso/backend/policy"
	"sayso/backend/protect/undo/keep"
	"sayso/backend/protect/undo/snapshot"
	"sayso/backend/store"
	"sayso/backend/text/mask"
)

// Agent is one that asks for the gate. No hook sees the checks, so the gate does for each what the hook would.
type Agent struct {
	Name   string
	Launch engine.Launch
	// StartDir is where it was started, which gives its roots. Empty stands for the branch's worktree.
	StartDir string
	// Unconfined is set where the gate does not run as one of its own commands, and so in none of its sandboxes.
	Unconfined bool
	// OwnSandbox is set where it confines its commands itself, in every mode.
	OwnSandbox bool
}

var errUnconfined = errors.New("it was not run, since this tool runs outside the sandbox and the prompt that bound the agent's commands. " +
	"Run `sayso gate` as a command in that worktree")

// prepare refuses a check that the agent could not run unasked, and keeps for undo what any other could destroy.
func (a *Agent) prepare(home store.Home, worktree, check string) error {
	if a == nil {
		return nil
	}
	j := a.judge(home, worktree, check)
	sandboxed := a.OwnSandbox || j.Policy.Mode == policy.ModeAuto
	switch {
	case a.Unconfined && (j.Decision == policy.NoOpinion || j.Decision == policy.Ask && sandboxed):
		return errUnconfined
	case j.Decision > policy.Allow, j.Decision == policy.NoOpinion && j.Policy.Mode != policy.ModeOff:
		return fmt.Errorf("it was not run, since an agent may not run it unasked. %s The person can run the gate, or accept the checks with `sayso trust`", j.Reason())
	}
	// The gate has no worker, so the next call scans and tidies.
	keeper := keep.Keeper{
		Store: snapshot.Open(home, j.Config.Undo), Workspace: j.Workspace, Call: j.Call, Key: snapshot.NewID, Detach: func(string, keep.Job) {},
	}
	_, err := keeper.Before(keep.Request{
		Text: func() string { return mask.Command(check) }, Actions: j.Actions,
		// A sandbox bounds what is lost, and lets nothing be written to the store.
		Accepted: func(*action.Action) bool { return !a.Unconfined },
	})
	if err != nil {
		return fmt.Errorf("it was not run, since %w", err)
	}
	return nil
}

func (a *Agent) judge(home store.Home, worktree, check string) *engine.Judgement {
	if a.Unconfined {
		check = engine.OutsideSandbox + "\n" + check
	}
	env := engine.NewEnv(home)
	env.Launch = a.Launch
	return engine.New(env).Judge(&action.Call{
		Agent: a.Name, Tool: engine.ToolBash, Dir: worktree, StartDir: a.StartDir, LeavesSandbox: a.Unconfined && a.OwnSandbox,
		Requests: []action.Request{{Op: action.OpShell, Target: check}},
	})
}
