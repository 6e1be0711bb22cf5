package adapter

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"

	"github.com/tidwall/gjson"
	"github.com/tidwall/match"

	"sayso/backend/action"
	"sayso/backend/agents/agent"
	"sayso/backend/store"
)

// ManagedFiles are the globs, in SystemDirs, of the files in which an administrator gives Claude Code its settings.
var ManagedFiles = []string{"managed-settings.json", "managed-settings.d/*.json"}

// OwnRuleFor returns a deny or ask rule of the agent's own that matches a command
// as a whole, or "". Such a rule, like Bash(curl * | sh), would not match a rewrite.
func (Adapter) OwnRuleFor(call *action.Call, command, home string) string {
	config := cmp.Or(os.Getenv("CLAUDE_CONFIG_DIR"), filepath.Join(home, ".claude"))
	files := []string{config + "/settings.json", call.StartDir + "/.claude/settings.json", call.StartDir + "/.claude/settings.local.json"}
	for _, file := range append(files, agent.FilesIn(SystemDirs.Here(), ManagedFiles)...) {
		// Claude Code passes over a file that it cannot read, too.
		text, _ := store.ReadText(file)
		permissions := gjson.GetBytes(text, "permissions")
		for _, rule := range append(permissions.Get("deny").Array(), permissions.Get("ask").Array()...) {
			if matchesRule(rule.Str, strings.TrimSpace(command)) {
				return rule.Str
			}
		}
	}
	return ""
}

func matchesRule(rule, command string) bool {
	pattern, isBash := strings.CutPrefix(strings.TrimSuffix(rule, ")"), "Bash(")
	pattern = strings.ReplaceAll(CommandPattern(pattern), "?", `\?`)
	return isBash && (match.Match(command, pattern) || match.Match(command, strings.TrimSuffix(pattern, " *")))
}

// CommandPattern respells what stands in Bash(…) as Claude Code reads it: a last ":*" means " *".
func CommandPattern(pattern string) string {
	if prefix, found := strings.CutSuffix(pattern, ":*"); found {
		return prefix + " *"
	}
	return pattern
}
