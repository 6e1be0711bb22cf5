package manage

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"sayso/backend/engine"
	"sayso/backend/policy"
	"sayso/backend/policy/describe"
	"sayso/backend/team"
	"sayso/backend/team/org"
	"sayso/backend/text/display"
)

// A preview has two parts, both from the engine that the hook runs. What a rule means takes
// a few made-up calls, and keeps up with typing. What a proposal would have changed is in past.go.

// Proposal is a change to the policy that is not made yet.
type Proposal = engine.Proposal

// Preview is what a rule would do once it is saved.
type Preview struct {
	Sentence string   `json:"sentence"`
	Samples  []Sample `json:"samples"`
	Standing
	// Offers are other forms of the rule, which would change what it says about one of the samples.
	Offers []Offer  `json:"offers"`
	Notes  []string `json:"notes"`
}

// Sample is a call near the edge of a rule.
type Sample struct {
	Text    string `json:"text"`
	Matches bool   `json:"matches"`
	// Decision is the call's verdict with the rule in force, which another rule may give.
	Decision policy.Decision `json:"decision"`
}

// Standing says what keeps a rule from doing all that it says.
type Standing struct {
	// Warning is empty for a rule that works.
	Warning string `json:"warning,omitempty"`
	// OverriddenBy lists the stricter rules that win where this one matches.
	OverriddenBy []policy.Rule `json:"overridden_by"`
}

// Propose works out what saving a rule would change, and fails as saving would. A rule with an id replaces that one.
func (m Manager) Propose(rule policy.Rule) (Proposal, policy.Rule, error) {
	if rule.ID == "" {
		return m.proposeAdding(rule)
	}
	return m.ProposeEdit(rule.ID, func(stored *policy.Rule) error {
		*stored = rule
		return nil
	})
}

// ProposeEdit is Propose for what Edit would do.
func (m Manager) ProposeEdit(id string, edit func(*policy.Rule) error) (Proposal, policy.Rule, error) {
	permissions, err := m.Home.Permissions()
	if err != nil {
		return Proposal{}, policy.Rule{}, err
	}
	rule, err := m.editRule(&permissions, id, edit)
	return Proposal{Permissions: &permissions}, rule, err
}

func (m Manager) proposeAdding(rule policy.Rule) (Proposal, policy.Rule, error) {
	if rule.Source == policy.FromRepository {
		tree, rule, err := m.prepareTeamRule(rule)
		if err != nil {
			return Proposal{}, rule, err
		}
		return teamProposal(tree.Workspace.Repository(), team.Additions{Rules: []policy.Rule{rule}}), rule, nil
	}
	permissions, err := m.Home.Permissions()
	if err == nil {
		rule, err = m.addTo(&permissions, rule)
	}
	return Proposal{Permissions: &permissions}, rule, err
}

// proposing returns an engine that judges as if a proposal were made. Most rules
// have no say in the modes yolo and off, so there it judges as in the mode rules.
func (m Manager) proposing(proposal Proposal) *engine.Engine {
	env := engine.NewEnv(m.Home)
	env.Proposal = proposal
	if config, _ := m.Home.Config(); config.Approvals == policy.ModeYolo || config.Approvals == policy.ModeOff {
		env.Launch.Mode = policy.ModeRules
	}
	return engine.New(env)
}

// Preview tries a rule, as one of the Propose methods returned it, on calls that are made up for it.
func (m Manager) Preview(proposal Proposal, rule policy.Rule) Preview {
	bench := m.newBench(proposal)
	samples := bench.samples(&rule)
	preview := Preview{Sentence: describe.Sentence(&rule), Standing: bench.standing(&rule, samples), Samples: []Sample{}, Offers: []Offer{}}
	matches := matchEach(rule, samples)
	for i, s := range samples {
		preview.Samples = append(preview.Samples, Sample{s.text, matches[i], bench.judge.Rejudge(s.Judgement).Decision})
	}
	for _, offer := range otherForms(rule) {
		if !slices.Equal(matchEach(offer.Rule, samples), matches) {
			preview.Offers = append(preview.Offers, *offer)
		}
	}
	preview.Notes = m.notesOn(&rule, slices.Contains(matches, true))
	preview.Samples = mostTelling(preview.Samples, rule.Decision)
	return preview
}

func matchEach(rule policy.Rule, samples []sample) []bool {
	// The samples are made in the rule's own repository, which for a team's rule may be named by a linked worktree.
	rule.Repository = ""
	matches := make([]bool, len(samples))
	for i, s := range samples {
		matches[i] = s.Meets([]*policy.Rule{&rule}, nil)
	}
	return matches
}

// mostTelling keeps a few samples of each sort: those that the rule decides, those that another does, and those that it misses.
func mostTelling(samples []Sample, decision policy.Decision) []Sample {
	var decided, overridden, missed []Sample
	for _, s := range samples {
		switch {
		case !s.Matches:
			missed = append(missed, s)
		case s.Decision == decision:
			decided = append(decided, s)
		default:
			overridden = append(overridden, s)
		}
	}
	const most = 4
	overridden = overridden[:min(len(overridden), max(most/2, most-len(decided)))]
	kept := append(make([]Sample, 0, 2*most), decided[:min(len(decided), most-len(overridden))]...)
	return append(append(kept, overridden...), missed[max(len(missed)-most, 0):]...)
}

func (m Manager) notesOn(rule *policy.Rule, matchedAny bool) []string {
	notes := []string{}
	if !matchedAny && !rule.IsClass() {
		notes = append(notes, "Sayso could not make up a call that this rule matches. Try one that you mean before you rely on it.")
	}
	if path := m.missedPath(rule); path != "" {
		notes = append(notes, "A relative path starts at the top of each worktree, so the rule does not cover "+path+".")
	}
	if mode := m.engine(nil).Context(m.Dir).Policy.Mode; !rule.HoldsIn(mode) {
		notes = append(notes, fmt.Sprintf("The mode is %s, in which this rule has no say. This is what it does in the mode rules.", mode))
	}
	return notes
}

// bench tries rules under one proposal.
type bench struct {
	m     Manager
	judge *engine.Engine
	// floor is the loosest preset that the organization permits, or nil.
	floor *policy.Preset
	// dir is where rules for every repository are tried.
	dir string
}

func (m Manager) newBench(proposal Proposal) *bench {
	return &bench{m, m.proposing(proposal), org.Load(m.Home).Floor(), cmp.Or(proposal.Repository, m.Project())}
}

func (b *bench) samples(rule *policy.Rule) []sample {
	return b.m.samplesOf(rule, b.judge, cmp.Or(rule.Repository, b.dir))
}

// Standings says of each rule what would keep it from working, once a proposal is made.
func (m Manager) Standings(proposal Proposal, rules []policy.Rule) []Standing {
	return m.newBench(proposal).standings(rules)
}

// ShippedStandings is Standings for a team's rules beside the default preset alone. It is the same on every machine.
func ShippedStandings(rules []policy.Rule) []Standing {
	m := Manager{Home: "/nobody/home"}
	dir := m.exampleProject()
	env := engine.Env{Home: m.Home, Trial: &policy.Permissions{Preset: policy.DefaultPreset}, Proposal: teamProposal(dir, team.Additions{Rules: rules})}
	judge := engine.New(env)
	p := judge.Context(dir).Policy
	// An administrator's policy lies outside the home folder.
	p.Rules = slices.DeleteFunc(p.Rules, func(rule *policy.Rule) bool { return rule.Source == policy.FromOrganization })
	return (&bench{m: m, judge: judge, dir: dir}).standings(rules)
}

func (b *bench) standings(rules []policy.Rule) []Standing {
	standings := make([]Standing, len(rules))
	for i := range rules {
		rule := &rules[i]
		var samples []sample
		// Nothing overrides a deny, and the other samples of a rule are mostly calls that it does not spell.
		if rule.Decision != policy.Deny {
			samples = b.samples(rule)
		}
		standings[i] = b.standing(rule, samples[:min(len(samples), 1)])
	}
	return standings
}

func (b *bench) standing(rule *policy.Rule, samples []sample) Standing {
	standing := Standing{OverriddenBy: b.overriding(rule, samples)}
	var winners []string
	for _, other := range standing.OverriddenBy {
		winners = append(winners, describe.Subject(&other).String()+map[policy.Decision]string{policy.Ask: " still asks", policy.Deny: " is still denied"}[other.Decision])
	}
	const named = 2
	if len(winners) > named {
		winners = append(winners[:named], display.Count(len(winners)-named, "more rule")+" may win too")
	}
	switch refusal := checkCanMatch(*rule); {
	case refusal != nil:
		standing.Warning = "Has no effect: " + refusal.Why + "."
	case !b.floor.Admits(rule):
		standing.Warning = fmt.Sprintf("Overridden by your organization, which lets no allow open more than %s does.", b.floor.Title)
	case len(winners) > 0:
		standing.Warning = "Overridden by a stricter rule: " + strings.Join(winners, "; ") + "."
	}
	return standing
}

// overriding returns the stricter rules that have the same subject, or that decide a sample which the rule matches.
func (b *bench) overriding(rule *policy.Rule, samples []sample) []policy.Rule {
	found := []policy.Rule{}
	if rule.Decision == policy.Deny {
		return found
	}
	p := *b.judge.Context(cmp.Or(rule.Repository, b.dir)).Policy
	p.Rules = slices.DeleteFunc(slices.Clone(p.Rules), func(other *policy.Rule) bool { return other.Decision <= rule.Decision || other.Expired(p.Now) })
	add := func(other *policy.Rule) {
		if other.Decision > rule.Decision && indexOf(found, other.ID) < 0 {
			found = append(found, *other)
		}
	}
	for _, other := range p.Rules {
		if other.Match == rule.Match && other.MatchType == rule.MatchType && other.Kind == rule.Kind {
			add(other)
		}
	}
	for i, matches := range matchEach(*rule, samples) {
		if !matches {
			continue
		}
		// The rule that explains the verdict is enough.
		verdict := policy.Decide(&p, samples[i].Actions, samples[i].Workspace)
		if deciding := verdict.Deciding(); len(deciding) > 0 && len(deciding[0].Rules) > 0 {
			add(deciding[0].Rules[0])
		}
	}
	return found
}

// FixOf returns the offer that comes with an error, or nil.
func FixOf(err error) *Offer {
	if refusal, found := errors.AsType[*RuleError](err); found {
		return refusal.Fix
	}
	return nil
}
