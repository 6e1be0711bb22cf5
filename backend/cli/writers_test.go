package cli_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"
	"time"

	"sayso/backend/policy"
	"sayso/test/testkit"
)

func TestThirtyTwoWritersKeepEveryChange(t *testing.T) {
	const writers = 32
	m := testkit.New(t)
	guards := policy.FindPreset(policy.DefaultPreset).Rules()[:writers]
	var running sync.WaitGroup
	for i := range writers {
		running.Go(func() {
			for _, args := range [][]string{
				{"permissions", "deny", "bash", fmt.Sprint("tool", i), "--prefix"},
				{"permissions", "edit", guards[i].ID, "--reason", fmt.Sprint("writer ", i)},
				{"config", "set", []string{"supervisor_hold_seconds", "undo.max_megabytes", "checker.timeout_seconds"}[i%3], "7"},
			} {
				if output, err := m.Command("sayso", args...).CombinedOutput(); err != nil {
					t.Errorf("sayso %v: %v: %s", args, err, output)
				}
			}
		})
	}
	running.Wait()
	permissions, err := m.Home.Permissions()
	testkit.Check(t, err)
	if len(permissions.Rules) != writers || len(permissions.Changed) != writers {
		t.Errorf("%d added and %d edited rules stayed, want %d of each", len(permissions.Rules), len(permissions.Changed), writers)
	}
	config, err := m.Home.Config()
	testkit.Check(t, err)
	if config.SupervisorHoldSeconds != 7 || config.Undo.MaxMegabytes != 7 || config.Checker.TimeoutSeconds != 7 {
		t.Errorf("a setting was lost: %+v", config)
	}
}

func TestAKilledWriterLosesNoRule(t *testing.T) {
	m := testkit.New(t)
	// A long file makes it likelier that a kill falls into the write.
	var rules []policy.Rule
	for i := range 2000 {
		rules = append(rules, policy.Rule{Kind: policy.KindBash, Match: fmt.Sprint("old", i), Decision: policy.Deny})
	}
	m.SetRules(policy.DefaultPreset, rules...)
	start := time.Now()
	m.Sayso("permissions", "deny", "bash", "first")
	lasts, random, count := time.Since(start), rand.New(rand.NewPCG(1, 2)), len(rules)+1
	for i := range 40 {
		match := fmt.Sprint("new", i)
		writer := m.Command("sayso", "permissions", "deny", "bash", match)
		testkit.Check(t, writer.Start())
		killer := time.AfterFunc(time.Duration(random.Int64N(int64(lasts))), func() { writer.Process.Kill() })
		finished := writer.Wait() == nil
		killer.Stop()
		permissions, err := m.Home.Permissions()
		testkit.Check(t, err)
		if slices.ContainsFunc(permissions.Rules, func(rule policy.Rule) bool { return rule.Match == match }) {
			count++
		} else if finished {
			t.Fatalf("the rule for %s was reported as added, and is missing", match)
		}
		if len(permissions.Rules) != count {
			t.Fatalf("the file has %d rules, want %d", len(permissions.Rules), count)
		}
	}
	m.Sayso("permissions", "deny", "bash", "last")
}
