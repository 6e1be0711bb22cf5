package analysis_test

import (
	"slices"
	"strings"
	"testing"

	"sayso/backend/action"
	"sayso/backend/analysis"
	"sayso/backend/analysis/workspace"
)

// These corners of bash are too rare for the oracle's quick run to meet.
func TestCornersOfBash(t *testing.T) {
	dir := t.TempDir()
	for text, want := range map[string]string{
		`IFS=:; set -- a b; probe $* "$*"`:                     "probe a b a:b",
		`set -- a "$x"; probe "<$@>"`:                          "probe …",
		`printf -v y %s-%s $x a; probe $y`:                     "probe …",
		`{ x=1; } > missing/out; x=${x:-0}; probe $x`:          "probe …",
		`trap 'probe $1' EXIT; f() { exit; }; f inner`:         "probe inner",
		`echo 'set -- b' > s; set -- a; . ./s; probe $1`:       "probe b",
		`cd /; probe "$(cd "$OLDPWD" && echo quiet)"`:          "probe quiet",
		`cd missing/.. || probe failed`:                        "probe failed",
		`while a; do probe *.none; shopt -s nullglob; done`:    "probe ….none",
		`for x in 1 2; do continue 9; done; break; probe last`: "probe last",
	} {
		w := workspace.New(workspace.Options{Home: "/home/dev", StartDir: dir})
		var got []string
		for _, a := range analysis.Actions(&action.Call{Dir: dir, Requests: []action.Request{{Op: action.OpShell, Target: text}}}, w, "dev") {
			if strings.HasPrefix(a.Command(), "probe") {
				got = append(got, a.Command())
			}
		}
		if !slices.Contains(got, want) {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}
