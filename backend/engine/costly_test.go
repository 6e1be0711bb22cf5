package engine_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"sayso/backend/policy"
	"sayso/test/testkit"
	"sayso/test/testkit/fixture"
)

// costlyScripts have the shapes of configure and of a library's config script.
func costlyScripts() map[string]string {
	var probes strings.Builder
	for i := range 1500 {
		fmt.Fprintf(&probes, "if cc -c probe.c; then have_%d=yes; else have_%[1]d=no; fi\n", i)
	}
	return map[string]string{
		"many probes": probes.String(),
		"flags without repeats": `
			for flag in -L/opt/lib $LIBS $(seq 9) a b c d e f g h i j k l m n o p; do
				for dir in $DIRS /a /b /c /d /e /f; do
					for known in $flags q r s t; do
						if [ "$known" = "$flag" ]; then found=yes; break; fi
						test -d "$dir" && last=$dir
					done
				done
				[ "$found" = no ] && flags="$flags $flag"
			done`,
		"self-calls": `
			[ "$1" = --help ] && echo "$($0 --prefix) $($0 --libs) $($0 --help) $($0 --help) $($0 --help) $($0 --help)"
			[ $# = 0 ] && $0 --help`,
		"recursion": `
			disk() { probe && volume; probe && array; probe && disk; }
			volume() { probe && disk; probe && array; probe && volume; }
			array() { probe && disk; probe && volume; probe && array; }
			disk`,
	}
}

func TestCostlyScriptsAreFollowedToTheirEnd(t *testing.T) {
	home := fixture.New(t)
	for name, script := range costlyScripts() {
		for ending, want := range map[string]policy.Decision{"echo done": policy.Allow, "rm -rf $target": policy.Deny} {
			testkit.Check(t, os.WriteFile(home.App+"/costly.sh", []byte("#!/bin/sh\ntarget=~\n"+script+"\n"+ending), 0o755))
			if j := home.Judge("./costly.sh"); j.Decision != want {
				t.Errorf("%s, then %s: %s: %s", name, ending, j.Decision, j.Reason())
			}
		}
	}
}

func TestWhatACostlyCallGivesUpStillAsks(t *testing.T) {
	home := fixture.New(t)
	for _, ending := range []string{
		"if probe; then target=dist; else target=~; fi; rm -rf $target",
		"for round in 1 2; do for target in dist ~; do rm -rf $target; done; done",
		"for i in {1..999}; do echo '# a line of padding' >> later.sh; done; echo ls >> later.sh; sh later.sh",
	} {
		if j := home.Judge(strings.Repeat("true\n", 40_000) + ending); j.Decision < policy.Ask {
			t.Errorf("%s: %s", ending, j.Decision)
		}
	}
}

func TestOnlyAVerdictThatIsOpenWaitsForALargeFolder(t *testing.T) {
	home := fixture.New(t)
	home.Run(`mkdir -p ~/large/z; cd ~/large; touch {1..10001} z/.env z/.dev.vars; echo KEY=1 >z/.env`)
	if j := home.Judge("grep -r KEY ~/large"); j.Decision != policy.Deny {
		t.Errorf("a search that shows the last file: %s: %s", j.Decision, j.Reason())
	}
	if j := home.Judge("grep -r absent ~/large"); j.Decision != policy.Allow {
		t.Errorf("a search that shows no secret: %s: %s", j.Decision, j.Reason())
	}
	j := home.Judge("rm -rf ~/large")
	lines, _ := j.Consequences()
	if j.Decision != policy.Ask || !strings.Contains(fmt.Sprint(j.RuleIDs()), "change-credential-files") {
		t.Errorf("a delete: %s by %s", j.Decision, j.RuleIDs())
	}
	if !strings.Contains(fmt.Sprint(lines), "more than 10") {
		t.Errorf("a delete: %q", lines)
	}
}
