package manage

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"slices"
	"strings"
	"time"

	"sayso/backend/engine"
	"sayso/backend/history"
	"sayso/backend/policy"
	"sayso/backend/text/mask"
)

const (
	minApprovals      = 2
	answersConsidered = 2000
)

// Suggestion offers to stop asking about a request that the person keeps approving.
type Suggestion struct {
	ID string `json:"id"`
	// Title is the request's general form, and Example the latest such call.
	Title     string    `json:"title"`
	Example   string    `json:"example"`
	Approvals int       `json:"approvals"`
	Last      time.Time `json:"last"`
	// Repository is empty where the approvals came from several.
	Repository string `json:"repository,omitempty"`
	// Rules and Saved are what accepting adds: allow rules, and saved actions where a rule asks.
	Rules []Rule         `json:"rules"`
	Saved []policy.Saved `json:"saved"`
}

func (s *Suggestion) rules() []policy.Rule {
	var rules []policy.Rule
	for _, rule := range s.Rules {
		rules = append(rules, rule.Rule)
	}
	return rules
}

// request is the asks of one general form.
type request struct {
	latest    *history.Record
	approvals int
	// repository is empty once the request was approved in several.
	repository string
	// denied is set once a deny is met, which ends the count.
	denied bool
}

// Suggestions lists the requests that were approved twice since their last deny, that still ask, and that the person has not dismissed.
func (m Manager) Suggestions() ([]Suggestion, error) {
	answered, err := history.New(m.Home).Find(history.Query{By: policy.ByPerson, Limit: answersConsidered})
	if err != nil {
		return nil, err
	}
	dismissed, err := m.dismissed()
	if err != nil {
		return nil, err
	}
	saved, err := m.Home.Saved()
	judge, suggestions := m.engine(nil), []Suggestion{}
	for _, r := range requestsIn(answered.Records) {
		if r.approvals < minApprovals {
			continue
		}
		suggestion, possible := suggest(judge.Judge(m.callOf(r.latest)), r, saved)
		possible = possible && !slices.Contains(dismissed, suggestion.ID)
		if possible && !slices.ContainsFunc(suggestions, func(other Suggestion) bool { return other.ID == suggestion.ID }) {
			suggestions = append(suggestions, suggestion)
		}
	}
	slices.SortStableFunc(suggestions, func(a, b Suggestion) int { return cmp.Compare(b.Approvals, a.Approvals) })
	return suggestions, err
}

// requestsIn groups answered asks, which come the newest first.
func requestsIn(answered []history.Record) []*request {
	var requests []*request
	byKey := map[string]*request{}
	for i := range answered {
		record := &answered[i]
		if record.Ask == nil {
			continue
		}
		key, repository := requestKey(record.Ask.Needs, record.Repository), ruleRepository(record)
		r := byKey[key]
		if r == nil {
			r = &request{latest: record, repository: repository}
			byKey[key], requests = r, append(requests, r)
		}
		if r.denied = r.denied || record.Decision == policy.Deny; r.denied || record.Decision != policy.Allow {
			continue
		}
		r.approvals++
		if repository != r.repository {
			r.repository = ""
		}
	}
	return requests
}

// ruleRepository is the one to which a rule that answers an ask is confined: that of the agent, or for commands the one in which they land.
func ruleRepository(record *history.Record) string {
	for _, need := range record.Ask.Needs {
		if need.Kind == policy.KindBash && need.Repository != "" {
			return need.Repository
		}
	}
	return record.Repository
}

// requestKey is the same for asks that one suggestion answers. Only rules span repositories.
func requestKey(needs []policy.Need, repository string) string {
	var keys []string
	for _, need := range needs {
		keys = append(keys, needKey(need))
		if need.Suggested == nil {
			keys = append(keys, cmp.Or(need.Repository, repository))
		}
	}
	slices.Sort(keys)
	return strings.Join(slices.Compact(keys), "\x00")
}

func needKey(need policy.Need) string {
	if need.Suggested != nil {
		return need.Suggested.Subject()
	}
	scope := startOf(need)
	return fmt.Sprint(need.Kind, scope.Name, scope.Key, need.Rules)
}

func startOf(need policy.Need) policy.Scope {
	for _, scope := range need.Scopes {
		if scope.Name == need.Start {
			return scope
		}
	}
	return policy.Scope{}
}

// suggest works out what would make the judged call run, and reports whether anything can.
func suggest(j *engine.Judgement, r *request, saved []policy.Saved) (Suggestion, bool) {
	needs := j.Needs()
	if j.Decision != policy.Ask || slices.ContainsFunc(needs, func(need policy.Need) bool { return !wasApproved(need, r.latest) }) {
		return Suggestion{}, false
	}
	s := Suggestion{
		ID:      fmt.Sprintf("g-%08x", crc32.ChecksumIEEE([]byte(requestKey(needs, r.repository)))),
		Example: r.latest.Text, Approvals: r.approvals, Last: r.latest.Time, Repository: r.repository,
		Rules: []Rule{}, Saved: []policy.Saved{},
	}
	var labels []string
	for _, need := range needs {
		if label := startOf(need).Label; !slices.Contains(labels, label) {
			labels = append(labels, label)
		}
		if need.Suggested != nil {
			rule := *need.Suggested
			rule.ID, rule.Repository = "", r.repository
			if r.repository != "" && rule.Kind != policy.KindBash {
				rule.Repository = j.Workspace.Repository()
			}
			if checkRule(&rule) == nil && indexOf(s.rules(), rule.ID) < 0 {
				rule.Source = policy.FromUser
				s.Rules = append(s.Rules, Listed(rule))
			}
		}
	}
	s.Title = strings.Join(labels, "; ")
	return s, s.saveTheRest(j, saved)
}

// wasApproved tells a need that the person saw from one that has come about since, as
// where a bare git push now goes to another branch. One with a masked token matches no call.
func wasApproved(need policy.Need, record *history.Record) bool {
	key := needKey(need)
	return !strings.Contains(key, mask.Mark) && slices.ContainsFunc(record.Ask.Needs, func(seen policy.Need) bool { return needKey(seen) == key })
}

// saveTheRest adds saved actions for what still asks under the suggestion's rules,
// each for as long as its limits permit. It reports whether the call then runs.
func (s *Suggestion) saveTheRest(j *engine.Judgement, saved []policy.Saved) bool {
	p := *j.Policy
	p.Add(s.rules()...)
	verdict := policy.Decide(&p, j.Actions, j.Workspace)
	for _, need := range p.Needs(j.Call, &verdict, j.Workspace) {
		if p.Settling(&need, saved, j.Asker()) != nil {
			continue
		}
		needs := []policy.Need{need}
		choice := policy.Choice{Decision: policy.Allow, Lifetime: policy.Forever}
		offer := p.Offer(needs)
		if !slices.Contains(offer.Lifetimes, policy.Forever) {
			choice.Lifetime, choice.Duration = policy.Timed, time.Duration(offer.MaxMinutes)*time.Minute
		}
		kept, err := p.Keep(needs, j.Asker(), choice)
		if err != nil {
			return false
		}
		s.Saved = policy.Merge(s.Saved, kept...)
	}
	return verdict.Decision != policy.Deny
}

// Suggestion returns one of Suggestions.
func (m Manager) Suggestion(id string) (Suggestion, error) {
	suggestions, err := m.Suggestions()
	if err != nil {
		return Suggestion{}, err
	}
	i := slices.IndexFunc(suggestions, func(s Suggestion) bool { return s.ID == id })
	if i < 0 {
		return Suggestion{}, fmt.Errorf("no suggestion has the id %q: see sayso permissions suggestions", id)
	}
	return suggestions[i], nil
}

// ProposeSuggestion is what accepting a suggestion would change.
func (m Manager) ProposeSuggestion(suggestion *Suggestion) (Proposal, error) {
	permissions, err := m.Home.Permissions()
	for _, rule := range suggestion.rules() {
		addRule(&permissions, rule)
	}
	return Proposal{Permissions: &permissions, Saved: suggestion.Saved}, err
}

// Accept adds what the suggestion with an id offers, and returns it.
func (m Manager) Accept(id string) (Suggestion, error) {
	accepted, err := m.Suggestion(id)
	if err != nil {
		return Suggestion{}, err
	}
	for _, rule := range accepted.rules() {
		if _, err := m.Add(rule); err != nil {
			return Suggestion{}, err
		}
	}
	if len(accepted.Saved) == 0 {
		return accepted, nil
	}
	return accepted, m.updateSaved(func(actions []policy.Saved) ([]policy.Saved, error) {
		return policy.Merge(actions, accepted.Saved...), nil
	})
}
