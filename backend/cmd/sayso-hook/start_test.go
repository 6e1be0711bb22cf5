//go:build linux

package main

import (
	"strings"
	"testing"

	"sayso/test/testkit"
)

const warmup = "sayso/backend/internal/warmup"

// initTrace has a line for each package that does work before main.
func initTrace(t *testing.T) string {
	t.Helper()
	m := testkit.New(t)
	m.Env = append(m.Env, "GODEBUG=inittrace=1")
	return m.Run(testkit.Program(t, "sayso-hook"), "--help").Stderr
}

// Go orders initializations by imports and names, so one more import would quietly undo the warm-up.
func TestTheWarmUpComesFirst(t *testing.T) {
	trace := initTrace(t)
	rest := trace
	for _, name := range []string{warmup, "internal/godebug", "os", "unicode"} {
		var found bool
		if _, rest, found = strings.Cut(rest, "init "+name+" @"); !found {
			t.Fatalf("%s is not initialized in its turn:\n%s", name, trace)
		}
	}
}

// Tables must be static: a map, a regexp or a call in a package's variables is paid for by every call of every agent.
func TestNoOtherPackageWorksAtStartUp(t *testing.T) {
	for line := range strings.Lines(initTrace(t)) {
		if strings.HasPrefix(line, "init sayso/") && !strings.HasPrefix(line, "init "+warmup+" @") {
			t.Errorf("work at start-up: %s", line)
		}
	}
}
