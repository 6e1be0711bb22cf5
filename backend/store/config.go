package store

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"sayso/backend/policy"
)

const (
	configName    = "config.toml"
	configVersion = 1
)

// Config is the content of config.toml.
type Config struct {
	Version               int           `toml:"version" json:"-"`
	Approvals             policy.Mode   `toml:"approvals" json:"approvals"`
	SupervisorHoldSeconds int           `toml:"supervisor_hold_seconds" json:"supervisor_hold_seconds"`
	Notifications         bool          `toml:"notifications" json:"notifications"`
	Checker               CheckerConfig `toml:"checker" json:"checker"`
	Undo                  UndoConfig    `toml:"undo" json:"undo"`
	Audit                 AuditConfig   `toml:"audit" json:"audit"`
}

// CheckerConfig chooses the model that judges in auto mode.
type CheckerConfig struct {
	Endpoint       string `toml:"endpoint" json:"endpoint"`
	Model          string `toml:"model" json:"model"`
	TimeoutSeconds int    `toml:"timeout_seconds" json:"timeout_seconds"`
}

// UndoConfig bounds the copies that undo keeps.
type UndoConfig struct {
	MaxMegabytes int `toml:"max_megabytes" json:"max_megabytes"`
}

// AuditConfig names where decisions are exported. With no endpoint, none are.
type AuditConfig struct {
	Endpoint string `toml:"endpoint" json:"endpoint"`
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
	if errors.Is(err, fs.ErrNotExist) {
		return DefaultConfig(), nil
	}
	if err != nil {
		return DefaultConfig(), err
	}
	return decodeConfig(path, text)
}

func decodeConfig(path string, text []byte) (Config, error) {
	config := DefaultConfig()
	err := toml.NewDecoder(bytes.NewReader(text)).DisallowUnknownFields().Decode(&config)
	if err := CheckVersion(config.Version, configVersion); err != nil {
		return DefaultConfig(), &FileError{Path: path, Err: err}
	}
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		line, _ := unknown.Errors[0].Position()
		return DefaultConfig(), &FileError{path, line, fmt.Errorf("unknown key %q", strings.Join(unknown.Errors[0].Key(), "."))}
	}
	if syntax, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := syntax.Position()
		return DefaultConfig(), &FileError{path, line, syntax}
	}
	if err != nil {
		return DefaultConfig(), &FileError{Path: path, Err: err}
	}
	config.Approvals = policy.Mode(strings.ToLower(strings.TrimSpace(string(config.Approvals))))
	if key, err := config.check(); err != nil {
		return DefaultConfig(), &FileError{path, lineOfKey(text, key), err}
	}
	return config, nil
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

func lineOfKey(text []byte, key string) int {
	for _, entry := range tomlEntries(text) {
		if entry.key == key {
			return LineAt(text, entry.start)
		}
	}
	return 0
}
