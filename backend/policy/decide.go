package policy

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"sayso/backend/action"
)

// Decide gives each action a decision, and the call the strictest of them. For
// one action deny beats ask, ask beats allow, and allow beats Unmatched.
func Decide(p *Policy, actions []*action.Action, facts Facts) Verdict {
	d := decider{matcher: matcher{facts: facts, checks: p.Checks, actions: actions, now: p.Now}, policy: p, rules: p.inForce()}
	findings := make([]Finding, 0, len(actions))
	for _, a := range actions {
		finding := d.decideOrFail(a)
		findings = append(findings, finding)
		if a.Kind == action.Run && finding.Decision == Allow && coversOwned(finding.Rules) {
			d.covering = append(d.covering, finding)
		}
	}
	if p.Mode == ModeRules || p.Mode == ModeAuto {
		d.guardSandbox(findings)
	}
	verdict := Verdict{Findings: findings}
	if p.Mode != ModeOff {
		for _, problem := range p.Problems {
			verdict.Findings = append(verdict.Findings, failure(problem))
		}
	}
	verdict.combine()
	return verdict
}

// combine takes the strictest finding. An allow removes the agent's own prompt, so it needs every finding to allow.
func (v *Verdict) combine() {
	v.Decision = NoOpinion
	for i := range v.Findings {
		v.Decision = max(v.Decision, v.Findings[i].Decision)
	}
	if v.Decision == Allow && slices.ContainsFunc(v.Findings, func(f Finding) bool { return f.Decision == NoOpinion }) {
		v.Decision = NoOpinion
	}
}

// Fail makes the verdict at least an ask that names err.
func (v *Verdict) Fail(err error) {
	v.Findings = append(v.Findings, failure(err))
	v.combine()
}

// Deciding returns the findings that gave the verdict its decision.
func (v *Verdict) Deciding() []Finding {
	return slices.DeleteFunc(slices.Clone(v.Findings), func(f Finding) bool { return f.Decision != v.Decision })
}

func failure(err error) Finding { return Finding{Decision: Ask, Failed: true, Reason: err.Error()} }

// inForce returns the rules that hold now, in the policy's mode.
func (p *Policy) inForce() []activeRule {
	rules := make([]activeRule, 0, len(p.Rules)+len(autoRules))
	for _, list := range [][]*Rule{p.Rules, p.Elsewhere} {
		for _, rule := range list {
			if !rule.Expired(p.Now) && rule.HoldsIn(p.Mode) {
				rules = append(rules, activate(rule))
			}
		}
	}
	if p.Mode == ModeAuto {
		for i := range autoRules {
			rules = append(rules, activate(&autoRules[i]))
		}
	}
	return rules
}

// HoldsIn reports whether the rule has a say in a mode.
func (r *Rule) HoldsIn(mode Mode) bool {
	switch mode {
	case ModeOff:
		return r.Decision == Deny && r.Source == FromOrganization
	case ModeYolo:
		guardsSayso := r.Source == FromPreset && strings.HasPrefix(r.ID, saysoGuardPrefix)
		return r.Decision == Deny && (guardsSayso || r.Source != FromPreset && r.Source != FromUser)
	default:
		return true
	}
}

type decider struct {
	matcher
	policy *Policy
	rules  []activeRule
	// covering holds the commands whose allow extends to what they own.
	covering []Finding
}

// decideOrFail keeps a fault to its own action, so that the denies of the others stand.
func (d *decider) decideOrFail(a *action.Action) (finding Finding) {
	defer func() {
		if cause := recover(); cause != nil {
			finding = failure(fmt.Errorf("a fault in Sayso kept a part of it from being judged (%v)", cause))
			finding.Action = a
		}
	}()
	return d.decide(a)
}

func (d *decider) decide(a *action.Action) Finding {
	if finding := d.restrict(a); finding.Decision != NoOpinion {
		return finding
	}
	finding := Finding{Action: a}
	switch {
	case d.policy.Mode == ModeOff:
	case a.Kind == action.Unknown && a.Harms == 0 && a.Provenance == 0:
		finding.Decision, finding.Failed, finding.Reason = Ask, true, a.Target
	case d.policy.Mode == ModeYolo && !a.Traits.Has(action.Bookkeeping), isIncidental(a):
		finding.Decision = Allow
	default:
		return d.permit(a)
	}
	return finding
}

// isIncidental reports whether only deny and ask rules apply to the action.
func isIncidental(a *action.Action) bool {
	return a.Via != "" || a.Kind == action.Reach || a.Provenance.Has(action.Incidental|action.Guessed)
}

// restrict applies the deny and ask rules. The preset's guards search all of a large folder only for
// an action that might still run. Once a rule stops it for certain, what they have not seen counts as a maybe.
func (d *decider) restrict(a *action.Action) Finding {
	d.cutShort = false
	finding, certainty := d.strictest(a, true)
	// A read's guards deny, and a search of what the person may approve must still be refused where it would show a secret.
	if d.cutShort && (certainty != action.Yes || finding.Decision == Ask && a.Kind == action.Read) {
		finding, _ = d.strictest(a, false)
	}
	return finding
}

// strictest returns what the deny and ask rules make of an action, and how certain that is.
func (d *decider) strictest(a *action.Action, guardsGlance bool) (finding Finding, certainty action.Answer) {
	defer func() { d.glances = false }()
	finding = Finding{Action: a}
	for _, rule := range d.rules {
		if rule.Decision <= Allow {
			continue
		}
		d.glances = guardsGlance && rule.Source == FromPreset
		matched := d.match(rule, a)
		decision := d.restriction(rule.Rule, a, matched.answer)
		if decision == NoOpinion || decision < finding.Decision {
			continue
		}
		if decision > finding.Decision {
			finding, certainty = Finding{}, action.No
		}
		if matched.answer <= certainty {
			finding.Rules = append(finding.Rules, rule.Rule)
			continue
		}
		// The most certain match explains the finding, and its rule comes first.
		rules := append([]*Rule{rule.Rule}, finding.Rules...)
		finding, certainty = explain(a, rule.Rule, decision, matched), matched.answer
		finding.Rules = rules
	}
	return finding, certainty
}

// restriction is what a deny or ask rule makes of a match: one that is not certain asks.
func (d *decider) restriction(rule *Rule, a *action.Action, matched action.Answer) Decision {
	switch {
	case matched == action.No:
		return NoOpinion
	case matched == action.Yes && !a.Provenance.Has(action.Guessed):
		return rule.Decision
	case a.Via != "", matched == action.Maybe && a.Provenance.Has(action.Guessed):
		return NoOpinion
	case (d.policy.Mode == ModeYolo || d.policy.Mode == ModeOff) && rule.Source != FromOrganization:
		return NoOpinion
	default:
		return Ask
	}
}

func explain(a *action.Action, rule *Rule, decision Decision, matched match) Finding {
	finding := Finding{Action: a, Decision: decision, Reason: rule.Reason, Instead: rule.Instead}
	if finding.Reason == "" {
		finding.Reason = rule.StockReason()
	}
	if matched.file != "" {
		finding.File, finding.Reason = matched.file, fmt.Sprintf("it reaches %s, and %s", matched.file, finding.Reason)
		if flag := a.Tree.ExcludeFlag; flag != "" {
			finding.Instead = "Leave the file out with " + fmt.Sprintf(flag, path.Base(matched.file)) + "."
		}
	}
	switch {
	case matched.answer == action.Yes && !a.Provenance.Has(action.Guessed):
	case !action.Known(a.Path) && a.Change == action.Discard:
		finding.Reason = "what git holds of those files cannot be known beforehand, so work may be lost"
	case !action.Known(a.Path):
		finding.Reason = "which file that is cannot be known beforehand, and rules guard some"
	default:
		finding.Reason = "what it will do is not certain beforehand, and " + finding.Reason
	}
	return finding
}

// permit applies the allow rules, and then the unmatched setting.
func (d *decider) permit(a *action.Action) Finding {
	if rule := d.allowing(a, func(activeRule) bool { return true }); rule != nil {
		return Finding{Action: a, Decision: Allow, Rules: []*Rule{rule}, Reason: rule.Reason}
	}
	if a.Traits.Has(action.Bookkeeping) {
		return Finding{Action: a}
	}
	if a.Kind == action.Run && isTransparent(a) {
		return Finding{Action: a, Decision: Allow}
	}
	for _, owner := range d.covering {
		if owner.Action == a.Owner {
			return Finding{Action: a, Decision: Allow, Rules: owner.Rules, Reason: owner.Reason}
		}
	}
	decision := d.policy.Unmatched.of(a).Decision()
	if decision != Deny && a.Owner != nil && !isTransparent(a.Owner) && !a.Owner.Traits.Has(action.ReadOnly) {
		// The answer about the command is the answer about its arguments.
		return Finding{Action: a, Decision: Allow}
	}
	if d.policy.Mode == ModeAuto {
		decision = max(decision, Ask)
	}
	finding := Finding{Action: a, Decision: decision, Reason: "no rule covers it"}
	if decision == Deny {
		finding.Reason += fmt.Sprintf(", and the %s preset refuses what no rule covers", d.policy.Preset)
	}
	return finding
}

// allowing returns an eligible allow rule that matches. One that covers what the command owns is preferred.
func (d *decider) allowing(a *action.Action, eligible func(activeRule) bool) *Rule {
	var found *Rule
	for _, rule := range d.rules {
		// That class holds all of git, so it explains only what no other rule does.
		if found != nil && rule.MatchType == classNeedsNetwork {
			continue
		}
		if rule.Decision == Allow && eligible(rule) && d.match(rule, a).answer == action.Yes {
			if found = rule.Rule; found.MatchType != classReadOnly {
				break
			}
		}
	}
	return found
}

func coversOwned(rules []*Rule) bool { return len(rules) > 0 && rules[0].MatchType != classReadOnly }

// isTransparent reports whether the other actions say all that a command does.
func isTransparent(run *action.Action) bool {
	return run.Traits.Has(action.Wrapper|action.Plain) && !run.Altered
}

// KindOf returns the kind of rule that is about an action.
func KindOf(a *action.Action) Kind {
	switch a.Kind {
	case action.Read:
		return KindRead
	case action.Write:
		if a.Change == action.Edit {
			return KindEdit
		}
		return KindWrite
	case action.Fetch:
		return KindFetch
	case action.MCP:
		return KindMCP
	case action.Other:
		return KindOther
	case action.Reach:
		if a.Owner != nil {
			return KindOf(a.Owner)
		}
		return KindBash
	default:
		return KindBash
	}
}
