package hook

import "sayso/backend/policy"

// protect keeps what a call could destroy, and confines it in auto mode.
func (in *invocation) protect(result outcome) outcome {
	// An ask that no prompt takes over ends as a refusal.
	if result.judgement.Policy.Mode == policy.ModeOff || result.Decision == policy.Ask && !in.traits.HasPrompt {
		return result
	}
	if result = in.keepFiles(result); result.Decision == policy.Allow {
		result = in.confine(result)
	}
	return result
}
