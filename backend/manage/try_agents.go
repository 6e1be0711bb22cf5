package manage

import (
	"encoding/json"
	"os"
	"slices"

	"sayso/backend/action"
	"sayso/backend/agents/adapters"
	"sayso/backend/agents/agent"
	"sayso/backend/agents/kit"
	"sayso/backend/agents/setup"
	"sayso/backend/agents/supported"
	"sayso/backend/engine"
	"sayso/backend/policy"
)

// caller is what one agent's hook adds to a call.
type caller struct {
	name string
	// keepsRules is engine.Env.KeepsRules, and ownDirs are action.Call.AgentDirs.
	keepsRules bool
	ownDirs    []string
}

// callers lists the agents that are set up. With none, it holds one that stands for any.
func (m Manager) callers(dir string) []caller {
	machine := setup.Machine{Home: m.Home, Getenv: os.Getenv}
	var callers []caller
	for _, d := range supported.All {
		// Settings that cannot be read start no hook either.
		hook, _ := machine.InstalledHook(d.ID)
		if hook == nil {
			hook = machine.ManagedHook(d.ID)
		}
		if hook != nil {
			callers = append(callers, caller{d.Name, slices.Contains(hook.Argv, agent.KeepsRulesFlag), m.ownDirs(d, dir)})
		}
	}
	if len(callers) == 0 {
		return []caller{{}}
	}
	return callers
}

// ownDirs has an agent's adapter read one of its payloads, which tells the agent's plan and memory folders.
func (m Manager) ownDirs(d *kit.Descriptor, dir string) []string {
	payload, _ := json.Marshal(d.Checkup.Probe(dir)) // It holds nothing but text.
	origin := agent.Origin{
		Args: []string{agent.ArgCall}, Home: string(m.Home), Adapters: adapters.All,
		Getenv: func(string) string { return "" }, Getwd: func() (string, error) { return dir, nil },
	}
	if event, _ := adapters.Find(d.ID).Parse(payload, origin); event != nil {
		return event.Call.AgentDirs
	}
	return nil
}

// judge decides as the caller's hook would, but spends no "Allow once".
func (c caller) judge(env engine.Env, call action.Call) *engine.Judgement {
	env.KeepsRules, call.AgentDirs = c.keepsRules, c.ownDirs
	j := engine.New(env).Judge(&call)
	if j.Decision == policy.Deny {
		saved, _ := env.Home.Saved() // With any error the deny stands, as in the hook.
		if pass := j.Policy.Passing(j.Call, &j.Verdict, j.Workspace, saved); pass != nil {
			j.Pass(pass)
		}
	}
	return j
}
