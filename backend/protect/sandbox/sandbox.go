// Package sandbox confines the shell commands that no person approved. The hook
// rewrites such a command so that it starts through the launcher, which is a mode
// of sayso-hook: it restricts itself, and then becomes the command's shell.
package sandbox

import (
	"strings"

	"sayso/backend/agents/agent"
)

// State says whether this machine can confine commands.
type State struct {
	Available bool `json:"available"`
	// Name is the system's mechanism, or "" where it has none.
	Name string `json:"name"`
	// Detail is a sentence for the person.
	Detail string `json:"detail"`
}

const (
	confined   = "Commands that no person approved can write only in the project, temp and build caches."
	unconfined = "In auto mode, commands run with all of your rights."
)

// Covers reports whether an agent's commands go through Sayso's sandbox.
func Covers(traits agent.Traits) bool { return traits.Rewrites && !traits.OwnSandbox }

// Blocked reports whether a command's output has the words in which programs report a refused access.
func Blocked(output string) bool {
	for _, sign := range [...]string{
		"Permission denied", "permission denied", "Operation not permitted", "operation not permitted",
		"EACCES", "EPERM", "AccessDeniedException", "no new privileges", "Host key verification failed",
	} {
		if strings.Contains(output, sign) {
			return true
		}
	}
	return false
}
