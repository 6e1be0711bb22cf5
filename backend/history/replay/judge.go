package replay

import (
	"context"
	"slices"

	"sayso/backend/action"
	"sayso/backend/agents/transcript"
	"sayso/backend/engine"
	"sayso/backend/policy"
)

// An engine remembers every path and folder that it met, so it is replaced at either limit.
const (
	engineCalls   = 50_000
	engineFolders = 32
)

// judge is one goroutine's share of a replay, with an engine and a tally for each policy.
type judge struct {
	envs    []engine.Env
	tallies []*tally

	engines []*engine.Engine
	used    int
	folders map[string]bool

	calls, malformed int
}

func newJudge(envs []engine.Env) *judge {
	j := &judge{envs: envs}
	for range envs {
		j.tallies = append(j.tallies, newTally())
	}
	j.renew()
	return j
}

func (j *judge) renew() {
	j.engines, j.used, j.folders = nil, 0, map[string]bool{}
	for _, env := range j.envs {
		j.engines = append(j.engines, engine.New(env))
	}
}

func (j *judge) work(ctx context.Context, batches <-chan []transcript.Entry) {
	for batch := range batches {
		for i := 0; i < len(batch) && ctx.Err() == nil; i++ {
			j.judge(&batch[i])
		}
	}
}

func (j *judge) judge(entry *transcript.Entry) {
	call, err := entry.Describe()
	if err != nil {
		j.malformed++
		return
	}
	if !slices.ContainsFunc(call.Requests, func(request action.Request) bool { return request.Op != action.OpBookkeeping }) {
		return
	}
	if j.used == engineCalls || len(j.folders) > engineFolders {
		j.renew()
	}
	j.calls, j.used, j.folders[call.StartDir] = j.calls+1, j.used+1, true

	judgement := j.engines[0].Judge(call)
	j.tallies[0].add(judgement, entry.Time)
	// What a call does, and what the workspace knows, is the same under every preset.
	for i, other := range j.engines[1:] {
		p := other.Context(call.StartDir, call.AgentDirs...).Policy
		judgement.Context = &engine.Context{Workspace: judgement.Workspace, Policy: p}
		judgement.Verdict = policy.Decide(p, judgement.Actions, judgement.Workspace)
		j.tallies[i+1].add(judgement, entry.Time)
	}
}
