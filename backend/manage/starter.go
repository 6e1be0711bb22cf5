package manage

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"sayso/backend/history"
	"sayso/backend/policy"
	"sayso/backend/team"
	"sayso/backend/team/starter"
	"sayso/backend/text/mask"
)

const (
	starterRecords = 2000
	// minRuns is how often an everyday command has to have run to be the team's.
	minRuns = 3
)

// Starter is a draft of the rules and checks that a repository's files lack.
type Starter struct {
	// Root is the worktree whose files get them.
	Root    string  `json:"root"`
	Entries []Entry `json:"entries"`
	// Left holds the allows and checks that are left out, since a stricter rule would win.
	Left []Entry `json:"left"`

	repository string
	added      team.Additions
}

// Proposal is what writing the draft would change.
func (s *Starter) Proposal() Proposal { return teamProposal(s.repository, s.added) }

// DraftTeam drafts rules and checks for the worktree that holds a folder, from its manifests and from the history. It writes nothing.
func (m Manager) DraftTeam(dir string) (*Starter, error) {
	tree, err := team.OpenWorktree(m.Home, dir)
	if err != nil {
		return nil, err
	}
	repository := tree.Workspace.Repository()
	draft, err := starter.Draft(tree.Root)
	if err != nil {
		return nil, err
	}
	learned, err := m.learnedRules(repository)
	if err != nil {
		return nil, err
	}
	// The person's own answers say more than a script's name does, unless they agree.
	for _, rule := range learned {
		if i := slices.IndexFunc(draft.Rules, func(old policy.Rule) bool { return old.Match == rule.Match }); i < 0 {
			draft.Rules = append(draft.Rules, rule)
		} else if rule.Decision > draft.Rules[i].Decision {
			draft.Rules[i] = rule
		}
	}
	slices.SortStableFunc(draft.Rules, func(a, b policy.Rule) int { return cmp.Compare(a.Decision, b.Decision) })
	if draft, err = tree.Missing(m.Home, draft); err != nil {
		return nil, err
	}
	s := &Starter{Root: tree.Root, Entries: []Entry{}, Left: []Entry{}, repository: repository}
	for i, entry := range m.entriesOf(repository, tree.Root, draft) {
		switch {
		case len(entry.OverriddenBy) > 0:
			s.Left = append(s.Left, entry)
			continue
		case entry.Check != "":
			s.added.Checks = append(s.added.Checks, entry.Check)
		default:
			s.added.Rules = append(s.added.Rules, draft.Rules[i])
		}
		s.Entries = append(s.Entries, entry)
	}
	return s, nil
}

// StartTeam writes a draft into the repository's files.
func (m Manager) StartTeam(draft *Starter) error {
	// The files may have changed since the draft was shown.
	tree, err := team.OpenWorktree(m.Home, draft.Root)
	if err != nil {
		return err
	}
	added, err := tree.Missing(m.Home, draft.added)
	if err != nil {
		return err
	}
	return m.addToTeam(tree, added)
}

// habit counts what happened to the commands of one general form.
type habit struct {
	rule                  policy.Rule
	ran, approved, denied int
}

// learnedRules allows the commands that keep running or being approved in a repository, and denies those that keep being refused.
func (m Manager) learnedRules(repository string) ([]policy.Rule, error) {
	page, err := history.New(m.Home).Find(history.Query{Repository: repository, Kind: policy.KindBash, Limit: starterRecords})
	judge := m.engine(nil)
	var habits []*habit
	for i := range page.Records {
		record := &page.Records[i]
		isAnswer := record.By == policy.ByPerson
		if !isAnswer && (record.Decision != policy.Allow || !slices.Contains(record.Rules, "everyday")) {
			continue
		}
		forms := generalForms(judge.Judge(m.callOf(record)))
		if len(forms) == 0 || !m.suitsTeam(&forms[0]) {
			continue
		}
		at := slices.IndexFunc(habits, func(h *habit) bool { return h.rule.Match == forms[0].Match })
		if at < 0 {
			at, habits = len(habits), append(habits, &habit{rule: forms[0]})
		}
		switch h := habits[at]; {
		case !isAnswer:
			h.ran++
		case record.Decision == policy.Allow:
			h.approved++
		default:
			h.denied++
		}
	}
	var rules []policy.Rule
	for _, h := range habits {
		if rule, isClear := h.verdict(); isClear {
			rules = append(rules, rule)
		}
	}
	return rules, err
}

// suitsTeam leaves out a rule that is about one call, or that would put a token or a path of this machine into the repository.
func (m Manager) suitsTeam(rule *policy.Rule) bool {
	return rule.Kind == policy.KindBash && rule.MatchType == policy.Prefix && !strings.Contains(rule.Match, mask.Mark) &&
		!strings.Contains(" "+rule.Match, " /") && !strings.Contains(rule.Match, string(m.Home))
}

func (h *habit) verdict() (policy.Rule, bool) {
	rule := policy.Rule{Kind: h.rule.Kind, MatchType: h.rule.MatchType, Match: h.rule.Match, Decision: policy.Allow}
	switch {
	case h.denied >= minApprovals && h.approved+h.ran == 0:
		rule.Decision, rule.Reason = policy.Deny, fmt.Sprintf("It was refused %d times, and never approved", h.denied)
	case h.denied > 0:
		return rule, false
	case h.approved >= minApprovals:
		rule.Reason = fmt.Sprintf("It was approved %d times", h.approved)
	case h.ran >= minRuns:
		rule.Reason = "It builds, tests or lints, and agents often run it"
	default:
		return rule, false
	}
	err := rule.Normalize()
	return rule, err == nil
}
