package view

import (
	"cmp"
	"context"
	"errors"

	"sayso/backend/agents/doctor"
	"sayso/backend/agents/setup"
	"sayso/backend/history/replay"
	"sayso/backend/inbox"
	"sayso/backend/policy"
)

// AgentChoice is an agent whose hook is to be installed.
type AgentChoice struct {
	ID string `json:"id"`
	// EndPrompts takes the agent's offer to end its double prompts.
	EndPrompts bool `json:"end_prompts"`
}

// PlanInstall works out what installing hooks would change. Preset is the one that comes with them, or empty.
func (a *API) PlanInstall(agents []AgentChoice, preset string) (setup.Plan, error) {
	if len(agents) == 0 {
		return setup.Plan{}, errors.New("no agent is chosen")
	}
	choice := setup.Choice{EndPrompts: map[string]bool{}}
	for _, chosen := range agents {
		choice.Agents = append(choice.Agents, chosen.ID)
		choice.EndPrompts[chosen.ID] = chosen.EndPrompts
	}
	plan, err := setup.ThisMachine(a.home).PlanInstall(choice)
	if err == nil && cmp.Or(preset, a.manager.Overview(nil).Preset) == policy.DefaultPreset {
		plan.Notes = append(plan.Notes, setup.SandboxNote)
	}
	return a.propose(plan, err)
}

// PlanMend works out what would get an agent's hook running again.
func (a *API) PlanMend(id string) (setup.Plan, error) {
	return a.propose(setup.ThisMachine(a.home).PlanMend(id))
}

// PlanUninstall works out what removing an agent's hook would change.
func (a *API) PlanUninstall(id string) (setup.Plan, error) {
	return a.propose(setup.ThisMachine(a.home).PlanUninstall([]string{id}))
}

func (a *API) propose(plan *setup.Plan, err error) (setup.Plan, error) {
	a.plan.Store(plan)
	if err != nil {
		return setup.Plan{}, err
	}
	safe := shown(*plan)
	for i, change := range plan.Changes {
		safe.Changes[i].Diff = inbox.ShowDiff(change.Diff)
	}
	return safe, nil
}

// ApplyPlan makes the changes that were shown last.
func (a *API) ApplyPlan() error {
	plan := a.plan.Load()
	if plan == nil {
		return errors.New("there are no changes to make")
	}
	defer a.model.refresh()
	return plan.Apply()
}

// Examine runs each installed hook, and names whatever switches it off. Dir is a project whose settings count, or empty.
func (a *API) Examine(dir string) (doctor.Report, error) {
	dir, err := a.folder(dir)
	if err != nil {
		return doctor.Report{}, err
	}
	return shown(doctor.Doctor{Machine: setup.ThisMachine(a.home), Dir: dir}.Examine(context.Background())), nil
}

// VerifySetup examines the agents that the wizard has set up.
func (a *API) VerifySetup(ids []string) []doctor.AgentReport {
	return shown(doctor.Doctor{Machine: setup.ThisMachine(a.home)}.Verify(context.Background(), ids))
}

// TestAsk puts a harmless ask into the inbox through the real hook, and returns what the hook replied.
func (a *API) TestAsk() (policy.Decision, error) {
	return doctor.Doctor{Machine: setup.ThisMachine(a.home)}.TestAsk(a.beginWork())
}

// Replay judges the person's past transcripts under each preset.
func (a *API) Replay() (*replay.Report, error) {
	options := replay.Options{Home: a.home, Progress: a.progress()}
	for _, preset := range policy.Presets {
		options.Presets = append(options.Presets, preset.Name)
	}
	return show(replay.Run(a.beginWork(), options))
}
