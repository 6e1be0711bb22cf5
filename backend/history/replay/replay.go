// Package replay judges the calls in a person's past transcripts, to show what a
// policy would have made of them. Nothing is run and nothing is recorded.
package replay

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"sync"

	"sayso/backend/agents/supported"
	"sayso/backend/agents/transcript"
	"sayso/backend/engine"
	"sayso/backend/policy"
	"sayso/backend/store"
)

// Current is the id of the result under the person's current rules and saved actions.
const Current = "current"

// Options say what is replayed.
type Options struct {
	Home store.Home
	// Presets are each tried with the person's own rules. With none, the current rules are.
	Presets []string
	// Agents narrows the replay to some agents' transcripts.
	Agents []string
	// Repository narrows it to the sessions that were started in one repository.
	Repository string
	// Progress, where it is set, is told how many bytes have been read.
	Progress func(done, total int64)
}

// Report is what a replay found.
type Report struct {
	Sessions int `json:"sessions"`
	// Calls leaves out the agents' bookkeeping, about which Sayso has no opinion.
	Calls int `json:"calls"`
	// Malformed counts the calls whose input no tool would have accepted.
	Malformed int      `json:"malformed"`
	Results   []Result `json:"results"`
	// Skipped lists the first of the SkippedCount files that were not read whole.
	Skipped      []Skipped `json:"skipped"`
	SkippedCount int       `json:"skipped_count"`
}

// Skipped is a transcript that could not be read whole.
type Skipped struct {
	Path string `json:"id"`
	Why  string `json:"why"`
}

const maxSkipped = 20

func (r *Report) skip(path string, err error) {
	if r.SkippedCount++; len(r.Skipped) < maxSkipped {
		r.Skipped = append(r.Skipped, Skipped{path, err.Error()})
	}
}

// Run replays the transcripts in one pass, on every core. Files and git are judged as they are today.
func Run(ctx context.Context, options Options) (*Report, error) {
	envs, err := environments(options)
	if err != nil {
		return nil, err
	}
	report := &Report{Skipped: []Skipped{}}
	files, err := find(options, report)
	if err != nil {
		return nil, err
	}
	judges := make([]*judge, runtime.GOMAXPROCS(0))
	batches := make(chan []transcript.Entry, len(judges))
	var working sync.WaitGroup
	for i := range judges {
		judges[i] = newJudge(envs)
		working.Go(func() { judges[i].work(ctx, batches) })
	}
	newFeeder(ctx, batches, options).feed(files, report)
	close(batches)
	working.Wait()
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	report.gather(judges)
	return report, nil
}

func environments(options Options) ([]engine.Env, error) {
	permissions, err := options.Home.Permissions()
	if err != nil {
		return nil, err
	}
	env := engine.NewEnv(options.Home)
	if len(options.Presets) == 0 {
		env.Launch.Mode = policy.ModeRules
		return []engine.Env{env}, nil
	}
	var envs []engine.Env
	for _, name := range options.Presets {
		trial := permissions
		trial.Preset = name
		if err := trial.Normalize(); err != nil {
			return nil, err
		}
		env.Trial = &trial
		envs = append(envs, env)
	}
	return envs, nil
}

func find(options Options, report *Report) ([]transcript.File, error) {
	readable := supported.IDs(transcript.Agents())
	for _, name := range options.Agents {
		if !slices.Contains(readable, name) {
			return nil, fmt.Errorf("the transcripts of %q cannot be replayed: use one of %s", name, strings.Join(readable, ", "))
		}
	}
	return slices.DeleteFunc(transcript.Find(options.Home, report.skip), func(file transcript.File) bool {
		return len(options.Agents) > 0 && !slices.Contains(options.Agents, file.Agent)
	}), nil
}

func (r *Report) gather(judges []*judge) {
	all := judges[0]
	for _, other := range judges[1:] {
		all.calls, all.malformed = all.calls+other.calls, all.malformed+other.malformed
		for i, tally := range other.tallies {
			all.tallies[i].merge(tally)
		}
	}
	r.Calls, r.Malformed = all.calls, all.malformed
	for i, env := range all.envs {
		id := Current
		if env.Trial != nil {
			id = env.Trial.Preset
		}
		r.Results = append(r.Results, all.tallies[i].result(id))
	}
}
