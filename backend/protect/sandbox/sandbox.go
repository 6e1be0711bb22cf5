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

// Advice returns what to try first after a program failed to start a sandbox of its own, and "" for any other output.
func Advice(output string) string {
	if !strings.Contains(output, "sandbox_apply: Operation not permitted") {
		return ""
	}
	return "This command starts a macOS sandbox of its own, and those do not nest. It is confined already, so switch that one off: " +
		`give swift "--disable-sandbox", or xcodebuild "-IDEPackageSupportDisableManifestSandbox=YES ` +
		`-IDEPackageSupportDisablePluginExecutionSandbox=YES ENABLE_USER_SCRIPT_SANDBOXING=NO". `
}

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
