package engine_test

import (
	"testing"

	"sayso/backend/action"
	"sayso/backend/engine"
	"sayso/backend/policy"
	"sayso/test/testkit/fixture"
)

func TestAToolThatIsNotUnderstoodEarnsNoAllow(t *testing.T) {
	home := fixture.New(t)
	unknown := action.Request{Op: action.OpOther, Target: "BrandNewTool"}
	for _, test := range []struct {
		name       string
		requests   []action.Request
		promptsOff bool
		want       policy.Decision
	}{
		{"alone", []action.Request{unknown}, false, policy.NoOpinion},
		{"beside an allowed read", []action.Request{{Op: action.OpRead, Target: "README.md"}, unknown}, false, policy.NoOpinion},
		{"beside a denied read", []action.Request{{Op: action.OpRead, Target: ".env"}, unknown}, false, policy.Deny},
		{"with the agent's prompts off", []action.Request{unknown}, true, policy.Ask},
		{"bookkeeping with the agent's prompts off", []action.Request{{Op: action.OpBookkeeping, Target: "ask_user"}}, true, policy.NoOpinion},
	} {
		call, env := home.Call(""), home.Env()
		call.Requests, env.KeepsRules = test.requests, test.promptsOff
		if got := engine.New(env).Judge(call).Decision; got != test.want {
			t.Errorf("%s: got %s, want %s", test.name, got, test.want)
		}
	}
}
