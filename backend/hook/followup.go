package hook

import (
	"crypto/sha256"
	"encoding/hex"
	"os"
	"path/filepath"
	"strings"

	"sayso/backend/action"
	"sayso/backend/agents/agent"
	"sayso/backend/policy"
)

// byAllowOnce marks a call that the rules refuse, and that the person let through once.
const byAllowOnce policy.Decider = "allow-once"

// followUp answers a call that the agent brings a second time. The first time
// left a pass if the call was allowed, so that nobody is asked twice.
func (in *invocation) followUp() agent.Answer {
	// The agent's own prompt comes next.
	in.traits.HasPrompt = true
	call, by := &in.event.Call, in.readPasses()
	if in.isPartial() || by == byAllowOnce {
		if by == "" {
			return agent.Answer{}
		}
		return agent.Answer{Decision: policy.Allow}
	}
	j := in.judge()
	// Only the person's own answer reaches outside the agent's sandbox.
	if j.Decision == policy.Ask && (by == policy.ByPerson || by != "" && !call.LeavesSandbox) {
		return agent.Answer{Decision: policy.Allow}
	}
	result := in.settle(j)
	if j.Decision >= policy.Ask || call.LeavesSandbox {
		in.record(result)
	}
	return result.Answer
}

// isPartial reports whether the call's follow-up says too little to be judged.
func (in *invocation) isPartial() bool {
	return in.traits.FollowUps == agent.PartialFollowUps && changesFile(in.event.Call.Requests[0])
}

func changesFile(request action.Request) bool {
	return request.Op == action.OpWrite || request.Op == action.OpEdit || request.Op == action.OpDelete
}

// leavePasses notes who allowed the call, in place of what an earlier call left.
// A pass that cannot be written only costs a second ask.
func (in *invocation) leavePasses(result outcome) {
	if in.traits.FollowUps == agent.NoFollowUps {
		return
	}
	judgedAlikeNextTime := (result.by == policy.ByRules || result.by == policy.BySaved) && !in.isPartial()
	if in.allowedOnce != nil {
		result.by = byAllowOnce
	}
	// Most calls end here. Where a prompt uses up its pass, one that is left belongs to a call that brings up no prompt.
	if in.traits.FollowUps == agent.PromptFollowUps && result.Decision == policy.Allow && judgedAlikeNextTime {
		return
	}
	for _, request := range in.event.Call.Requests {
		if result.Decision != policy.Allow || judgedAlikeNextTime {
			_ = os.Remove(in.passFile(request))
		} else if os.MkdirAll(in.passFolder(), 0o700) == nil {
			_ = os.WriteFile(in.passFile(request), []byte(result.by), 0o600)
		}
	}
}

// readPasses returns who allowed every request of the call, or "".
func (in *invocation) readPasses() policy.Decider {
	var by policy.Decider
	for _, request := range in.event.Call.Requests {
		pass, err := os.ReadFile(in.passFile(request))
		if err != nil || by != "" && by != policy.Decider(pass) {
			return ""
		}
		by = policy.Decider(pass)
	}
	return by
}

// takePasses is readPasses for passes that serve once.
func (in *invocation) takePasses() policy.Decider {
	by := in.readPasses()
	for _, request := range in.event.Call.Requests {
		if by != "" && os.Remove(in.passFile(request)) != nil {
			return ""
		}
	}
	return by
}

func (in *invocation) dropPasses() {
	if in.traits.FollowUps != agent.NoFollowUps {
		_ = os.RemoveAll(in.passFolder())
	}
}

func (in *invocation) passFolder() string {
	return in.env.Home.Path("passes", digest(in.event.Call.Agent, in.event.Call.Session))
}

// passFile names a request alike in both of its spellings, since a follow-up has no call ID.
func (in *invocation) passFile(request action.Request) string {
	var name string
	dir := in.event.Call.Dir
	switch {
	case changesFile(request) && filepath.IsAbs(request.Target):
		name = digest(filepath.Clean(request.Target))
	case changesFile(request):
		name = digest(filepath.Join(dir, request.Target))
	case request.Op == action.OpMCP:
		name = digest(string(request.Op), strings.ReplaceAll(request.Target, "__", "-"))
	default:
		name = digest(in.event.Call.Tool, dir, request.Target)
	}
	return filepath.Join(in.passFolder(), name)
}

func digest(parts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return hex.EncodeToString(sum[:16])
}
