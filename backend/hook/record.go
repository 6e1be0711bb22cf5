package hook

// record appends the outcome to the history's spool.
func (in *invocation) record(outcome) {}

// recordRan notes that a call ran after the agent's own prompt.
func (in *invocation) recordRan() {}
