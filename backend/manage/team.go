package manage

import (
	"cmp"
	"fmt"
	"slices"

	"sayso/backend/policy"
	"sayso/backend/team"
	"sayso/backend/team/edit"
)

// prepareTeamRule checks a rule for the file of the worktree that holds its Repository, or else the manager's folder.
func (m Manager) prepareTeamRule(rule policy.Rule) (*team.Worktree, policy.Rule, error) {
	tree, err := team.OpenWorktree(m.Home, cmp.Or(rule.Repository, m.Dir))
	if err != nil {
		return nil, rule, err
	}
	rule.ID, rule.Repository = "", ""
	if err := checkNewRule(&rule); err != nil {
		return nil, rule, err
	}
	rule.Source, rule.Repository = policy.FromRepository, tree.Root
	missing, err := tree.Missing(m.Home, team.Additions{Rules: []policy.Rule{rule}})
	if err == nil && len(missing.Rules) == 0 {
		err = fmt.Errorf("the team has a rule with this match already: change it in %s/%s", tree.Root, team.PermissionsPath)
	}
	return tree, rule, err
}

func (m Manager) addTeamRule(rule policy.Rule) (policy.Rule, error) {
	tree, rule, err := m.prepareTeamRule(rule)
	if err != nil {
		return rule, err
	}
	return rule, m.addToTeam(tree, team.Additions{Rules: []policy.Rule{rule}})
}

func (m Manager) addToTeam(tree *team.Worktree, added team.Additions) error {
	err := edit.Add(tree, m.Home, added)
	m.tellDaemon()
	return err
}

// teamProposal is a repository's files with additions, all of which count.
func teamProposal(repository string, added team.Additions) Proposal {
	proposal := Proposal{Repository: repository, Checks: added.Checks}
	for _, rule := range added.Rules {
		rule.Repository = ""
		proposal.Rules = append(proposal.Rules, team.AsListed(rule))
	}
	return proposal
}

// Review is the files of one worktree, with what would keep each entry from working.
type Review struct {
	Worktree string  `json:"id"`
	Entries  []Entry `json:"entries"`
	// Untrusted holds the digests of the files whose allows and checks wait.
	Untrusted []string `json:"untrusted"`
	// Trusted is set where an allow or a check counts because the person accepted it.
	Trusted bool `json:"trusted"`

	proposal Proposal
}

// Entry is a rule or a check of a repository. A check is listed as the allow that it amounts to.
type Entry struct {
	Rule
	Check string `json:"check,omitempty"`
	// Waits and New are those of team.Entry.
	Waits bool `json:"waits"`
	New   bool `json:"new"`
}

// Proposal is what trusting the review would change.
func (r *Review) Proposal() Proposal { return r.proposal }

// Reviews lays out a repository's files by worktree, for a person who decides whether to trust them.
func (m Manager) Reviews(repository *team.Repository) ([]Review, error) {
	plain, err := repository.Reviews(m.Home)
	var reviews []Review
	for _, review := range plain {
		var all, waiting team.Additions
		for _, entry := range review.Entries {
			if all = withEntry(all, entry); entry.Waits {
				waiting = withEntry(waiting, entry)
			}
		}
		entries := m.entriesOf(repository.Name, review.Worktree, all)
		// Entries come rules first, in both lists.
		for i, entry := range review.Entries {
			entries[i].Waits, entries[i].New = entry.Waits, entry.New
		}
		reviews = append(reviews, Review{review.Worktree, entries, review.Untrusted, review.Trusted, teamProposal(repository.Name, waiting)})
	}
	return reviews, err
}

func withEntry(list team.Additions, entry team.Entry) team.Additions {
	if entry.Rule != nil {
		list.Rules = append(list.Rules, entry.Rule.Rule)
	} else {
		list.Checks = append(list.Checks, entry.Check)
	}
	return list
}

// entriesOf lists a worktree's rules and then its checks, each with its standing once all of them count.
func (m Manager) entriesOf(repository, worktree string, all team.Additions) []Entry {
	proposal := teamProposal(repository, all)
	bench := m.newBench(proposal)
	bench.dir = worktree
	rules := slices.Clone(proposal.Rules)
	entries := []Entry{}
	for i, standing := range bench.standings(rules) {
		entries = append(entries, Entry{Rule: Listed(rules[i])})
		entries[i].Standing = standing
	}
	for _, check := range all.Checks {
		entry := Entry{Rule: Listed(policy.Rule{Kind: policy.KindBash, MatchType: policy.Exact, Match: check, Decision: policy.Allow}), Check: check}
		// A check may be a whole line, which no rule could spell. Its standing is that of an allow of any command.
		anything := policy.Rule{Kind: policy.KindBash, MatchType: policy.Glob, Match: "*", Decision: policy.Allow}
		entry.Standing = bench.standing(&anything, []sample{{check, bench.judge.Analyse(m.call(policy.KindBash, check, worktree))}})
		entries = append(entries, entry)
	}
	return entries
}
