package org

import (
	"cmp"
	"maps"
	"slices"

	"sayso/backend/policy"
	"sayso/backend/text/display"
)

// Term is one thing that binds a member, in words.
type Term struct {
	Topic string `json:"topic"`
	Text  string `json:"text"`
}

// Terms says what the sources bind a member to, taken together.
func (b Binding) Terms() []Term {
	terms := []Term{}
	add := func(topic string, texts ...string) {
		for _, text := range texts {
			if term := (Term{topic, display.Line(text)}); text != "" && !slices.Contains(terms, term) {
				terms = append(terms, term)
			}
		}
	}
	add("Saved allows", b.describeGrants()...)
	for _, s := range b {
		if s.Policy.Grants != nil {
			add("Denied", s.Policy.Grants.Deny...)
		}
	}
	if modes := b.Modes(); len(modes) < len(policy.Modes) {
		add("Modes", cmp.Or(list(modes, "or"), "none, since the policies disagree"))
	}
	if b.limitsPresets() {
		add("Presets", list(b.Presets(), "or"))
		if floor := b.Floor(); !floor.AllowsUnmatched(policy.KindBash) {
			add("Presets", "your own allow rules open no more than "+floor.Name+" does")
		}
		if !b.WithoutRepository().Floor().AllowsUnmatched(policy.KindBash) {
			add("Presets", "a repository's allows and checks do not count")
		}
	}
	for _, s := range b.WithoutRepository() {
		add("Profiles", describeLibrary(s.Policy.Profiles, s.Policy.PinnedProfiles)...)
		add("Rule packs", describeLibrary(s.Policy.Packs, s.Policy.PinnedPacks)...)
		if s.Policy.Audit.Endpoint != "" {
			add("Audit", "decisions are sent to "+s.Policy.Audit.Endpoint)
		}
	}
	return terms
}

func (b Binding) describeGrants() []string {
	for i := range b {
		if why := b[i].Suspended(); why != "" {
			return []string{"none apply: " + why}
		}
	}
	grants := b.Grants()
	if grants == nil {
		return nil
	}
	var lifetimes []string
	for _, lifetime := range Lifetimes {
		switch {
		case !slices.Contains(grants.Lifetimes, lifetime), lifetime == policy.Forever && !grants.AllowPersistent:
		case lifetime == policy.Timed && grants.MaxMinutes > 0:
			lifetimes = append(lifetimes, "for up to "+display.Count(grants.MaxMinutes, "minute"))
		default:
			lifetimes = append(lifetimes, lifetime.Phrase())
		}
	}
	scopes := common(Scopes, grants.Scopes, policy.ScopeName.Width)
	if len(grants.Kinds) == 0 || len(lifetimes) == 0 || len(scopes) == 0 {
		return []string{"none apply: they need a permitted kind, lifetime and scope"}
	}
	return []string{"of the kind " + list(grants.Kinds, "or"), list(lifetimes, "or"), "at the scope " + list(scopes, "or")}
}

func describeLibrary(published map[string]string, pinned []string) []string {
	var texts []string
	for _, name := range pinned {
		texts = append(texts, name+" (pinned)")
	}
	for _, name := range slices.Sorted(maps.Keys(published)) {
		if !slices.Contains(pinned, name) {
			texts = append(texts, name)
		}
	}
	return texts
}
