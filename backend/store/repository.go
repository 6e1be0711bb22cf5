package store

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"time"

	"sayso/backend/policy"
	"sayso/backend/text/words"
)

// RepositoryVersion is the version of a repository's permissions.json and config.json.
const RepositoryVersion = 1

// RepositoryRule is a rule in a repository's permissions.json.
type RepositoryRule struct {
	policy.Rule
	// Verify tells sayso verify how to try the command of an allow.
	Verify Verification `json:"verify,omitzero"`
	// Unverified lets sayso export render an allowed command that was not seen to work.
	Unverified bool `json:"unverified,omitempty"`
}

// Verification says how an allowed command is tried.
type Verification struct {
	// Command stands in for the rule's match, where that is no whole command.
	Command string `json:"command,omitempty"`
	// URL makes the command a server, which works once it answers there.
	URL            string `json:"url,omitempty"`
	TimeoutSeconds int    `json:"timeout_seconds,omitempty"`
	// Skip says why the command is not to be run.
	Skip string `json:"skip,omitempty"`
}

// DecodeRepositoryRules reads the text of a repository's permissions.json. Beside
// an error it returns the rules that are sound, so that one slip does not lift every deny.
func DecodeRepositoryRules(path string, text []byte) ([]RepositoryRule, error) {
	var rules []RepositoryRule
	// slips keeps the first fault without ending the reading.
	var slips fields
	err := decodeFields(path, text, RepositoryVersion, func(r *fields, f field) {
		if f.key != "rules" {
			slips.unknown(f)
			return
		}
		for _, item := range readList(r, f, func(_ *fields, item field) field { return item }) {
			var own fields
			if rule := readRepositoryRule(&own, item); own.fault == nil {
				rules = append(rules, rule)
			} else if slips.fault == nil {
				slips = own
			}
		}
	})
	if err == nil && slips.fault != nil {
		err = &FileError{path, LineAt(text, slips.offset), slips.fault}
	}
	return rules, err
}

func readRepositoryRule(r *fields, object field) (rule RepositoryRule) {
	r.object(object, func(f field) {
		switch f.key {
		case "verify":
			rule.Verify = readVerification(r, f)
		case "unverified":
			rule.Unverified = r.flag(f)
		case "repository":
			r.fail(f, errors.New(`a repository's rule holds in that repository alone, so remove "repository"`))
		default:
			readRuleMember(r, f, &rule.Rule)
		}
	})
	r.fail(object, rule.Normalize())
	if (rule.Verify != Verification{} || rule.Unverified) && (rule.Kind != policy.KindBash || rule.Decision != policy.Allow) {
		r.fail(object, fmt.Errorf(`rule %q: "verify" and "unverified" are for allows of kind bash`, rule.Subject()))
	}
	return rule
}

func readVerification(r *fields, object field) (v Verification) {
	r.object(object, func(f field) {
		switch f.key {
		case "command":
			v.Command = strings.TrimSpace(readText[string](r, f))
		case "url":
			v.URL = strings.TrimSpace(readText[string](r, f))
		case "skip":
			v.Skip = readText[string](r, f)
		case "timeout_seconds":
			v.TimeoutSeconds = r.number(f)
			r.expect(f, v.TimeoutSeconds >= 0 && v.TimeoutSeconds <= 24*60*60, "at most the seconds of a day, and not negative")
		default:
			r.unknown(f)
		}
	})
	return v
}

// RepositoryConfig is the content of a repository's config.json.
type RepositoryConfig struct {
	// Checks are shell commands that say whether a change is sound.
	Checks []string
	// ScopedChecks is empty or InferScope.
	ScopedChecks string
}

// InferScope narrows a check to the tests that a change reaches.
const InferScope = "infer"

// DecodeRepositoryConfig reads the text of a repository's config.json.
func DecodeRepositoryConfig(path string, text []byte) (RepositoryConfig, error) {
	var config RepositoryConfig
	err := decodeFields(path, text, RepositoryVersion, func(r *fields, f field) {
		switch f.key {
		case "checks":
			config.Checks = readList(r, f, readCheck)
		case "scoped_checks":
			config.ScopedChecks = strings.ToLower(strings.TrimSpace(readText[string](r, f)))
			r.expect(f, config.ScopedChecks == "" || config.ScopedChecks == InferScope, `"infer", or left out`)
		default:
			r.unknown(f)
		}
	})
	if err != nil {
		return RepositoryConfig{}, err
	}
	return config, nil
}

func readCheck(r *fields, f field) string {
	check := strings.TrimSpace(readText[string](r, f))
	if len(words.Commands(check)) == 0 {
		r.fail(f, fmt.Errorf("the check %q is no shell command", check))
	}
	return check
}

const (
	trustName    = "trust.json"
	trustVersion = 1
)

// Acceptance is the content that the person last trusted at one path. It counts in each of the repository's worktrees.
type Acceptance struct {
	Repository string    `json:"repository"`
	Path       string    `json:"path"`
	Digest     string    `json:"digest"`
	Accepted   time.Time `json:"accepted"`
	// Entries holds a fingerprint of each allow and check, by which a later review marks what is new.
	Entries []string `json:"entries,omitempty"`
}

type trustFile struct {
	Version int          `json:"version"`
	Files   []Acceptance `json:"files"`
}

// Acceptances returns all that the person trusts.
func (h Home) Acceptances() ([]Acceptance, error) {
	var trust trustFile
	err := ReadJSON(h.Path(trustName), trustVersion, &trust)
	return trust.Files, err
}

// Trusted returns the digests of what the person trusts in a repository.
func (h Home) Trusted(repository string) ([]string, error) {
	text, err := ReadText(h.Path(trustName))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	var digests []string
	err = decodeFields(h.Path(trustName), text, trustVersion, func(_ *fields, f field) {
		for _, file := range f.ForEach {
			if f.key == "files" && file.Get("repository").Str == repository {
				digests = append(digests, file.Get("digest").Str)
			}
		}
	})
	if err != nil {
		return nil, err
	}
	return digests, nil
}

// UpdateTrust changes what the person trusts, under its lock.
func (h Home) UpdateTrust(change func([]Acceptance) []Acceptance) error {
	var trust trustFile
	return h.UpdateJSON(trustName, trustVersion, &trust, func() error {
		trust.Version, trust.Files = trustVersion, append([]Acceptance{}, change(trust.Files)...)
		return nil
	})
}
