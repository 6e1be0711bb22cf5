package doctor

import (
	"path/filepath"
	"strings"
	"testing"

	"sayso/backend/agents/setup"
	"sayso/backend/agents/supported"
	"sayso/test/testkit"
)

func TestClaudeCodesManagedDropInsCount(t *testing.T) {
	m := testkit.New(t)
	claude := supported.ByID("claude")
	machine := setup.Machine{Home: m.Home, Getenv: func(string) string { return "" }, Root: t.TempDir(), Managed: true}
	dropIns := filepath.Join(machine.Dir(claude), "managed-settings.d")
	machine.Managed = false
	m.Write(filepath.Join(dropIns, "10-hook.json"), `{"hooks":{"PreToolUse":[{"hooks":[{"command":"/opt/sayso-hook claude"}]}]}}`)
	m.Write(filepath.Join(dropIns, "20-off.json"), `{"disableAllHooks":true}`)
	m.Write(filepath.Join(dropIns, "20-off.json.bak"), `{"disableAllHooks":true}`)

	e := exam{Doctor: Doctor{Machine: machine}, descriptor: claude, managed: machine.ManagedHook(claude.ID)}
	if e.managed == nil {
		t.Error("the administrator's hook is not found")
	}
	if checks := e.checkSwitches(t.Context()); len(checks) != 1 || !strings.Contains(checks[0].Text, "20-off.json switches the hook off") {
		t.Errorf("got %+v", checks)
	}
}
