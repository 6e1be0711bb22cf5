package action

// The session and the command of the harmless call with which setup tries the inbox.
const (
	TestSession = "sayso-test"
	TestCommand = "echo This is a test from Sayso"
)

// IsTestAsk reports whether a call is that one. It always asks, and leaves no trace.
func (c *Call) IsTestAsk() bool {
	return c.Session == TestSession && len(c.Requests) == 1 && c.Requests[0].Target == TestCommand
}
