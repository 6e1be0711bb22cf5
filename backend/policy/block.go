package policy

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"sayso/backend/action"
)

// Block is one thing that refused a call: a rule, a saved deny, or with neither the preset's unmatched setting.
type Block struct {
	Rule   string `json:"rule,omitempty"`
	Source Source `json:"source,omitempty"`
	Saved  string `json:"saved,omitempty"`
	Kind   Kind   `json:"kind"`
	// Match, Effect and Repository name the refused action as a literal exception would. Match is empty where none can.
	Match      string `json:"match,omitempty"`
	Effect     string `json:"effect,omitempty"`
	Repository string `json:"repository,omitempty"`
	// Call identifies the whole call, with all that it was found to do.
	Call string `json:"call,omitempty"`
}

// Blocks lists what the person would have to change for a refused call to run.
func (v *Verdict) Blocks(call *action.Call, facts Facts) []Block {
	if v.Decision != Deny {
		return nil
	}
	var blocks []Block
	listed, key, actions := map[Block]bool{}, v.callKey(call), v.actions()
	secrets := v.Secrets(call)
	add := func(block Block) {
		if secrets.In(block.Match) || secrets.In(block.Effect) {
			block.Match, block.Effect = "", ""
		}
		if block.Call = key; !listed[block] {
			listed[block], blocks = true, append(blocks, block)
		}
	}
	for _, finding := range v.Deciding() {
		a := finding.Action
		if a == nil {
			add(Block{Rule: "allowed_tools", Source: FromProfile, Kind: KindOther})
			continue
		}
		block := Block{Kind: KindOf(a), Repository: Landing(a, facts)}
		if finding.File != "" {
			block.Match, block.Repository = finding.File, fileLanding(finding.File, facts)
		} else if block.Repository != "" {
			block.Match, block.Effect = literally(a, actions)
		}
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

func (v *Verdict) actions() []*action.Action {
	actions := make([]*action.Action, 0, len(v.Findings))
	for i := range v.Findings {
		if a := v.Findings[i].Action; a != nil {
			actions = append(actions, a)
		}
	}
	return actions
}

// Exception is the one that takes just the refused action out of the rule.
func (b *Block) Exception() Exception {
	return Exception{Match: b.Match, Literal: true, Effect: b.Effect, Repository: b.Repository}
}

// CheckLift says why the person cannot lift a block, or returns nil.
func (p *Policy) CheckLift(block *Block) error {
	switch {
	case block.Rule != "" && block.Source != FromPreset && block.Source != FromUser:
		return fmt.Errorf("the rule comes from the %s, and can be changed only there", block.Source)
	case p.Held && (IsGuard(block.Rule) || block.Rule == "" && block.Saved == ""):
		return errors.New("your organization holds you to what the preset refuses")
	default:
		return nil
	}
}

// Lifted says in a few words what has been done since about the blocks of a call. It is "" while they still refuse it.
// Rules are the preset's and the person's own.
func Lifted(blocks []Block, rules []Rule, saved []Saved, now time.Time) string {
	if len(blocks) > 0 && findPass(saved, blocks[0].Call, now) != nil {
		return "Allowed for one more try"
	}
	strictest := NoOpinion
	for i := range blocks {
		strictest = max(strictest, blocks[i].decisionNow(rules, saved, now))
	}
	switch strictest {
	case Ask:
		return "Asks you from now on"
	case Allow:
		return "No longer refused"
	default:
		return ""
	}
}

// decisionNow is what the thing that refused would make of the same action now.
func (b *Block) decisionNow(rules []Rule, saved []Saved, now time.Time) Decision {
	switch {
	case b.Saved != "":
		if i := slices.IndexFunc(saved, func(s Saved) bool { return s.ID == b.Saved && !s.Expired(now) }); i >= 0 {
			return saved[i].Decision
		}
		return Allow
	case b.Rule == "":
		if i := slices.IndexFunc(rules, func(r Rule) bool { return r.Kind == b.Kind && r.Match == b.Match && r.MatchType == Exact }); i >= 0 {
			return rules[i].Decision
		}
		return Deny
	case b.Source != FromPreset && b.Source != FromUser:
		return Deny
	}
	rule := FindRule(rules, b.Rule)
	if rule == nil || rule.Expired(now) || slices.ContainsFunc(rule.Exceptions, b.Exception().isAboutSame) {
		return Allow
	}
	return rule.Decision
}
