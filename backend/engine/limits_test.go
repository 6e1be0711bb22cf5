package engine_test

import (
	"fmt"
	"strings"
	"testing"

	"sayso/backend/action"
	"sayso/backend/analysis/command"
	"sayso/backend/engine"
	"sayso/backend/policy"
	"sayso/test/testkit/fixture"
)

func nested(open, inner, end string, levels int) string {
	return strings.Repeat(open, levels) + inner + strings.Repeat(end, levels)
}

// largeCalls lie above real use and within the limits. Each ends in a force push.
func largeCalls() map[string]string {
	var distinct, assignments strings.Builder
	for i := 0; distinct.Len() < 1<<20; i++ {
		fmt.Fprintf(&distinct, "echo line %d >> notes/log.txt\n", i)
	}
	for i := range 300 {
		fmt.Fprintf(&assignments, "v%d=$(date); test -n \"$v%d\" && w=%d\n", i, i, i)
	}
	return map[string]string{
		"1 MB of commands":   distinct.String() + "git push -f",
		"1 MB in one list":   strings.Repeat("ls src && ", 1<<20/10) + "git push -f",
		"4 MB in a document": "cat > big.txt <<'END'\n" + strings.Repeat("some text\n", 400_000) + "END\ngit push -f",
		"1 MB in one word":   "echo " + strings.Repeat("x", 1<<20) + "; git push -f",
		"300 variables":      assignments.String() + "git push -f",
		"nested loops":       nested("for a in {1..99}; do ", "x=$a", "; done", 4) + "; git push -f",
		"100 subshells":      nested("( ", "git push -f", " )", 100),
		"100 substitutions":  nested(`echo "$(`, "git push -f", `)"`, 100),
		"100 conditions":     nested("if a; then ", "git push -f", "; fi", 100),
		"100 wrappers":       nested("env timeout 1 ", "git push -f", "", 50),
	}
}

func TestLargeCallsAreFollowedToTheirEnd(t *testing.T) {
	home := fixture.New(t)
	for name, command := range largeCalls() {
		if j := home.Judge(command); j.Decision != policy.Deny || strings.Contains(j.Reason(), "limit") {
			t.Errorf("%s: %s: %s", name, j.Decision, j.Reason())
		}
	}
	call := home.Call("")
	call.Requests = []action.Request{{Op: action.OpWrite, Target: "big.txt", New: strings.Repeat("x", 50<<20)}}
	if j := engine.New(home.Env()).Judge(call); j.Decision != policy.Allow {
		t.Errorf("a write of 50 MB: %s: %s", j.Decision, j.Reason())
	}
}

// doubling defines functions that each call the next twice, and calls the first.
func doubling(levels int) string {
	text := fmt.Sprintf("f%d() { x=1; }\n", levels)
	for i := range levels {
		text += fmt.Sprintf("f%d() { f%d; f%[2]d; }\n", i, i+1)
	}
	return text + "f0"
}

func excessiveCalls() map[string]string {
	return map[string]string{
		"text":            "echo " + strings.Repeat("x", command.MaxText),
		"subshells":       nested("( ", "ls", " )", 300),
		"endless nesting": strings.Repeat("$(", 1<<20),
		"wrappers":        nested("env ", "ls", "", 300),
		"braces":          "echo " + strings.Repeat("{a,b}", 40),
		"many commands":   strings.Repeat("ls src\n", 500_000),
		"a range":         "echo {1..999999999}",
		"a glob":          "ls " + strings.Repeat("*/../", 12) + "*",
		"functions":       doubling(30),
	}
}

func TestPastALimitACallAsksAndNamesIt(t *testing.T) {
	home := fixture.New(t)
	for name, command := range excessiveCalls() {
		j := home.Judge(command)
		if j.Decision != policy.Ask || !strings.Contains(j.Reason(), "the limit of") {
			t.Errorf("%s: %s: %s", name, j.Decision, j.Reason())
		} else if offer := j.Policy.Offer(j.Needs()); len(offer.Lifetimes) > 1 {
			t.Errorf("%s: an approval could be saved", name)
		}
	}
}

func BenchmarkLimits(b *testing.B) {
	home := fixture.New(b)
	for _, calls := range []map[string]string{largeCalls(), excessiveCalls()} {
		for name, command := range calls {
			b.Run(name, func(b *testing.B) {
				for b.Loop() {
					home.Judge(command)
				}
			})
		}
	}
}
