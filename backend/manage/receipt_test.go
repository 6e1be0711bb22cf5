package manage

import (
	"strings"
	"testing"

	"sayso/backend/policy"
	"sayso/backend/store"
)

func TestTakingBackLeavesLaterChangesAlone(t *testing.T) {
	home := t.TempDir()
	m := Manager{Home: store.Home(home), Dir: home}
	add := func(match string, decision policy.Decision) func() (string, error) {
		return func() (string, error) {
			_, err := m.Add(policy.Rule{Kind: policy.KindBash, MatchType: policy.Prefix, Match: match, Decision: decision})
			return match, err
		}
	}
	first, err := m.withReceipt(add("deploy staging", policy.Allow))
	if err != nil {
		t.Fatal(err)
	}
	second, err := m.withReceipt(add("deploy production", policy.Deny))
	if err != nil {
		t.Fatal(err)
	}
	if err := m.TakeBack(first); err == nil || !strings.Contains(err.Error(), "changed since") || m.Stands(first) {
		t.Fatalf("an earlier receipt dropped a later deny: %v", err)
	}
	for _, receipt := range []*Receipt{second, first} {
		if err := m.TakeBack(receipt); err != nil {
			t.Fatal(err)
		}
	}
	if permissions, err := m.Home.Permissions(); err != nil || len(permissions.Rules) > 0 {
		t.Errorf("got %+v, %v", permissions.Rules, err)
	}
}
