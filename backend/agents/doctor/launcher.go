package doctor

import (
	"cmp"
	"runtime"

	"sayso/backend/agents/kit"
	"sayso/backend/agents/kit/install"
)

// asItsAgentStarts returns the command by which an agent starts a hook. Where that is a line for a
// shell, a fault in its quoting shows only through that shell.
func asItsAgentStarts(hook *install.Hook, shells kit.HookShells, getenv func(name string) string) []string {
	switch {
	case hook.Line == "":
		return hook.Argv
	case runtime.GOOS == "windows" && shells.UsesCmd:
		return []string{"cmd.exe", "/c", hook.Line}
	case runtime.GOOS == "windows":
		return []string{"powershell.exe", "-NoProfile", "-Command", hook.Line}
	case shells.Unix == kit.PersonsShell:
		return []string{cmp.Or(getenv("SHELL"), "/bin/sh"), "-c", hook.Line}
	default:
		return []string{cmp.Or(shells.Unix, "/bin/sh"), "-c", hook.Line}
	}
}
