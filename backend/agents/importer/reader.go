package importer

import (
	"sayso/backend/agents/kit/codec"
	"sayso/backend/team"
	"sayso/backend/text/mask"
)

// reader takes one tool's files into the plan.
type reader struct {
	codec.Decoder
	plan *Plan
	dir  string
	// later holds what needs all of the rules to be known.
	later []func() error
}

func newReader(plan *Plan, dir string, tree *team.Worktree) *reader {
	r := &reader{Decoder: codec.Decoder{Tree: tree}, plan: plan, dir: dir}
	r.Leave = func(text, why string) { plan.leave(r.origin(text, why)) }
	return r
}

func (r *reader) origin(text, note string) Origin { return Origin{r.Path, mask.Text(text), note} }

// finish adds the rules that were read to the plan, and lists those that cannot be carried over.
func (r *reader) finish(ranked bool) {
	r.plan.Present += r.Exported
	for _, entry := range r.Finish(ranked) {
		origin := Origin{entry.From, entry.Text, entry.Note}
		switch left := r.plan.Left; {
		case !entry.Lost:
			r.plan.addRule(Rule{Rule: entry.Rule, Origin: origin})
		case len(left) == 0 || left[len(left)-1].Origin != origin:
			r.plan.leave(origin)
		}
	}
}
