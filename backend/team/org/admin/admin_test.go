package admin_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"sayso/backend/team/org"
	"sayso/backend/team/org/admin"
	"sayso/test/testkit"
)

func TestEditPreviewSignPublish(t *testing.T) {
	m := testkit.New(t)
	draft, err := admin.Init(m.Home, filepath.Join(m.Repo, "policy.json"), "Acme")
	testkit.Check(t, err)
	testkit.Check(t, draft.Sign())
	testkit.Check(t, draft.Publish(t.Context(), filepath.Join(t.TempDir(), "served.json"), ""))

	draft, err = admin.Open(m.Home, "")
	testkit.Check(t, err)
	if !draft.Signed || !draft.Published {
		t.Fatalf("got %+v", draft)
	}
	if err := draft.SetGrants(&org.Grants{Deny: []string{"terraform"}}); err == nil {
		t.Error("a deny with no kind was taken")
	}
	testkit.Check(t, draft.SetGrants(&org.Grants{Deny: []string{"bash prefix terraform apply"}}))
	var changes []admin.Change
	for _, term := range draft.Preview() {
		changes = append(changes, term.Change)
	}
	if want := []admin.Change{admin.Added, admin.Removed, admin.Removed, admin.Removed, admin.Added}; !slices.Equal(changes, want) {
		t.Errorf("got %+v", draft.Preview())
	}
	if err := draft.Publish(t.Context(), "", ""); err == nil {
		t.Error("changes that are not signed were published")
	}
	testkit.Check(t, draft.Sign())
	testkit.Check(t, draft.Publish(t.Context(), "", ""))
	if served, _ := os.ReadFile(draft.Destination); !draft.Published || !strings.Contains(string(served), "terraform apply") {
		t.Errorf("got %+v, and %s", draft, served)
	}
}

func TestPolicyPastTheLimitLeavesTheFileAsItWas(t *testing.T) {
	m := testkit.New(t)
	draft, err := admin.Init(m.Home, filepath.Join(m.Repo, "policy.json"), "Acme")
	testkit.Check(t, err)
	draft.Policy.Packs = map[string]string{"long": strings.Repeat("word ", org.MaxSize/5)}
	if err := draft.Sign(); err == nil || !strings.Contains(err.Error(), "limit") {
		t.Errorf("got %v", err)
	}
	_, err = admin.Open(m.Home, "")
	testkit.Check(t, err)
}

func TestDeskFormat(t *testing.T) {
	m := testkit.New(t)
	file := m.Write("policy.json", `{"key": "ed25519:a"}`)
	m.Write(m.Home.Path("administrator.json"), `{"version": 1, "file": "policy.json", "publications": {"ed25519:a":
		{"destination": "https://example.com/policy.json", "signature": "ed25519:b", "terms": [{"topic": "Modes", "text": "rules"}]}}}`)
	draft, err := admin.Open(m.Home, file)
	testkit.Check(t, err)
	if draft.Destination != "https://example.com/policy.json" || draft.Preview()[1].Change != admin.Removed {
		t.Errorf("got %+v", draft)
	}
	m.Write(m.Home.Path("administrator.json"), `{"version": 2}`)
	if _, err := admin.Open(m.Home, file); err == nil || !strings.Contains(err.Error(), "upgrade Sayso") {
		t.Errorf("got %v", err)
	}
}
