package analysis_test

import (
	"strings"
	"testing"

	"sayso/backend/action"
	"sayso/backend/analysis"
	"sayso/backend/analysis/workspace"
)

func powerShellActions(t testing.TB, text string) []*action.Action {
	dir := t.TempDir()
	w := workspace.New(workspace.Options{Home: "/home/dev", StartDir: "/home/dev/app", Relocate: func(file string) string { return dir + "/" + file }})
	return analysis.Actions(&action.Call{Dir: "/home/dev/app", Requests: []action.Request{{Op: action.OpPowerShell, Target: text}}}, w, "dev")
}

func FuzzPowerShell(f *testing.F) {
	for number := range 300 {
		f.Add(powerShellCommand(number))
		f.Add(garbledPowerShell(number))
	}
	f.Add(`cmd /c 'if exist a (rd /s/q "%TEMP%\a") else (set a=1 & call b > c)'`)
	f.Fuzz(func(t *testing.T, text string) {
		for _, a := range powerShellActions(t, text) {
			if a.Kind == action.Unknown && strings.Contains(a.Target, "a fault in Sayso") {
				t.Error(a.Target)
			}
			if a.Span.Start < 0 || a.Span.Start > a.Span.End || a.Span.End > len(text) {
				t.Errorf("%s lies at %v", a, a.Span)
			}
		}
	})
}

func TestPowerShellPastItsLimitsAsks(t *testing.T) {
	for name, text := range map[string]string{
		"nesting":   strings.Repeat("(", 100_000),
		"operators": "'a'" + strings.Repeat(" + 'a'", 100_000),
		"loops":     strings.Repeat("foreach ($i in 1..8) { ", 20) + "git status" + strings.Repeat("}", 20),
		"doubling":  "$a = 'xx'; " + strings.Repeat("$a += $a; ", 60) + "& $a",
		"tables":    "$a = @{ k = { 1 } }; " + strings.Repeat("$a = @{ l = $a; r = $a }; ", 60) + "$a.l.k = 1; Get-Item $a; & $a",
		"arrays":    "$a = 1, 2; " + strings.Repeat("$a += $a; ", 60) + "& $a",
	} {
		t.Run(name, func(t *testing.T) {
			for _, a := range powerShellActions(t, text) {
				if a.Kind == action.Unknown {
					return
				}
			}
			t.Error("nothing is unknown")
		})
	}
}
