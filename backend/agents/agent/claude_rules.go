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
	files := []string{config + "/settings.json", call.StartDir + "/.claude/settings.json", call.StartDir + "/.claude/settings.local.json"}
	for _, file := range append(files, managedSettings(SystemDir(Claude))...) {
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

// managedSettings lists the files in which an administrator gives Claude Code its rules.
func managedSettings(system string) []string {
	files := []string{filepath.Join(system, "managed-settings.json")}
	dropIns := filepath.Join(system, "managed-settings.d")
	entries, _ := os.ReadDir(dropIns)
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) == ".json" {
			files = append(files, filepath.Join(dropIns, entry.Name()))
		}
	}
	return files
}

func matchesClaudeRule(rule, command string) bool {
	pattern, isBash := strings.CutPrefix(strings.TrimSuffix(rule, ")"), "Bash(")
	pattern = strings.ReplaceAll(ClaudeCommandPattern(pattern), "?", `\?`)
	return isBash && (match.Match(command, pattern) || match.Match(command, strings.TrimSuffix(pattern, " *")))
}

// ClaudeCommandPattern respells what stands in Bash(…) as Claude Code reads it: a last ":*" means " *".
func ClaudeCommandPattern(pattern string) string {
	if prefix, found := strings.CutSuffix(pattern, ":*"); found {
		return prefix + " *"
	}
	return pattern
}
