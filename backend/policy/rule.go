// Package policy holds rules, presets and saved actions, and decides about
// actions. It does no I/O: what it needs to know comes through Facts.
package policy

import (
	"fmt"
	"slices"
	"time"

	"sayso/backend/action"
)

// Decision is a verdict. Combining decisions is max.
type Decision uint8

// The decisions, from the loosest to the strictest.
const (
	NoOpinion Decision = iota
	Allow
	Ask
	Deny
)

var decisionNames = [...]string{"none", "allow", "ask", "deny"}

func (d Decision) String() string { return decisionNames[d] }

// MarshalText implements encoding.TextMarshaler.
func (d Decision) MarshalText() ([]byte, error) { return []byte(d.String()), nil }

// UnmarshalText implements encoding.TextUnmarshaler.
func (d *Decision) UnmarshalText(text []byte) (err error) {
	*d, err = ParseDecision(string(text))
	return err
}

// ParseDecision reads a decision's name.
func ParseDecision(text string) (Decision, error) {
	if i := slices.Index(decisionNames[:], tidy(text)); i >= 0 {
		return Decision(i), nil
	}
	return NoOpinion, fmt.Errorf("%q is no decision: use allow, ask or deny", text)
}

// Kind is the family of actions that a rule is about.
type Kind string

// The kinds of rule. A write rule covers edits too.
const (
	KindRead  Kind = "read"
	KindWrite Kind = "write"
	KindEdit  Kind = "edit"
	KindBash  Kind = "bash"
	KindFetch Kind = "fetch"
	KindMCP   Kind = "mcp"
	KindOther Kind = "other"
)

// Kinds lists every kind of rule.
var Kinds = []Kind{KindRead, KindWrite, KindEdit, KindBash, KindFetch, KindMCP, KindOther}

// MatchType is how a rule's Match is read: one of the three below, or the name of a class.
type MatchType string

// The match types that compare text.
const (
	Exact  MatchType = "exact"
	Prefix MatchType = "prefix"
	Glob   MatchType = "glob"
)

// Source is where a rule comes from.
type Source string

// The sources of rules.
const (
	FromPreset       Source = "preset"
	FromUser         Source = "user"
	FromRepository   Source = "repository"
	FromProfile      Source = "profile"
	FromOrganization Source = "organization"
)

// Rule gives a decision to the actions that it matches.
type Rule struct {
	ID        string    `json:"id"`
	Kind      Kind      `json:"kind"`
	Match     string    `json:"match,omitempty"`
	MatchType MatchType `json:"match_type"`
	Decision  Decision  `json:"decision"`
	Source    Source    `json:"source,omitempty"`
	Reason    string    `json:"reason,omitempty"`
	// Instead tells a refused agent what to do.
	Instead string    `json:"instead,omitempty"`
	Expires time.Time `json:"expires,omitzero"`
	// Exclusions are matches that the rule leaves alone.
	Exclusions []string `json:"exclusions,omitempty"`
	// Exceptions are what a deny or an ask leaves alone in one repository, or for a time.
	Exceptions []Exception `json:"exceptions,omitempty"`
	// Repository confines the rule to one repository, named by its main worktree.
	Repository string `json:"repository,omitempty"`
	// PersonOnly keeps an ask from the checker and from supervisors.
	PersonOnly bool   `json:"person_only,omitempty"`
	Limits     Limits `json:"limits,omitzero"`

	// leaves holds the harms about which the person's change to a former guard decides instead.
	leaves action.Harms
}

// Limits bound what an approval of an ask may save. The zero value bounds nothing.
type Limits struct {
	// Scope is the widest scope.
	Scope ScopeName `json:"scope,omitempty"`
	// Minutes is the longest life.
	Minutes int `json:"minutes,omitempty"`
	// Never forbids saving.
	Never bool `json:"never,omitempty"`
}

// FindRule returns the rule with an id, or nil.
func FindRule(rules []Rule, id string) *Rule {
	for i := range rules {
		if rules[i].ID == id {
			return &rules[i]
		}
	}
	return nil
}

// IsGuard reports whether id names one of the deny and ask rules that every preset has.
func IsGuard(id string) bool { return FindRule(guards, id) != nil || FindRule(formerGuards, id) != nil }
