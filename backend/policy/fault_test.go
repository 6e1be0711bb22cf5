package policy_test

import (
	"testing"

	"sayso/backend/action"
	"sayso/backend/analysis"
	"sayso/backend/analysis/workspace"
	"sayso/backend/policy"
)

// faultyFacts cannot tell whether a file has changes.
type faultyFacts struct{ *workspace.Workspace }

func (faultyFacts) HasChanges(*action.Action) action.Answer { panic("out of order") }

func TestAFaultInOneActionLeavesTheOthersDenies(t *testing.T) {
	s := newScene(t)
	w := workspace.New(workspace.Options{Home: s.home.Dir, StartDir: s.home.App})
	for call, want := range map[string]policy.Decision{"rm README.md": policy.Ask, "rm README.md; git push --force": policy.Deny} {
		verdict := policy.Decide(s.policy("autonomous"), analysis.Actions(s.home.Call(call), w, "dev"), faultyFacts{w})
		if verdict.Decision != want {
			t.Errorf("%s got %s", call, verdict.Decision)
		}
	}
}
