package doctor

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"sayso/backend/agents/setup"
	"sayso/test/testkit"
)

func TestAHookLineThatItsShellCannotRunIsAProblem(t *testing.T) {
	m := testkit.New(t)
	machine := setup.Machine{Home: m.Home, Hook: filepath.Join(t.TempDir(), "sayso-hook"), Getenv: func(string) string { return "" }, Root: t.TempDir()}
	testkit.Check(t, os.WriteFile(machine.Hook, []byte("#!/bin/sh\necho 'Sayso is listening.'"), 0o700))
	plan, err := machine.PlanInstall(setup.Choice{Agents: []string{"antigravity"}})
	testkit.Check(t, err)
	testkit.Check(t, plan.Apply())
	status := func() Status {
		e := Doctor{Machine: machine}.newExam(setup.Agent{ID: "antigravity"})
		e.findHook()
		return e.runHook(t.Context())[0].Status
	}
	if status() != OK {
		t.Fatal("the installed line does not run")
	}
	file := filepath.Join(string(m.Home), ".gemini", "config", "hooks.json")
	content, err := os.ReadFile(file)
	testkit.Check(t, err)
	forPowerShell := bytes.ReplaceAll(content, []byte(machine.Hook), []byte("& "+machine.Hook))
	testkit.Check(t, os.WriteFile(file, forPowerShell, 0o600))
	if status() != Problem {
		t.Error("a line for another shell passes")
	}
}
