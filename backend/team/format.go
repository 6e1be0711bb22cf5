// Package team reads what a repository keeps in its .sayso folder, and records
// which of it the person trusts. Anyone who can commit can write those files, so
// their asks and denies always hold, and what loosens counts only once trusted.
package team

import (
	"sayso/backend/policy"
	"sayso/backend/store"
)

// The files of a repository, from the root of a worktree.
const (
	Folder          = ".sayso"
	PermissionsPath = Folder + "/permissions.json"
	ConfigPath      = Folder + "/config.json"
)

// Rule is one of the team's rules.
type Rule store.RepositoryRule

// AllowsCommands reports whether the rule is one that sayso verify tries.
func (r *Rule) AllowsCommands() bool { return r.Kind == policy.KindBash && r.Decision == policy.Allow }

// DecodeRules reads the text of a permissions.json. Beside an error it returns the rules that are sound.
func DecodeRules(path string, text []byte) ([]Rule, error) {
	stored, err := store.DecodeRepositoryRules(path, text)
	rules := make([]Rule, len(stored))
	for i, rule := range stored {
		rules[i] = Rule(rule)
	}
	return rules, err
}

// Config is the content of config.json.
type Config = store.RepositoryConfig

// Infer is the ScopedChecks that narrows a check to the tests that a change reaches.
const Infer = store.InferScope

// DecodeConfig reads the bytes of a config.json. Path names the file in errors.
func DecodeConfig(path string, data []byte) (Config, error) {
	text, err := store.Text(data)
	if err != nil {
		return Config{}, err
	}
	return store.DecodeRepositoryConfig(path, text)
}
