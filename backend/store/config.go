package store

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"sayso/backend/internal/fsys"
	"sayso/backend/policy"
)

const (
	configName    = "config.toml"
	configVersion = 1
)

// Config is the content of config.toml.
type Config struct {
	Version               int           `json:"-"`
	Approvals             policy.Mode   `json:"approvals"`
	SupervisorHoldSeconds int           `json:"supervisor_hold_seconds"`
	Notifications         bool          `json:"notifications"`
	Checker               CheckerConfig `json:"checker"`
	Undo                  UndoConfig    `json:"undo"`
	Audit                 AuditConfig   `json:"audit"`
}

// CheckerConfig chooses the model that judges in auto mode.
type CheckerConfig struct {
	Endpoint       string `json:"endpoint"`
	Model          string `json:"model"`
	TimeoutSeconds int    `json:"timeout_seconds"`
}

// UndoConfig bounds the copies that undo keeps.
type UndoConfig struct {
	MaxMegabytes int `json:"max_megabytes"`
}

// AuditConfig names where decisions are exported. With no endpoint, none are.
type AuditConfig struct {
	Endpoint string `json:"endpoint"`
}

// DefaultConfig is what a missing file or key means.
func DefaultConfig() Config {
	return Config{
		Version:               configVersion,
		Approvals:             policy.ModeRules,
		SupervisorHoldSeconds: 120,
		Notifications:         true,
		Checker:               CheckerConfig{TimeoutSeconds: 20},
		Undo:                  UndoConfig{MaxMegabytes: 2048},
	}
}

// Config reads config.toml. With an error it returns the defaults.
func (h Home) Config() (Config, error) {
	path := h.Path(configName)
	text, err := ReadText(path)
	if fsys.IsMissing(err) {
		return DefaultConfig(), nil
	}
	if err != nil {
		return DefaultConfig(), err
	}
	return decodeConfig(path, text)
}

// decodeConfig does without reflection, whose set-up the hook would pay for at each call.
func decodeConfig(path string, text []byte) (Config, error) {
	entries, line, err := tomlEntries(text)
	config := DefaultConfig()
	for i, entry := range entries {
		fault := config.assign(entry)
		if !entry.IsTable() && slices.ContainsFunc(entries[:i], func(earlier tomlEntry) bool { return earlier.Key == entry.Key }) {
			fault = fmt.Errorf("%s is set twice", entry.Key)
		}
		if fault != nil && err == nil {
			line, err = LineAt(text, entry.Start), fault
		}
	}
	// A newer format explains every other fault.
	if newer := CheckVersion(config.Version, configVersion); newer != nil {
		line, err = lineOfKey(text, entries, "version"), newer
	}
	config.Approvals = policy.Mode(strings.ToLower(strings.TrimSpace(string(config.Approvals))))
	if key, fault := config.check(); fault != nil && err == nil {
		line, err = lineOfKey(text, entries, key), fault
	}
	if err != nil {
		return DefaultConfig(), &FileError{path, line, err}
	}
	return config, nil
}

func (c *Config) assign(entry tomlEntry) error {
	switch entry.Key {
	case "checker", "undo", "audit":
		return entry.expect(entry.IsTable(), "a table, as in ["+entry.Key+"]")
	case "version":
		return entry.number(&c.Version)
	case "approvals":
		return entry.text((*string)(&c.Approvals))
	case "supervisor_hold_seconds":
		return entry.number(&c.SupervisorHoldSeconds)
	case "notifications":
		return entry.flag(&c.Notifications)
	case "checker.endpoint":
		return entry.text(&c.Checker.Endpoint)
	case "checker.model":
		return entry.text(&c.Checker.Model)
	case "checker.timeout_seconds":
		return entry.number(&c.Checker.TimeoutSeconds)
	case "undo.max_megabytes":
		return entry.number(&c.Undo.MaxMegabytes)
	case "audit.endpoint":
		return entry.text(&c.Audit.Endpoint)
	default:
		return fmt.Errorf("unknown key %q", entry.Key)
	}
}

// check returns the first key whose value makes no sense, and why.
func (c *Config) check() (string, error) {
	switch {
	case !slices.Contains(policy.Modes, c.Approvals):
		return "approvals", fmt.Errorf("%q is no mode: use rules, auto, yolo or off", c.Approvals)
	case c.SupervisorHoldSeconds < 0:
		return "supervisor_hold_seconds", errors.New("supervisor_hold_seconds cannot be negative")
	case c.Checker.TimeoutSeconds < 1:
		return "checker.timeout_seconds", errors.New("checker.timeout_seconds must be at least 1")
	case c.Undo.MaxMegabytes < 0:
		return "undo.max_megabytes", errors.New("undo.max_megabytes cannot be negative")
	default:
		return "", nil
	}
}

func lineOfKey(text []byte, entries []tomlEntry, key string) int {
	for _, entry := range entries {
		if entry.Key == key {
			return LineAt(text, entry.Start)
		}
	}
	return 0
}
