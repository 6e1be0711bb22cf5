// Code generated from the descriptors by go generate ./backend/agents/supported. DO NOT EDIT.

package footprint

// Settings are globs of the files that install or switch off an agent's hooks.
var Settings = []string{
	"~/.claude/settings*.json",
	".claude/settings*.json",
	"~/.claude.json",
	"/etc/claude-code",
	"/Library/Application Support/ClaudeCode",
	"~/.codex/{hooks.json,config.toml}",
	".codex/{hooks.json,config.toml}",
	"/etc/codex",
	"~/.gemini/{settings,trustedFolders}.json",
	"~/.gemini/policies",
	".gemini/settings.json",
	"/etc/gemini-cli",
	"/Library/Application Support/GeminiCli",
	"~/.config/opencode/{plugin,plugins,opencode.json,opencode.jsonc}",
	".opencode/{plugin,plugins}",
	"/etc/opencode",
	"/Library/Application Support/opencode",
	"~/.copilot/{hooks,settings.json,config.json}",
	".github/hooks",
	".github/copilot/settings*.json",
	"/etc/github-copilot",
	"~/.gemini/config/hooks.json",
	"~/.gemini/antigravity-cli/settings.json",
	".agents/hooks.json",
	"~/.cursor/{hooks,cli-config}.json",
	".cursor/hooks.json",
	"/etc/cursor",
	"/Library/Application Support/Cursor",
}

// Credentials are globs of the files that hold the agents' tokens.
var Credentials = []string{
	"~/.claude/.credentials.json",
	"~/.codex/auth.json",
	"~/.gemini/oauth_creds.json",
	"~/.local/share/opencode/auth.json",
	"~/.config/github-copilot",
}

// Processes are the agents' names in a list of processes.
var Processes = []string{
	"claude",
	"codex",
	"gemini",
	"opencode",
	"copilot",
	"antigravity",
	"cursor",
	"Cursor",
	"vscode",
}

// SkipFlags are globs of the arguments that start an agent without its hooks.
var SkipFlags = []string{
	"--bare",
	"--safe-mode",
	"--restricted",
	"--setting-sources*",
	"--ignore-user-config",
	"--disable=hooks",
	"--disable=codex_hooks",
	"--pure",
	"--config-dir*",
}

// SkipSettings are globs of the settings that switch hooks off from a command line.
var SkipSettings = []string{
	"*disableAllHooks*true*",
	"*allowManagedHooksOnly*",
	"features.hooks=false",
	"features.codex_hooks=false",
	"--config=features.hooks=false",
}

// SkipVariables are the variables that move an agent's hooks or keep them from loading.
var SkipVariables = []string{
	"CLAUDE_CONFIG_DIR",
	"CLAUDE_CODE_SIMPLE",
	"CODEX_HOME",
	"GEMINI_CLI_HOME",
	"XDG_CONFIG_HOME",
	"OPENCODE_CONFIG_DIR",
	"OPENCODE_PURE",
	"COPILOT_HOME",
}

// ShellReaders are the IDs of the agents that have no tool that reads but their shell.
var ShellReaders = []string{
	"codex",
}

// Commands are the programs that start an agent, separated by spaces.
const Commands = "claude claude-code codex gemini gemini-cli opencode copilot agy cursor-agent"
