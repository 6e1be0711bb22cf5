// Package team reads what a repository keeps in its .sayso folder, and records
// which of it the person trusts. Anyone who can commit can write those files, so
// their asks and denies always hold, and what loosens counts only once trusted.
package team

import (
	"errors"
	"fmt"
	"strings"

	"sayso/backend/policy"
	"sayso/backend/store"
	"sayso/backend/words"
)

// The files of a repository, from the root of a worktree.
const (
	Folder          = ".sayso"
	PermissionsPath = Folder + "/permissions.json"
	ConfigPath      = Folder + "/config.json"
)

// Version is the version of both formats.
const Version = 1

// Permissions is the content of permissions.json.
type Permissions struct {
	Version int    `json:"version"`
	Rules   []Rule `json:"rules"`
}

// Rule is one of the team's rules.
type Rule struct {
	policy.Rule
	// Verify tells sayso verify how to try the command of an allow.
	Verify Trial `json:"verify,omitzero"`
	// Unverified lets sayso export render an allowed command that was not seen to work.
	Unverified bool `json:"unverified,omitempty"`
}

// AllowsCommands reports whether the rule is one that sayso verify tries.
func (r *Rule) AllowsCommands() bool { return r.Kind == policy.KindBash && r.Decision == policy.Allow }

// Trial says how an allowed command is tried.
type Trial struct {
	// Command stands in for the rule's match, where that is no whole command.
	Command string `json:"command,omitempty"`
	// URL makes the command a server, which works once it answers there.
	URL            string `json:"url,omitempty"`
	TimeoutSeconds int    `json:"timeout_seconds,omitempty"`
	// Skip says why the command is not to be run.
	Skip string `json:"skip,omitempty"`
}

// DecodePermissions reads the text of a permissions.json. Beside an error it
// returns the rules that are sound, so that one slip does not lift every deny.
func DecodePermissions(path string, text []byte) (Permissions, error) {
	var file Permissions
	fault := store.DecodeJSON(path, text, Version, &file)
	sound := file.Rules[:0]
	for i, rule := range file.Rules {
		if err := rule.normalize(); err == nil {
			sound = append(sound, rule)
		} else if fault == nil {
			fault = store.LocateField(path, text, &policy.FieldError{Field: fmt.Sprintf("rules.%d", i), Err: err})
		}
	}
	return Permissions{Version, sound}, fault
}

func (r *Rule) normalize() error {
	switch err := r.Normalize(); {
	case err != nil:
		return err
	case r.Repository != "":
		return fmt.Errorf(`rule %q: a repository's rule holds in that repository alone, so remove "repository"`, r.Subject())
	case r.Verify.TimeoutSeconds < 0:
		return fmt.Errorf("rule %q: its time limit is negative", r.Subject())
	case (r.Verify != Trial{} || r.Unverified) && !r.AllowsCommands():
		return fmt.Errorf(`rule %q: "verify" and "unverified" are for allows of kind bash`, r.Subject())
	}
	return nil
}

// Config is the content of config.json.
type Config struct {
	Version int `json:"version"`
	// Checks are shell commands that say whether a change is sound.
	Checks []string `json:"checks,omitempty"`
	// ScopedChecks is empty or Infer.
	ScopedChecks string `json:"scoped_checks,omitempty"`
}

// Infer narrows a check to the tests that a change reaches.
const Infer = "infer"

// DecodeConfig reads the bytes of a config.json. Path names the file in errors.
func DecodeConfig(path string, data []byte) (Config, error) {
	config := Config{Version: Version}
	text, err := store.Text(data)
	if err == nil {
		err = store.DecodeJSON(path, text, Version, &config)
	}
	if err == nil {
		err = store.LocateField(path, text, config.normalize())
	}
	if err != nil {
		return Config{Version: Version}, err
	}
	return config, nil
}

func (c *Config) normalize() error {
	c.ScopedChecks = strings.ToLower(strings.TrimSpace(c.ScopedChecks))
	if c.ScopedChecks != "" && c.ScopedChecks != Infer {
		return &policy.FieldError{Field: "scoped_checks", Err: errors.New(`"scoped_checks" is either "infer" or left out`)}
	}
	for i, check := range c.Checks {
		if c.Checks[i] = strings.TrimSpace(check); len(words.Commands(check)) == 0 {
			return &policy.FieldError{Field: fmt.Sprintf("checks.%d", i), Err: fmt.Errorf("the check %q is no shell command", check)}
		}
	}
	return nil
}
