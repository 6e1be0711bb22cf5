package hook

import (
	"cmp"
	"slices"
	"strings"

	"sayso/backend/action"
	"sayso/backend/engine"
	"sayso/backend/history/spool"
	"sayso/backend/inbox/ipc"
	"sayso/backend/policy"
	"sayso/backend/text/words"
)

// record appends the outcome to the history's spool. A failure changes no verdict.
func (in *invocation) record(result outcome) {
	j := result.judgement
	record := spool.NewRecord(j.Call, result.ask)
	record.Repository, record.Mode, record.Undo = j.Workspace.Repository(), j.Policy.Mode, result.undo
	record.Decision, record.By = result.Decision, result.by
	switch {
	case result.ask == nil:
		record.Rules, record.Reason, record.Blocks = j.RuleIDs(), reasonOf(j), blocksOf(j)
	case result.Decision == policy.Ask && in.traits.HasPrompt:
		record.Ask.Call = spool.CallKey(j.Call)
	case result.Decision == policy.Ask:
		record.Decision = policy.Deny
	}
	_ = spool.Append(in.env.Home, &record)
	// Only a command can start a process that might answer an ask.
	if record.Kind == policy.KindBash && !ipc.Agents(in.env.Home).Knows(j.Call.Session, j.Call.StartDir) {
		in.rememberAgent()
	}
}

// recordRan notes that a call ran, which after the agent's own prompt means that the person approved.
func (in *invocation) recordRan() {
	if in.traits.HasPrompt {
		_ = spool.AppendRan(in.env.Home, spool.CallKey(&in.event.Call))
	}
}

// reasonOf is the judgement's reason, or that of the saved action that let the call run.
func reasonOf(j *engine.Judgement) string {
	for i := range j.Findings {
		if j.Decision == policy.Allow && j.Findings[i].Saved != nil {
			return j.Findings[i].Reason
		}
	}
	return j.Reason()
}

// blocksOf lists what the person would have to change for a refused call to run.
func blocksOf(j *engine.Judgement) []spool.Block {
	if j.Decision != policy.Deny {
		return nil
	}
	var blocks []spool.Block
	add := func(block spool.Block) {
		if !slices.Contains(blocks, block) {
			blocks = append(blocks, block)
		}
	}
	for _, finding := range j.Deciding() {
		if finding.Action == nil || len(blocks) > spool.MaxParts {
			continue
		}
		block := spool.Block{Kind: policy.KindOf(finding.Action), Match: matchOf(&finding)}
		if finding.Saved != nil {
			block.Saved, finding.Rules = finding.Saved.ID, nil
		}
		if len(finding.Rules) == 0 {
			add(block)
		}
		for _, rule := range finding.Rules {
			block.Rule, block.Source = rule.ID, rule.Source
			add(block)
		}
	}
	return blocks
}

// matchOf spells what a finding is about as a rule's exclusion would, or returns "" where none can.
func matchOf(finding *policy.Finding) string {
	var match string
	a := finding.Action
	switch a.Kind {
	case action.Run:
		if !slices.ContainsFunc(a.Argv, func(word string) bool { return !action.Known(word) }) {
			match = words.Join(a.Argv)
		}
	case action.Read, action.Write:
		match = cmp.Or(finding.File, a.Path)
	case action.Push:
		match = a.Ref.Branch
	case action.Fetch, action.MCP, action.Other:
		match = a.Target
	case action.Unknown:
	}
	// In an exclusion a star would stand for more than this action.
	if !action.Known(match) || strings.Contains(match, "*") {
		return ""
	}
	return match
}
