//go:build linux

package main

import (
	"strings"
	"testing"

	"sayso/test/testkit"
)

// Go orders initializations by imports and names, so one more import would quietly undo the warm-up.
func TestTheWarmUpComesFirst(t *testing.T) {
	m := testkit.New(t)
	m.Env = append(m.Env, "GODEBUG=inittrace=1")
	trace := m.Run(testkit.Program(t, "sayso-hook"), "--help").Stderr
	rest := trace
	for _, name := range []string{"sayso/backend/internal/warmup", "internal/godebug", "os", "unicode"} {
		var found bool
		if _, rest, found = strings.Cut(rest, "init "+name+" @"); !found {
			t.Fatalf("%s is not initialized in its turn:\n%s", name, trace)
		}
	}
}
