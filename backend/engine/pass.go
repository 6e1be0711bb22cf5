package engine

import (
	"slices"

	"sayso/backend/policy"
)

// Blocks lists what the person would have to change for a refused call to run.
func (j *Judgement) Blocks() []policy.Block { return j.Verdict.Blocks(j.Call, j.Workspace) }

// SpendPass allows a refused call that the person has allowed once, and returns the pass, which is then gone.
// Of several processes that try at the same time, one gets it. With no pass, or any error, the deny stands.
func (j *Judgement) SpendPass() *policy.Saved {
	if j.Decision != policy.Deny {
		return nil
	}
	saved, _ := j.Env.Home.Saved()
	pass := j.Policy.Passing(j.Call, &j.Verdict, j.Workspace, saved)
	if pass == nil {
		return nil
	}
	taken := false
	err := j.Env.Home.UpdateSaved(func(list []policy.Saved) ([]policy.Saved, error) {
		left := slices.DeleteFunc(list, func(other policy.Saved) bool { return other.ID == pass.ID })
		taken = len(left) < len(list)
		return left, nil
	})
	if err != nil || !taken {
		return nil
	}
	j.Pass(pass)
	return pass
}

// ReusePass applies a pass that was spent on this very call to a later judgement of it.
func (j *Judgement) ReusePass(pass *policy.Saved) {
	if j.Policy.Passing(j.Call, &j.Verdict, j.Workspace, []policy.Saved{*pass}) != nil {
		j.Pass(pass)
	}
}
