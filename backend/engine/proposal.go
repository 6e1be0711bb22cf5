package engine

import (
	"cmp"
	"slices"

	"sayso/backend/action"
	"sayso/backend/policy"
)

// Proposal is a change to the policy that is not made yet. An engine that has one judges as if it were.
type Proposal struct {
	// Permissions, where they are set, stand in for the person's file.
	Permissions *policy.Permissions
	Saved       []policy.Saved
	// Rules and Checks count in Repository as if its own files held them, and the person trusted those.
	Repository string
	Rules      []policy.Rule
	Checks     []string
}

// Rejudge decides by this engine's policy about a call that another has analysed. What a call does is the same under every policy.
func (e *Engine) Rejudge(analysed *Judgement) *Judgement {
	call := analysed.Call
	c := *e.Context(cmp.Or(call.StartDir, call.Dir), call.AgentDirs...)
	c.Workspace = analysed.Workspace
	return e.decide(&Judgement{Context: &c, Call: call, Env: e.env, Actions: analysed.Actions})
}

// Meets reports whether one of the rules may match the call, whichever rule then decides. Checks are those that a rule about checks means.
func (j *Judgement) Meets(rules []*policy.Rule, checks []string) bool {
	return policy.Meets(rules, checks, j.actionsFor(rules), j.Workspace)
}

// actionsFor adds the use of the tool itself where a rule stops it by name. A tool such as WebSearch is otherwise judged only by what it does.
func (j *Judgement) actionsFor(rules []*policy.Rule) []*action.Action {
	isTool := func(a *action.Action) bool { return a.Kind == action.Other && a.Target == j.Call.Tool }
	if !slices.ContainsFunc(rules, func(rule *policy.Rule) bool { return rule.StopsTool(j.Call.Tool) }) || slices.ContainsFunc(j.Actions, isTool) {
		return j.Actions
	}
	tool := &action.Action{Kind: action.Other, Target: j.Call.Tool, Span: action.Span{End: len(j.Call.Text())}, Provenance: action.Incidental}
	return append(slices.Clip(j.Actions), tool)
}
