package setup

import (
	"errors"
	"slices"

	"sayso/backend/agents/kit/install"
	"sayso/backend/agents/supported"
	"sayso/backend/engine"
	"sayso/backend/policy"
	"sayso/backend/store"
)

// Mirror brings the copies of the rules up to date, for the installed agents that
// keep one in their own settings. Call it after each change of the rules or the mode.
func Mirror(home store.Home) error {
	m := Machine{Home: home, Getenv: func(string) string { return "" }}
	// A record that cannot be read must not get in the way of the rules. Doctor names it.
	saved, _ := m.readState()
	var agents []string
	for _, d := range supported.All {
		if d.Rules.Mirror != nil && len(saved.of(d.ID)) > 0 {
			agents = append(agents, d.ID)
		}
	}
	if agents == nil {
		return nil
	}
	plan, err := m.plan(agents, false, func(j *job) error {
		return j.install(slices.DeleteFunc(j.parts(), func(p install.Part) bool { return !p.Mirrors }))
	})
	if err != nil {
		return err
	}
	if len(plan.Problems) > 0 {
		return errors.New(plan.Problems[0])
	}
	return plan.Apply()
}

func (m Machine) rulesInForce() []*policy.Rule {
	// Home is no repository, so no repository's rules come in.
	p := engine.New(engine.NewEnv(m.Home)).Context(string(m.Home)).Policy
	return slices.DeleteFunc(slices.Clone(p.Rules), func(rule *policy.Rule) bool { return !rule.HoldsIn(p.Mode) })
}
