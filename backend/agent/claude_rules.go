package agent

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"

	"github.com/tidwall/gjson"
	"github.com/tidwall/match"

	"sayso/backend/action"
	"sayso/backend/store"
)

// OwnRuleFor returns a deny or ask rule of the agent's own that matches a command
// as a whole, or "". Such a rule, like Bash(curl * | sh), would not match a rewrite.
func OwnRuleFor(call *action.Call, command, home string) string {
	if call.Agent != Claude {
		return ""
	}
	config := cmp.Or(os.Getenv("CLAUDE_CONFIG_DIR"), filepath.Join(home, ".claude"))
	for _, file := range [...]string{
		config + "/settings.json", call.StartDir + "/.claude/settings.json", call.StartDir + "/.claude/settings.local.json",
		"/etc/claude-code/managed-settings.json", "/Library/Application Support/ClaudeCode/managed-settings.json",
	} {
		// Claude Code passes over a file that it cannot read, too.
		text, _ := store.ReadText(file)
		permissions := gjson.GetBytes(text, "permissions")
		for _, rule := range append(permissions.Get("deny").Array(), permissions.Get("ask").Array()...) {
			if matchesClaudeRule(rule.Str, strings.TrimSpace(command)) {
				return rule.Str
			}
		}
	}
	return ""
}

func matchesClaudeRule(rule, command string) bool {
	pattern, isBash := strings.CutPrefix(strings.TrimSuffix(rule, ")"), "Bash(")
	if prefix, legacy := strings.CutSuffix(pattern, ":*"); legacy {
		pattern = prefix + " *"
	}
	pattern = strings.ReplaceAll(pattern, "?", `\?`)
	return isBash && (match.Match(command, pattern) || match.Match(command, strings.TrimSuffix(pattern, " *")))
}
