// Package org reads the policies of organizations and says what they bind a
// member to. It is the side that the hook links, so it neither fetches nor checks
// signatures: package member does both, and leaves a sealed copy for this one.
package org

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/tidwall/gjson"

	"sayso/backend/policy"
	"sayso/backend/store"
)

const (
	// Version is the format of a policy file.
	Version = 1
	// MaxSize is the limit on a policy file, in bytes.
	MaxSize = 1 << 20
)

// ErrTooLarge refuses a policy past MaxSize.
var ErrTooLarge = errors.New("the policy is larger than the limit of 1 MiB")

// Policy is the content of an organization's policy file.
type Policy struct {
	Version      int    `json:"version"`
	Organization string `json:"organization,omitempty"`
	// Grants is nil where the file has no block, which permits no saved allow.
	Grants *Grants `json:"permission_grants,omitempty"`
	// Modes and Presets are those that members may pick. An empty list limits nothing.
	Modes   []policy.Mode `json:"modes,omitempty"`
	Presets []string      `json:"presets,omitempty"`
	// Members holds those who are not active, by name.
	Members        map[string]Standing `json:"members,omitempty"`
	Audit          Audit               `json:"audit,omitzero"`
	RefreshSeconds int                 `json:"refresh_seconds,omitempty"`

	PinnedProfiles []string `json:"pinned_profiles,omitempty"`
	PinnedPacks    []string `json:"pinned_rule_packs,omitempty"`
	// Profiles and Packs hold the text of each published file, by name.
	Profiles map[string]string `json:"profiles,omitempty"`
	Packs    map[string]string `json:"rule_packs,omitempty"`

	// Key is the public half of the signing key. Members trust the one that they joined with.
	Key       string    `json:"key,omitempty"`
	Issued    time.Time `json:"issued,omitzero"`
	Signature string    `json:"signature,omitempty"`
}

// Grants is the permission_grants block.
type Grants struct {
	policy.Grants
	// Deny holds rules in the form "bash prefix terraform apply".
	Deny []string `json:"deny"`
}

// Audit names where members export their decisions.
type Audit struct {
	Endpoint string `json:"endpoint"`
}

// Standing is what an organization says of one member.
type Standing string

// The standings. Only an active member's saved allows apply.
const (
	Active   Standing = "active"
	Paused   Standing = "paused"
	ShutDown Standing = "shut_down"
)

// Phrase is the standing as it follows "is".
func (s Standing) Phrase() string { return strings.ReplaceAll(string(s), "_", " ") }

// Parse reads and checks the text of a policy file.
func Parse(path string, text []byte) (*Policy, error) {
	var p Policy
	if err := store.DecodeJSON(path, text, Version, &p); err != nil {
		return nil, err
	}
	if key := repeatedKey(gjson.ParseBytes(text)); key.Exists() {
		return nil, &store.FileError{Path: path, Line: store.LineAt(text, key.Index), Err: fmt.Errorf("the key %q stands twice", key.Str)}
	}
	if err := store.LocateField(path, text, p.Normalize()); err != nil {
		return nil, err
	}
	return &p, nil
}

// repeatedKey finds a key that would replace an earlier one unnoticed, as a second "deny" would.
func repeatedKey(value gjson.Result) (repeated gjson.Result) {
	if !value.IsObject() {
		return repeated
	}
	seen := map[string]bool{}
	value.ForEach(func(key, member gjson.Result) bool {
		name := strings.ToLower(key.Str)
		if repeated = key; !seen[name] {
			seen[name], repeated = true, repeatedKey(member)
		}
		return !repeated.Exists()
	})
	return repeated
}

// Normalize tidies a policy as people type it, and checks it.
func (p *Policy) Normalize() error {
	p.Version = Version
	p.Audit.Endpoint = strings.TrimSpace(p.Audit.Endpoint)
	for _, check := range []func() error{p.Grants.normalize, p.normalizeLimits, p.normalizeMembers, p.checkLibrary} {
		if err := check(); err != nil {
			return err
		}
	}
	if p.RefreshSeconds < 0 || p.RefreshSeconds > 24*60*60 {
		return &policy.FieldError{Field: "refresh_seconds", Err: errors.New("refresh_seconds lies between 1 and 86400")}
	}
	if err := CheckEndpoint(p.Audit.Endpoint); err != nil {
		return &policy.FieldError{Field: "audit.endpoint", Err: err}
	}
	return nil
}

func (p *Policy) normalizeLimits() error {
	if err := choose("modes", "mode", p.Modes, policy.Modes); err != nil {
		return err
	}
	if len(p.Modes) > 0 && !slices.Contains(p.Modes, policy.ModeRules) && !slices.Contains(p.Modes, policy.ModeAuto) {
		return &policy.FieldError{Field: "modes", Err: errors.New("the modes must include rules or auto, to stand in for a forbidden one")}
	}
	return choose("presets", "preset", p.Presets, presetNames())
}

func (p *Policy) normalizeMembers() error {
	for _, name := range slices.Sorted(maps.Keys(p.Members)) {
		standing := Standing(strings.NewReplacer("-", "_", " ", "_").Replace(string(tidy(p.Members[name]))))
		if standing != Active && standing != Paused && standing != ShutDown {
			return &policy.FieldError{Field: "members", Err: fmt.Errorf("%q is no standing for %q: use active, paused or shut_down", p.Members[name], name)}
		}
		p.Members[name] = standing
	}
	return nil
}

func (p *Policy) checkLibrary() error {
	for _, list := range []struct {
		field string
		names []string
	}{
		{"profiles", slices.Collect(maps.Keys(p.Profiles))}, {"pinned_profiles", p.PinnedProfiles},
		{"rule_packs", slices.Collect(maps.Keys(p.Packs))}, {"pinned_rule_packs", p.PinnedPacks},
	} {
		for _, name := range list.names {
			if !fs.ValidPath(name) || name == "." || strings.Contains(name, `\`) || strings.HasSuffix(name, ".md") {
				return &policy.FieldError{Field: list.field, Err: fmt.Errorf("%q is no name: use one such as security/backend", name)}
			}
		}
	}
	return nil
}

// Lifetimes lists what a block may permit. Allowing once saves nothing, and is always permitted.
var Lifetimes = []policy.Lifetime{policy.Session, policy.Timed, policy.Forever}

// Scopes lists what a block may permit, from the narrowest to the widest.
var Scopes = []policy.ScopeName{
	policy.ScopeExact, policy.ScopeTarget, policy.ScopeBranch,
	policy.ScopeCommand, policy.ScopeFolder, policy.ScopeHost, policy.ScopeTool, policy.ScopeDestination,
	policy.ScopeProgram, policy.ScopeServer, policy.ScopeRemote, policy.ScopeAny,
}

// maxMinutes keeps a cap within what a time.Duration holds.
const maxMinutes = 10 * 365 * 24 * 60

func (g *Grants) normalize() error {
	if g == nil {
		return nil
	}
	const block = "permission_grants."
	if g.MaxMinutes < 0 || g.MaxMinutes > maxMinutes {
		return &policy.FieldError{Field: block + "max_minutes", Err: fmt.Errorf("max_minutes lies between 1 and %d, or is 0 for no cap", maxMinutes)}
	}
	for _, err := range []error{
		choose(block+"kinds", "kind", g.Kinds, policy.Kinds),
		choose(block+"lifetimes", "lifetime", g.Lifetimes, Lifetimes),
		choose(block+"scopes", "scope", g.Scopes, Scopes),
	} {
		if err != nil {
			return err
		}
	}
	for i, text := range g.Deny {
		rule, err := policy.ParseRule(text, policy.Deny, policy.FromOrganization)
		// ParseRule leaves a path's odd spaces, and any control character. Here they would make a rule that never matches.
		if err == nil && strings.ContainsFunc(rule.Match, func(r rune) bool { return !unicode.IsPrint(r) }) {
			err = fmt.Errorf("%+q has an invisible character", text)
		}
		if err != nil {
			return &policy.FieldError{Field: block + "deny." + strconv.Itoa(i), Err: fmt.Errorf("%w (an entry reads like \"bash prefix terraform apply\")", err)}
		}
		g.Deny[i] = rule.Subject()
	}
	g.Kinds, g.Lifetimes, g.Scopes, g.Deny = orEmpty(g.Kinds), orEmpty(g.Lifetimes), orEmpty(g.Scopes), orEmpty(g.Deny)
	return nil
}

// choose tidies names, each of which must be among choices.
func choose[T ~string](field, noun string, names, choices []T) error {
	for i, name := range names {
		if names[i] = tidy(name); !slices.Contains(choices, names[i]) {
			return &policy.FieldError{Field: field + "." + strconv.Itoa(i), Err: fmt.Errorf("%q is no %s: use %s", name, noun, list(choices, "or"))}
		}
	}
	return nil
}

func tidy[T ~string](text T) T { return T(strings.ToLower(strings.TrimSpace(string(text)))) }

func orEmpty[T any](items []T) []T { return append([]T{}, items...) }

// list spells names as in "rules, auto or off".
func list[T ~string](names []T, conjunction string) string {
	var text strings.Builder
	for i, name := range names {
		switch i {
		case 0:
		case len(names) - 1:
			text.WriteString(" " + conjunction + " ")
		default:
			text.WriteString(", ")
		}
		text.WriteString(string(name))
	}
	return text.String()
}

func presetNames() []string {
	names := make([]string, len(policy.Presets))
	for i := range policy.Presets {
		names[i] = policy.Presets[i].Name
	}
	return names
}
