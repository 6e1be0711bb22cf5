package manage

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"sayso/backend/policy"
)

// Change is a rule as it was written, with what it does.
type Change struct {
	policy.Rule
	Preview
}

// Add writes a rule of the person's own, or with the source FromRepository one of the team's.
// Adding a rule again updates it. Adding an ask or a deny never loosens the policy: that takes Edit.
func (m Manager) Add(rule policy.Rule) (Change, error) {
	var err error
	if rule.Source == policy.FromRepository {
		rule, err = m.addTeamRule(rule)
	} else {
		_, err = m.update(func(p *policy.Permissions) (err error) {
			rule, err = m.addTo(p, rule)
			return err
		})
	}
	if err != nil {
		return Change{}, err
	}
	return Change{rule, m.Preview(Proposal{}, rule)}, nil
}

func (m Manager) addTo(p *policy.Permissions, rule policy.Rule) (policy.Rule, error) {
	rule.ID = ""
	if err := cmp.Or(checkNewRule(&rule), m.checkAdmitted(&rule)); err != nil {
		return rule, err
	}
	if i := indexOfSame(p.Rules, &rule); i >= 0 {
		old := p.Rules[i]
		if loosens(&old, &rule) {
			return rule, &RuleError{"you have this rule already, and it is stricter", &Offer{Label: "Edit that rule", Rule: policy.Rule{ID: old.ID}}}
		}
		keepDetails(&old, &rule)
	}
	rule = addRule(p, rule)
	rule.Source = policy.FromUser
	return rule, nil
}

// keepDetails gives a rule that is added again what the person wrote the first time, and did not repeat.
func keepDetails(old, rule *policy.Rule) {
	rule.Reason, rule.Instead = cmp.Or(rule.Reason, old.Reason), cmp.Or(rule.Instead, old.Instead)
	added := slices.DeleteFunc(slices.Clone(rule.Exclusions), func(match string) bool { return slices.Contains(old.Exclusions, match) })
	rule.Exclusions, rule.Exceptions = slices.Concat(old.Exclusions, added), old.Exceptions
}

func indexOfSame(rules []policy.Rule, rule *policy.Rule) int {
	return slices.IndexFunc(rules, func(old policy.Rule) bool {
		return old.Subject() == rule.Subject() && old.Decision == rule.Decision && old.Repository == rule.Repository
	})
}

// loosens reports whether rule may stop less than the ask or deny that it would replace.
func loosens(old, rule *policy.Rule) bool {
	if old.Decision == policy.Allow || old.Expired(time.Now()) {
		return false
	}
	endsSooner := !rule.Expires.IsZero() && (old.Expires.IsZero() || rule.Expires.Before(old.Expires))
	exceptsMore := slices.ContainsFunc(rule.Exclusions, func(match string) bool { return !slices.Contains(old.Exclusions, match) })
	return endsSooner || exceptsMore || old.PersonOnly && !rule.PersonOnly || old.Limits != policy.Limits{} && old.Limits != rule.Limits
}

func addRule(p *policy.Permissions, rule policy.Rule) policy.Rule {
	if same := indexOfSame(p.Rules, &rule); same >= 0 {
		rule.ID = p.Rules[same].ID
		p.Rules[same] = rule
		return rule
	}
	// An edited rule keeps the id that its first form gave it.
	for n, first := 2, rule.ID; indexOf(p.Rules, rule.ID) >= 0; n++ {
		rule.ID = fmt.Sprintf("%s-%d", first, n)
	}
	p.Rules = append(p.Rules, rule)
	return rule
}

// checkRule makes a rule ready to be stored.
func checkRule(rule *policy.Rule) error {
	rule.Source = ""
	if err := rule.Normalize(); err != nil {
		return err
	}
	if rule.Decision != policy.Ask {
		rule.PersonOnly, rule.Limits = false, policy.Limits{}
	}
	if rule.Expired(time.Now()) {
		return errors.New("the rule's time is already over: give it a later expiry, or none")
	}
	return nil
}

// checkClass refuses a match that the rule's class would pass over, since the rule would cover more than it says.
func checkClass(rule *policy.Rule) error {
	if rule.Match != "" && !rule.MatchType.ReadsMatch() {
		return fmt.Errorf("the class %s cannot be narrowed to %q: leave out either the match or the class", rule.MatchType, rule.Match)
	}
	return nil
}

// checkNewRule is checkRule, and also refuses a rule that would not do what it says.
func checkNewRule(rule *policy.Rule) error {
	if refusal := checkCanMatch(*rule); refusal != nil {
		return refusal
	}
	return cmp.Or(checkRule(rule), checkClass(rule))
}

// Import changes many rules in one step, so that no allow holds before the denies that came with it. It then adds saved actions.
func (m Manager) Import(change func(*policy.Permissions), saved []policy.Saved) error {
	_, err := m.update(func(permissions *policy.Permissions) error {
		change(permissions)
		return nil
	})
	if err != nil || len(saved) == 0 {
		return err
	}
	return m.updateSaved(func(list []policy.Saved) ([]policy.Saved, error) { return policy.Merge(list, saved...), nil })
}

// missedPath returns the file that a rule's relative path names in the manager's folder,
// where the rule, which reads it from the top of the worktree, does not cover that file.
func (m Manager) missedPath(rule *policy.Rule) string {
	if !isFileKind(rule.Kind) || rule.MatchType != policy.Exact && rule.MatchType != policy.Prefix || filepath.IsAbs(m.Home.Expand(rule.Match)) {
		return ""
	}
	path := filepath.Join(m.Dir, rule.Match)
	here, _ := os.Stat(m.Dir)
	top, _ := os.Stat(m.engine(nil).Context(m.Dir).Workspace.Worktree())
	if _, err := os.Lstat(path); err != nil || os.SameFile(here, top) {
		return ""
	}
	return path
}
