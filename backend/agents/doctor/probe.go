package doctor

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os/exec"

	"github.com/tidwall/gjson"

	"sayso/backend/action"
	"sayso/backend/agents/agent"
	"sayso/backend/agents/kit"
	"sayso/backend/agents/supported/claude"
	"sayso/backend/inbox/client"
	"sayso/backend/policy"
)

var errOddReply = errors.New("it may be another version")

func callHook(ctx context.Context, argv []string, dir string, payload kit.Object) (string, error) {
	input, err := json.Marshal(payload)
	if err != nil {
		return "", err
	}
	hook := exec.CommandContext(ctx, argv[0], argv[1:]...)
	hook.Dir, hook.Stdin = dir, bytes.NewReader(input)
	output, err := hook.CombinedOutput()
	return string(output), err
}

// TestAsk puts a harmless ask into the inbox through the real hook, and waits
// for its answer. Nothing is run and nothing is kept, whatever the answer is.
func (d Doctor) TestAsk(ctx context.Context) (policy.Decision, error) {
	if _, err := client.New(d.Machine.Home).Snapshot(ctx); err != nil {
		return policy.NoOpinion, err
	}
	if mode := d.policy().Mode; mode == policy.ModeOff || mode == policy.ModeYolo {
		return policy.NoOpinion, fmt.Errorf("nothing asks in the mode %s: switch to rules first", mode)
	}
	payload := claude.Descriptor.Checkup.Probe(d.dir())
	payload["session_id"], payload["tool_input"] = action.TestSession, kit.Object{"command": action.TestCommand}
	output, err := callHook(ctx, []string{d.Machine.Hook, claude.Descriptor.ID, agent.HomeFlag, string(d.Machine.Home)}, d.dir(), payload)
	if err != nil {
		return policy.NoOpinion, errors.Join(ctx.Err(), fmt.Errorf("the hook failed: %w", err))
	}
	var decision policy.Decision
	err = decision.UnmarshalText([]byte(gjson.Get(output, "hookSpecificOutput.permissionDecision").Str))
	return decision, err
}
