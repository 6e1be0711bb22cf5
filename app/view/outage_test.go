package view

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"sayso/test/testkit"
)

func TestWhatSwitchesAHookOffShowsAndIsMended(t *testing.T) {
	replace := func(old, with string) func(string) string {
		return func(text string) string { return strings.Replace(text, old, with, 1) }
	}
	for name, c := range map[string]struct {
		agent, file string
		edit        func(string) string
		kept        string
	}{
		"a switch":          {"claude", ".claude/settings.json", replace("{", `{"disableAllHooks": true, "theme": "dark",`), "dark"},
		"a hook that went":  {"claude", ".claude/settings.json", func(string) string { return `{"theme": "dark"}` }, "dark"},
		"a switch in TOML":  {"codex", ".codex/config.toml", func(text string) string { return "features.hooks = false # mine\n" + text }, "# mine"},
		"an item of a list": {"gemini", ".gemini/settings.json", replace("{", `{"hooksConfig": {"disabled": ["other", "sayso"]},`), "other"},
	} {
		t.Run(name, func(t *testing.T) {
			m := testkit.New(t)
			useEnvironment(t, m)
			m.Sayso("setup", "--yes", "--agent", c.agent)
			file := filepath.Join(string(m.Home), c.file)
			text, _ := os.ReadFile(file)
			m.Write(file, c.edit(string(text)))

			model := NewModel(m.Home, func(Event) {})
			if _, status := model.current(); len(status.Outages) != 1 || !strings.Contains(status.Unprotected, "hook") || status.FirstStart {
				t.Fatalf("got %+v", status)
			}
			api := NewAPI(model, Window{})
			_, err := api.PlanMend(c.agent)
			testkit.Check(t, err)
			testkit.Check(t, api.ApplyPlan())
			text, _ = os.ReadFile(file)
			if _, status := model.current(); status.Unprotected != "" || !strings.Contains(string(text), c.kept) {
				t.Errorf("got %+v, and\n%s", status.Outages, text)
			}
		})
	}
}

// useEnvironment leaves this process nothing but the machine's variables, by which agents' folders are found.
func useEnvironment(t *testing.T, m *testkit.Machine) {
	for _, variable := range os.Environ() {
		if name, _, _ := strings.Cut(variable, "="); name != "" {
			t.Setenv(name, "")
		}
	}
	for _, variable := range m.Env {
		name, value, _ := strings.Cut(variable, "=")
		t.Setenv(name, value)
	}
}
