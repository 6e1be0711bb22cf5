package org

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"

	"sayso/backend/policy"
)

// Name is what the organization is called in a sentence.
func (s *Source) Name() string {
	if s.Origin == FromRepository {
		return "this repository"
	}
	return cmp.Or(s.Policy.Organization, "your organization")
}

// Suspended says why the source lets no saved allow apply, or "".
func (s *Source) Suspended() string {
	switch {
	case s.Problem != nil:
		return "the current policy could not be read"
	case s.Standing != Active:
		return "this member is " + s.Standing.Phrase()
	case s.Policy.Grants == nil:
		return "the policy has no permission_grants block"
	case !s.Policy.Grants.Allow:
		return "the policy permits none"
	default:
		return ""
	}
}

// Grants returns what every source permits, or nil where there is none.
func (b Binding) Grants() *policy.Grants {
	var all *policy.Grants
	for i := range b {
		if b[i].Suspended() != "" {
			return &policy.Grants{}
		}
		grants := b[i].Policy.Grants.Grants
		if all != nil {
			grants = intersect(*all, grants)
		}
		all = &grants
	}
	return all
}

func intersect(a, b policy.Grants) policy.Grants {
	family := func(kind policy.Kind) policy.Kind {
		if kind == policy.KindEdit {
			return policy.KindWrite
		}
		return kind
	}
	return policy.Grants{
		Allow:           a.Allow && b.Allow,
		AllowPersistent: a.AllowPersistent && b.AllowPersistent,
		MaxMinutes:      shorter(a.MaxMinutes, b.MaxMinutes),
		Kinds:           common(a.Kinds, b.Kinds, family),
		Lifetimes:       common(a.Lifetimes, b.Lifetimes, policy.Lifetime.Phrase),
		Scopes:          common(a.Scopes, b.Scopes, policy.ScopeName.Width),
	}
}

// shorter returns the tighter of two caps, of which zero is none.
func shorter(a, b int) int { return min(cmp.Or(a, b), cmp.Or(b, a)) }

// common returns the items of a that mean the same as one of b.
func common[T any, M comparable](a, b []T, meaning func(T) M) []T {
	return slices.DeleteFunc(slices.Clone(a), func(item T) bool {
		return !slices.ContainsFunc(b, func(other T) bool { return meaning(other) == meaning(item) })
	})
}

func (s *Source) denies() []policy.Rule {
	if s.Policy.Grants == nil {
		return nil
	}
	var rules []policy.Rule
	for _, text := range s.Policy.Grants.Deny {
		// Normalize has checked each entry.
		rule, _ := policy.ParseRule(text, policy.Deny, policy.FromOrganization)
		rule.ID = "org-" + rule.ID
		rule.Reason = fmt.Sprintf("the policy of %s denies %q", s.Name(), text)
		rule.Instead = "Neither you nor the person can approve it. Tell the person what is left to do."
		rules = append(rules, rule)
	}
	return rules
}

// guards keep an agent from removing the source, in the modes where the preset's guards do not hold.
func (s *Source) guards() []policy.Rule {
	guard := func(id string, kind policy.Kind, how policy.MatchType, match string) policy.Rule {
		return policy.Rule{
			ID: "org-" + id, Kind: kind, MatchType: how, Match: match, Decision: policy.Deny, Source: policy.FromOrganization,
			Reason: "an agent may not change or leave the policy of " + s.Name(), Instead: "If it is really needed, ask the person to do it.",
		}
	}
	switch s.Origin {
	case FromJoined:
		return []policy.Rule{
			guard("cache", policy.KindWrite, policy.Glob, "~/.sayso/{"+BriefFile+","+WholeFile+"}"),
			guard("leave", policy.KindBash, policy.Prefix, "sayso org leave"),
		}
	case FromSystem:
		return []policy.Rule{guard("system-file", policy.KindWrite, policy.Glob, path.Dir(s.Location)+"/**")}
	default:
		return []policy.Rule{guard("repository-file", policy.KindWrite, policy.Glob, RepositoryFile)}
	}
}

// Bound adds the sources' denies and their bound on saved allows to p.
func (b Binding) Bound(p *policy.Policy) {
	p.Grants = b.Grants()
	own := len(p.Rules)
	for i := range b {
		for _, rule := range append(b[i].denies(), b[i].guards()...) {
			// What only may match asks, and no checker or saved allow is to answer that.
			rule.PersonOnly, rule.Limits.Never = true, true
			if !slices.ContainsFunc(p.Rules[own:], func(known *policy.Rule) bool { return known.ID == rule.ID && known.Match == rule.Match }) {
				p.Rules = append(p.Rules, &rule)
			}
		}
	}
}

// Unreadable names the files from which a deny may be missing, so that every call has to ask.
// A failed refresh is none of them: outages are ordinary, and the last good policy serves.
func (b Binding) Unreadable() error {
	var problems []error
	for i := range b {
		if b[i].Membership == nil {
			problems = append(problems, b[i].Problem)
		}
	}
	return errors.Join(problems...)
}
