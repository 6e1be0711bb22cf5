package program_test

import (
	"slices"
	"strings"
	"testing"

	"sayso/backend/action"
	"sayso/backend/analysis/command"
	"sayso/backend/analysis/program"
	"sayso/backend/analysis/program/catalog"
	"sayso/backend/analysis/shell"
	"sayso/backend/analysis/workspace"
)

func TestAFaultInOneCommandAsksAndHidesNoOther(t *testing.T) {
	fail := func(*program.Call) { panic("out of order") }
	programs := *catalog.New()
	programs.Tables = slices.Concat(programs.Tables, [][]program.Entry{{
		{Names: "faulty", Handler: fail},
		{Names: "faulty-script", Handler: func(c *program.Call) { c.Scripts().LookThrough("its script", fail) }},
	}})
	for _, text := range []string{
		"git push -f; faulty", "faulty && git push -f", "git push -f $(faulty)", "sudo faulty | git push -f", "faulty-script; git push -f",
	} {
		dir := t.TempDir()
		session := command.NewSession(workspace.New(workspace.Options{Home: dir, StartDir: dir}), "dev")
		analyzer := program.NewAnalyzer(session, &programs)
		analyzer.AddShell("bash", shell.New(analyzer, session, shell.Bash))
		analyzer.RunText("bash", text, dir)
		pushes := slices.ContainsFunc(analyzer.Actions(), func(a *action.Action) bool { return a.Harms.Has(action.ForcePush) })
		asks := slices.ContainsFunc(analyzer.Actions(), func(a *action.Action) bool {
			return a.Kind == action.Unknown && a.Via == "" && strings.Contains(a.Target, "out of order")
		})
		if !pushes || !asks {
			t.Errorf("%s: the push is found: %v; the fault is named: %v", text, pushes, asks)
		}
	}
}
