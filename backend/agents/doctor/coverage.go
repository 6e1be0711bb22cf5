package doctor

import (
	"slices"

	"sayso/backend/agents/agent"
	"sayso/backend/agents/kit"
	"sayso/backend/agents/setup"
	"sayso/backend/agents/supported"
	"sayso/backend/engine"
	"sayso/backend/policy"
	"sayso/backend/team/profile"
)

// Coverage is what the rules mean for one agent.
type Coverage struct {
	setup.Agent
	Mode   policy.Mode `json:"mode"`
	Preset string      `json:"preset"`
	// Rules are those in force, from every source.
	Rules     []CoveredRule    `json:"rules"`
	Unmatched policy.Unmatched `json:"unmatched"`
	// Tools, where a profile limits them, are the only ones that the agent may call.
	Tools []string `json:"tools,omitzero"`
	// Gaps are what Sayso cannot enforce with this agent.
	Gaps []Gap `json:"gaps"`
	// Problems kept a part of the policy from loading.
	Problems []string `json:"problems"`
}

// CoveredRule is a rule, with how far it holds for an agent.
type CoveredRule struct {
	policy.Rule
	// Gaps are the IDs of those that leave it open in part.
	Gaps []string `json:"gaps"`
	// Mirror is its copy in the agent's own settings.
	Mirror string `json:"mirror,omitempty"`
}

// Gap is one thing that an agent keeps from its hook.
type Gap struct {
	ID   string `json:"id"`
	Text string `json:"text"`
	// kind is that of the deny and ask rules that it bears on, if it is about one.
	kind policy.Kind
}

func gapsOf(a *kit.Descriptor) []Gap {
	var gaps []Gap
	if a.Untested {
		gaps = append(gaps, Gap{ID: "untested", Text: "Sayso has not been run with it."})
	}
	for _, gap := range a.Checkup.Gaps {
		gaps = append(gaps, Gap{gap.ID, gap.Text, gap.Kind})
	}
	if !a.Adapter.Traits().HasPrompt {
		gaps = append(gaps, Gap{ID: "no-prompt", Text: "With the inbox closed, an ask is refused."})
	}
	return gaps
}

// Coverage lists the effective rules of every agent in the doctor's folder, with a profile's if one is named.
func (d Doctor) Coverage(profileName string) ([]Coverage, error) {
	env := engine.NewEnv(d.Machine.Home)
	if profileName != "" {
		var err error
		if env.Launch, err = profile.Launch(d.Machine.Home, d.dir(), profileName); err != nil {
			return nil, err
		}
	}
	var all []Coverage
	for _, a := range d.Machine.Agents() {
		hook, _ := d.Machine.InstalledHook(a.ID)
		env.KeepsRules = hook != nil && slices.Contains(hook.Argv, agent.KeepsRulesFlag)
		all = append(all, d.coverage(a, engine.New(env).Context(d.dir()).Policy, env.Launch.Tools))
	}
	return all, nil
}

func (d Doctor) coverage(a setup.Agent, p *policy.Policy, tools []string) Coverage {
	descriptor := supported.ByID(a.ID)
	c := Coverage{Agent: a, Mode: p.Mode, Preset: p.Preset, Rules: []CoveredRule{}, Unmatched: p.Unmatched, Tools: tools, Gaps: gapsOf(descriptor), Problems: []string{}}
	for _, problem := range p.Problems {
		c.Problems = append(c.Problems, problem.Error())
	}
	for _, rule := range p.Rules {
		if rule.Expired(p.Now) || !rule.HoldsIn(p.Mode) {
			continue
		}
		covered := CoveredRule{Rule: *rule, Gaps: []string{}}
		for _, gap := range c.Gaps {
			if gap.kind == rule.Kind && rule.Decision > policy.Allow {
				covered.Gaps = append(covered.Gaps, gap.ID)
			}
		}
		if mirror := descriptor.Rules.Mirror; mirror != nil {
			covered.Mirror = mirror(rule, d.Machine.Home)
		}
		c.Rules = append(c.Rules, covered)
	}
	return c
}
