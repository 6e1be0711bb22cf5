package agent

// GuestError says that the payload comes from another agent than the one for which the hook was installed.
type GuestError struct {
	// Host is the ID of the agent that ran the hook.
	Host string
	// HasOwnHook is set where the host brings the same call to a hook of its own.
	HasOwnHook bool
	// Silence is what the host takes for no answer.
	Silence Reply
}

func (g *GuestError) Error() string { return "the payload comes from " + g.Host }
