package manage

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"sayso/backend/inbox/checker"
	"sayso/backend/policy"
	"sayso/backend/store"
	"sayso/backend/team/org"
)

// Setting is one key of config.toml.
type Setting struct {
	Key   string `json:"id"`
	About string `json:"about"`
	// Value is a string, an int or a bool.
	Value any `json:"value"`
}

const modeKey = "approvals"

func settingsOf(c store.Config) []Setting {
	return []Setting{
		{modeKey, "the mode: rules, auto, yolo or off", string(c.Approvals)},
		{"notifications", "whether asks raise desktop notifications", c.Notifications},
		{"supervisor_hold_seconds", "how long an ask waits for a supervisor before it comes to you", c.SupervisorHoldSeconds},
		{"checker.endpoint", "the OpenAI-compatible server that checks in auto mode", c.Checker.Endpoint},
		{"checker.model", "the model that checks in auto mode", c.Checker.Model},
		{"checker.timeout_seconds", "how long the checker may take before the call asks you", c.Checker.TimeoutSeconds},
		{"undo.max_megabytes", "the room for the copies that undo keeps", c.Undo.MaxMegabytes},
		{"audit.endpoint", "the OpenTelemetry collector to which decisions are exported", c.Audit.Endpoint},
	}
}

// SettingKeys lists the keys of config.toml, and CheckerKey.
func SettingKeys() []string {
	var keys []string
	for _, setting := range settingsOf(store.Config{}) {
		keys = append(keys, setting.Key)
	}
	return append(keys, CheckerKey)
}

// Settings lists every setting, with its default where the file names none.
func (m Manager) Settings() ([]Setting, error) {
	config, err := m.Home.Config()
	return settingsOf(config), err
}

// Setting returns one setting.
func (m Manager) Setting(key string) (Setting, error) {
	config, err := m.Home.Config()
	if err != nil {
		return Setting{}, err
	}
	return findSetting(config, key)
}

func findSetting(config store.Config, key string) (Setting, error) {
	settings := settingsOf(config)
	if i := slices.IndexFunc(settings, func(setting Setting) bool { return setting.Key == tidy(key) }); i >= 0 {
		return settings[i], nil
	}
	return Setting{}, fmt.Errorf("%q is no setting: use %s", key, alternativesText(SettingKeys()))
}

// SettingChange is a setting as it was written.
type SettingChange struct {
	Setting
	// Notice is a line that the person should read, or "".
	Notice string `json:"notice,omitempty"`
}

// Set writes a setting from its text, and keeps the comments in the file.
func (m Manager) Set(key, text string) (SettingChange, error) {
	setting, err := findSetting(store.Config{}, key)
	if err != nil {
		return SettingChange{}, err
	}
	if setting.Value, err = m.parseSetting(setting, strings.TrimSpace(text)); err != nil {
		return SettingChange{}, err
	}
	// SetConfig names a fault in the file.
	before, damage := m.Home.Config()
	if err := m.Home.SetConfig(setting.Key, setting.Value); err != nil {
		// A refused value was never written, so it stands on no line.
		if refused, ok := errors.AsType[*store.FileError](err); ok && damage == nil {
			err = refused.Err
		}
		return SettingChange{}, err
	}
	after, err := m.Home.Config()
	change := SettingChange{Setting: setting}
	if after.Approvals == policy.ModeAuto && (before.Approvals != policy.ModeAuto || before.Checker != after.Checker) {
		change.Notice = checker.Describe(after.Checker)
	}
	return change, errors.Join(err, m.spread())
}

// CheckerKey names the checker's key, which is kept in the keychain and is never shown.
const CheckerKey = "checker.key"

// SetCheckerKey stores the key of the checker's endpoint. An empty key removes it.
func (m Manager) SetCheckerKey(key string) error {
	config, err := m.Home.Config()
	if err != nil {
		return err
	}
	if err := checker.SetKey(m.Home, config.Checker, key); err != nil {
		return err
	}
	m.tellDaemon()
	return nil
}

// HasCheckerKey reports whether a key is stored for the checker's endpoint.
func (m Manager) HasCheckerKey() bool {
	config, err := m.Home.Config()
	return err == nil && checker.HasKey(m.Home, config.Checker)
}

func (m Manager) parseSetting(setting Setting, text string) (any, error) {
	switch setting.Value.(type) {
	case bool:
		value, err := strconv.ParseBool(text)
		if err != nil {
			return nil, fmt.Errorf("%s is true or false, not %q", setting.Key, text)
		}
		return value, nil
	case int:
		value, err := strconv.ParseUint(text, 10, 31)
		if err != nil {
			return nil, fmt.Errorf("%s is a whole number, not %q", setting.Key, text)
		}
		return int(value), nil
	}
	switch setting.Key {
	case modeKey:
		mode := policy.Mode(tidy(text))
		if !slices.Contains(policy.Modes, mode) {
			return nil, fmt.Errorf("%q is no mode: use %s", text, alternativesText(policy.Modes))
		}
		return string(mode), org.Load(m.Home).CheckMode(mode)
	case "checker.endpoint":
		return text, checker.ValidateEndpoint(text)
	case "audit.endpoint":
		return text, org.CheckEndpoint(text)
	default:
		return text, nil
	}
}
