// Package importer takes over the rules of other tools. A Plan shows what would
// change and what cannot be carried over. The other tools' files are only read.
package importer

import (
	"fmt"
	"slices"
	"strconv"

	"sayso/backend/manage"
	"sayso/backend/policy"
	"sayso/backend/store"
)

// Plan is what an import would change.
type Plan struct {
	// Sources are the files that were read.
	Sources []Source `json:"sources"`
	// Preset and Unmatched are set where the import changes them.
	Preset    string           `json:"preset,omitempty"`
	Unmatched policy.Unmatched `json:"unmatched,omitzero"`
	Rules     []Rule           `json:"rules"`
	Saved     []Saved          `json:"saved"`
	Files     []File           `json:"files"`
	// Left lists what is not carried over.
	Left []Left `json:"left"`
	// Present counts what Sayso has already.
	Present int `json:"present"`

	home store.Home
	// permissions are the person's, as they would be afterwards.
	permissions policy.Permissions
}

// Source is a file of another tool.
type Source struct {
	Path string `json:"id"`
	Tool string `json:"tool"`
}

// Origin is where something comes from.
type Origin struct {
	From string `json:"from"`
	// Entry is the other tool's own spelling, with tokens masked.
	Entry string `json:"entry"`
	// Note says how the meaning changes, where it does.
	Note string `json:"note,omitempty"`
}

// Rule becomes one of the person's own.
type Rule struct {
	policy.Rule
	Origin
	manage.Standing
}

// Saved becomes a saved action.
type Saved struct {
	policy.Saved
	Origin
}

// File is written in Sayso's folder or a repository's.
type File struct {
	Path string `json:"id"`
	Origin
	Content string `json:"content"`
}

// Left is an entry that is not carried over. Its note says why.
type Left struct {
	ID string `json:"id"`
	Origin
}

// Empty reports whether the import would change nothing.
func (p *Plan) Empty() bool {
	return p.Preset == "" && p.Unmatched == policy.Unmatched{} && len(p.Rules)+len(p.Saved)+len(p.Files) == 0
}

func (p *Plan) leave(origin Origin) {
	p.Left = append(p.Left, Left{strconv.Itoa(len(p.Left) + 1), origin})
}

func (p *Plan) addRule(rule Rule) {
	if addTo(&p.permissions, &rule.Rule) {
		p.Rules = append(p.Rules, rule)
	} else {
		p.Present++
	}
}

// addTo gives a rule an id of its own and adds it, unless one of the same meaning is there.
func addTo(permissions *policy.Permissions, rule *policy.Rule) bool {
	first := rule.ID
	for n := 2; ; n++ {
		taken := false
		for i := range permissions.Rules {
			if sameMeaning(&permissions.Rules[i], rule) {
				return false
			}
			taken = taken || permissions.Rules[i].ID == rule.ID
		}
		if !taken {
			permissions.Rules = append(permissions.Rules, *rule)
			return true
		}
		rule.ID = fmt.Sprintf("%s-%d", first, n)
	}
}

func sameMeaning(a, b *policy.Rule) bool {
	return a.Match == b.Match && a.Kind == b.Kind && a.MatchType == b.MatchType && a.Decision == b.Decision && a.Repository == b.Repository &&
		a.Expires.Equal(b.Expires) && slices.Equal(a.Exclusions, b.Exclusions) && a.Limits == b.Limits && a.PersonOnly == b.PersonOnly
}

func (p *Plan) changeSettings(permissions *policy.Permissions) {
	if p.Preset != "" {
		permissions.Preset = p.Preset
	}
	for _, kind := range policy.Kinds {
		if fallback := *p.Unmatched.For(kind); fallback != policy.FallbackPreset {
			*permissions.Unmatched.For(kind) = fallback
		}
	}
}

// Proposal is what the import would change.
func (p *Plan) Proposal() manage.Proposal {
	permissions := p.permissions
	p.changeSettings(&permissions)
	proposal := manage.Proposal{Permissions: &permissions}
	for _, s := range p.Saved {
		proposal.Saved = append(proposal.Saved, s.Saved)
	}
	return proposal
}

// examine says of each rule what would keep it from working.
func (p *Plan) examine(dir string) {
	rules := make([]policy.Rule, len(p.Rules))
	for i := range p.Rules {
		rules[i] = p.Rules[i].Rule
	}
	for i, standing := range (manage.Manager{Home: p.home, Dir: dir}).Standings(p.Proposal(), rules) {
		p.Rules[i].Standing = standing
	}
}

// Apply makes the changes. After an error, importing again finishes the rest.
func (p *Plan) Apply() error {
	if p.Empty() {
		return nil
	}
	err := manage.Manager{Home: p.home}.Import(func(permissions *policy.Permissions) {
		p.changeSettings(permissions)
		for _, rule := range p.Rules {
			addTo(permissions, &rule.Rule)
		}
	}, p.Proposal().Saved)
	for _, file := range p.Files {
		if err == nil {
			err = store.WriteFile(file.Path, []byte(file.Content), 0o644)
		}
	}
	return err
}
