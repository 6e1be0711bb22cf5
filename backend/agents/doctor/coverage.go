package doctor

import (
	"slices"

	"sayso/backend/agents/agent"
	"sayso/backend/agents/setup"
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

var ownGaps = map[string][]Gap{
	agent.Claude: {
		{"mentions", "A file mentioned with @ is read without the hook.", policy.KindRead},
		{"inline-commands", "Commands typed with !, and those inline in a skill, run without the hook.", policy.KindBash},
		{"own-rules", "Its own deny and ask rules still apply after an allow.", ""},
		{"bare", "Started with --bare, it runs no hooks.", ""},
	},
	agent.Codex: {
		{"typing", "What it types into a running command is not seen, so starting a bare shell asks.", policy.KindBash},
		{"web-search", "Its hosted web search runs without the hook.", policy.KindFetch},
	},
	agent.Gemini: {
		{"mentions", "A file mentioned with @ is read without the hook.", policy.KindRead},
		{"untrusted", "It runs no hooks in a folder that it does not trust.", ""},
		{"own-prompts", "An allow does not skip its own prompt, unless setup ended those. It always prompts for build files such as go.mod.", ""},
	},
	agent.OpenCode: {
		{"pure", "Started with --pure, it loads no plugins.", ""},
		{"own-prompts", "An allow does not skip its own prompt, unless setup ended those.", ""},
	},
	agent.Copilot: {
		{"deny-tool", "An allow overrides its --deny-tool flag, so write such a deny as a Sayso rule.", ""},
		{"own-prompts", "It prompts for reads outside the project and for leaving its sandbox, whatever the hook says.", ""},
	},
	agent.Antigravity: {
		{"mirror", "Its own settings can hold only some allows and denies. The hook alone enforces the rest.", ""},
	},
	agent.Cursor: {
		{"fetch", "Its manual does not say whether web fetches reach the hook.", policy.KindFetch},
		{"own-prompts", "An allow does not skip its own prompt, unless setup ended those.", ""},
	},
}

func gapsOf(a setup.Agent) []Gap {
	var gaps []Gap
	if a.Untested {
		gaps = append(gaps, Gap{ID: "untested", Text: "Sayso has not been run with it."})
	}
	gaps = append(gaps, ownGaps[a.ID]...)
	if !agent.Find(a.ID).Traits().HasPrompt {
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
	c := Coverage{Agent: a, Mode: p.Mode, Preset: p.Preset, Rules: []CoveredRule{}, Unmatched: p.Unmatched, Tools: tools, Gaps: gapsOf(a), Problems: []string{}}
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
		if a.ID == agent.Antigravity {
			covered.Mirror = setup.Mirrored(rule, d.Machine.Home)
		}
		c.Rules = append(c.Rules, covered)
	}
	return c
}
