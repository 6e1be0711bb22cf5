package workspace

import (
	"os"
	"path"
	"strconv"
	"strings"

	"sayso/backend/internal/fsys"
)

// maxAccounts bounds the file of accounts.
const maxAccounts = 1 << 20

// MayRunZsh reports whether an agent may hand its commands to zsh.
// It is the login shell of macOS, and what Claude Code prefers to a shell that it cannot use, such as fish.
func (p Platform) MayRunZsh() bool {
	return p.System.Is(MacOS) || !p.System.Is(Windows) && !isBash(p.Shell)
}

func isBash(shell string) bool {
	return shell == "" || path.Base(shell) == "bash" || path.Base(shell) == "sh"
}

// AgentShell returns the Shell of a Platform on this machine. Agents take theirs from a variable or from
// the account, so it is the first of those that is not bash: no variable can hide the account's zsh.
func AgentShell(getenv func(name string) string) string {
	for _, shell := range [...]string{getenv("CLAUDE_CODE_SHELL"), getenv("SHELL")} {
		if !isBash(shell) {
			return shell
		}
	}
	accounts, _ := fsys.ReadFile("/etc/passwd", maxAccounts) // Only Linux keeps its people there.
	return zshOfAccount(string(accounts), os.Getuid())
}

// zshOfAccount returns an account's login shell if that is zsh, and otherwise "".
func zshOfAccount(accounts string, uid int) string {
	for line := range strings.SplitSeq(accounts, "\n") {
		if !strings.HasSuffix(line, "zsh") {
			continue
		}
		if fields := strings.Split(line, ":"); len(fields) == 7 && fields[2] == strconv.Itoa(uid) {
			return fields[6]
		}
	}
	return ""
}
