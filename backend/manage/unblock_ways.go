package manage

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	"sayso/backend/policy"
)

// What each way forward from a deny adds to a plan.

func (p *unblockPlan) allowOnce(blocks []policy.Block) error {
	pass, err := p.policy.NewPass(blocks)
	if err != nil {
		return err
	}
	p.savedEdits = append(p.savedEdits, func(saved []policy.Saved) []policy.Saved { return policy.Merge(saved, pass) })
	p.say("The next try of exactly this call runs without asking: once, in the same folder, within %d minutes.", int(policy.PassLife.Minutes()))
	for _, block := range blocks {
		if block.Effect != "" {
			p.say("It %s, in %s.", block.Effect, block.Repository)
		}
	}
	return nil
}

func (p *unblockPlan) lift(way Way, block policy.Block) error {
	if err := p.policy.CheckLift(&block); err != nil {
		return err
	}
	switch {
	case way == AskInstead && p.policy.Mode == policy.ModeYolo:
		return errors.New("nothing asks in yolo mode, so the call would simply run")
	case block.Saved != "" && way == AskInstead:
		return p.askInPlaceOfSavedDeny(block.Saved)
	case block.Saved != "":
		return errors.New("a saved deny takes no exceptions")
	case block.Rule != "" && way == AskInstead:
		return p.askInPlaceOfRule(block.Rule)
	case block.Match == "":
		return errors.New("what was refused is not known well enough to name it in a rule")
	case block.Rule != "":
		return p.addException(block)
	default:
		return p.addRuleForUnmatched(way, block)
	}
}

// askInPlaceOfSavedDeny does not just revoke the deny, since a wider approval or the checker could then allow the call.
func (p *unblockPlan) askInPlaceOfSavedDeny(id string) error {
	isIt := func(saved policy.Saved) bool { return saved.ID == id }
	i := slices.IndexFunc(p.saved, isIt)
	if i < 0 {
		return errors.New("the saved deny is gone")
	}
	ask := p.saved[i]
	ask.Decision, ask.Created, ask.Reason = policy.Ask, time.Now(), ""
	p.savedEdits = append(p.savedEdits, func(saved []policy.Saved) []policy.Saved { return policy.Merge(saved, ask) })
	p.say("You are asked about %s %s, which is no longer refused.", ask.Scope.Label, placeText(ask.Repository))
	return nil
}

func (p *unblockPlan) askInPlaceOfRule(id string) error {
	rule, err := p.editLater(id, func(rule *policy.Rule) { rule.Decision, rule.PersonOnly = policy.Ask, true })
	if err != nil {
		return err
	}
	p.say("The rule %q asks you %s, and no longer refuses.", rule.Subject(), placeText(rule.Repository))
	// Approvals from a time when the rule asked would answer it again.
	answersRule := func(saved policy.Saved) bool {
		return saved.Decision == policy.Allow && slices.Contains(saved.Rules, id)
	}
	for _, saved := range p.saved {
		if answersRule(saved) && !saved.Expired(p.policy.Now) {
			p.say("Your earlier approval of %s is revoked.", saved.Scope.Label)
			p.savedEdits = append(p.savedEdits, func(list []policy.Saved) []policy.Saved { return slices.DeleteFunc(list, answersRule) })
		}
	}
	return nil
}

func (p *unblockPlan) addException(block policy.Block) error {
	rule, err := p.editLater(block.Rule, func(rule *policy.Rule) { rule.Except(block.Exception()) })
	if err == nil {
		p.say("The rule %q no longer stops %s, %s.", rule.Subject(), refusedText(block), placeText(block.Repository))
	}
	return err
}

// editLater plans an edit of a rule, and returns the rule as it is now.
func (p *unblockPlan) editLater(id string, edit func(*policy.Rule)) (policy.Rule, error) {
	p.ruleEdits = append(p.ruleEdits, func(permissions *policy.Permissions) error {
		_, err := p.editRule(permissions, id, func(rule *policy.Rule) error {
			edit(rule)
			return nil
		})
		return err
	})
	permissions, err := p.Home.Permissions()
	if err != nil {
		return policy.Rule{}, err
	}
	return p.findRule(&permissions, id)
}

// addRuleForUnmatched adds a rule, since any rule beats the preset's unmatched setting.
func (p *unblockPlan) addRuleForUnmatched(way Way, block policy.Block) error {
	rule := policy.Rule{Kind: block.Kind, MatchType: policy.Exact, Match: block.Match, Decision: policy.Allow, Repository: p.repository}
	if block.Kind == policy.KindBash {
		rule.Repository = block.Repository
	}
	verb := "allows"
	if way == AskInstead {
		rule.Decision, rule.PersonOnly, verb = policy.Ask, true, "asks you about"
	} else if block.Effect != "" {
		return errors.New("a rule would allow the command whatever it does")
	}
	if err := checkRule(&rule); err != nil {
		return err
	}
	p.ruleEdits = append(p.ruleEdits, func(permissions *policy.Permissions) error {
		addRule(permissions, rule)
		return nil
	})
	block.Effect = ""
	p.say("A new rule %s %s, %s.", verb, refusedText(block), placeText(rule.Repository))
	return nil
}

// refusedText names all that a literal match of the refused action covers.
func refusedText(block policy.Block) string {
	if block.Kind == policy.KindBash {
		return ExceptionText(policy.Exception{Match: block.Match, Literal: true, Effect: block.Effect})
	}
	if info, err := os.Stat(block.Match); isFileKind(block.Kind) && err == nil && info.IsDir() {
		return block.Match + " and all that lies in it"
	}
	return block.Match
}

// ExceptionText says what an exception covers, but not where or for how long.
func ExceptionText(e policy.Exception) string {
	switch {
	case !e.Literal:
		return e.Match
	case e.Effect == "":
		return fmt.Sprintf("exactly %q", e.Match)
	default:
		return fmt.Sprintf("exactly %q where it %s", e.Match, e.Effect)
	}
}

func placeText(repository string) string { return "in " + cmp.Or(repository, "every repository") }
