package agent

import "runtime"

var systemDirs = []struct{ agent, linux, darwin, windows string }{
	{Claude, "/etc/claude-code", "/Library/Application Support/ClaudeCode", `C:\Program Files\ClaudeCode`},
	{Codex, "/etc/codex", "/etc/codex", `C:\ProgramData\OpenAI\Codex`},
	{Gemini, "/etc/gemini-cli", "/Library/Application Support/GeminiCli", `C:\ProgramData\gemini-cli`},
	{OpenCode, "/etc/opencode", "/Library/Application Support/opencode", `C:\ProgramData\opencode`},
	{Copilot, "/etc/github-copilot", "/etc/github-copilot", `C:\ProgramData\GitHub\Copilot`},
	{Cursor, "/etc/cursor", "/Library/Application Support/Cursor", `C:\ProgramData\Cursor`},
}

// SystemDir is where an agent reads the administrator's settings, or "" if it has no such place.
func SystemDir(agent string) string {
	for _, dirs := range systemDirs {
		switch {
		case dirs.agent != agent:
		case runtime.GOOS == "darwin":
			return dirs.darwin
		case runtime.GOOS == "windows":
			return dirs.windows
		default:
			return dirs.linux
		}
	}
	return ""
}
