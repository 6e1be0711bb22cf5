package inbox

import (
	"cmp"
	"slices"

	"sayso/backend/engine"
	"sayso/backend/inbox/ipc"
	"sayso/backend/policy"
)

// engines judges many asks at one moment, reading the files once for all that share an environment.
type engines map[envKey]*engine.Engine

type envKey struct {
	launch, tempDir string
	keepsRules      bool
}

func (all engines) of(ask *ipc.Ask) *engine.Engine {
	key := envKey{ask.Env.Launch.ID, ask.Env.TempDir, ask.Env.KeepsRules}
	if all[key] == nil {
		all[key] = engine.New(ask.Env)
	}
	return all[key]
}

func (all engines) policy(ask *ipc.Ask) *policy.Policy {
	return all.of(ask).Context(cmp.Or(ask.Call.StartDir, ask.Call.Dir), ask.Call.AgentDirs...).Policy
}

// bounds is the policy without its rules: enough for an offer, and small enough to keep for each group.
func (all engines) bounds(ask *ipc.Ask) *policy.Policy {
	bounds := *all.policy(ask)
	bounds.Rules = nil
	return &bounds
}

// current returns the ask's needs with their limits as they are now, and whether an allow would let the call run.
func (all engines) current(ask *ipc.Ask) (needs []policy.Need, allowable bool) {
	j := all.of(ask).Judge(&ask.Call)
	now := j.Needs()
	if j.Decision == policy.Deny || !ask.Covers(now) {
		return ask.Needs, false
	}
	// A need that the hook added itself is not among those of a judgement.
	needs = slices.DeleteFunc(slices.Clone(ask.Needs), func(need policy.Need) bool { return ipc.HasNeed(now, &need) })
	return append(now, needs...), true
}
