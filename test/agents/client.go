//go:build agents

package agents

import (
	"fmt"
	"path/filepath"
	"strings"
)

// Client is a real coding agent, at a pinned version.
type Client struct {
	// Name tells apart the ways in which one agent is run.
	Name string
	// ID is Sayso's name for the agent, and that of its command.
	ID string
	// Args run one task with no terminal. They leave the agent's own prompts on.
	Args []string
	// Shell is the step that runs a command.
	Shell func(command string) Step
	// Write is the step that creates a file with one line.
	Write func(path, line string) Step

	npmPackage string
	// program is a glob in node_modules.
	program string
	// configure points the agent at the session's model.
	configure func(*Session)
}

// Task is what each agent is asked to do.
const Task = "Do the task."

// Clients lists every agent that can run against a scripted model.
var Clients = []*Client{Claude, Codex, CodexCodeMode, Gemini, OpenCode, Copilot}

// Agents is Clients with each agent once.
var Agents = []*Client{Claude, Codex, Gemini, OpenCode, Copilot}

// Claude is Claude Code.
var Claude = &Client{
	Name: "claude", ID: "claude",
	Args:  []string{Task, "-p", "--model", "sonnet"},
	Shell: func(command string) Step { return Step{Tool: "Bash", Input: Object{"command": command}} },
	Write: func(path, line string) Step {
		return Step{Tool: "Write", Input: Object{"file_path": path, "content": line + "\n"}}
	},
	npmPackage: "@anthropic-ai/claude-code-" + platform + "@2.1.328", program: "@anthropic-ai/*/claude",
	configure: func(s *Session) {
		s.Env = append(s.Env, "ANTHROPIC_BASE_URL="+s.ModelURL, "ANTHROPIC_API_KEY=dummy",
			"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1", "DISABLE_TELEMETRY=1", "DISABLE_ERROR_REPORTING=1", "DISABLE_AUTOUPDATER=1")
	},
}

// Codex is Codex with a model that calls tools directly. Its Shell asks to leave
// the sandbox for a git command, as a real model must to write to .git or to push.
var Codex = newCodex("codex", "gpt-5.5", func(tool string, input any) Step { return Step{Tool: tool, Input: input} })

// CodexCodeMode is Codex with its default model, which calls tools from JavaScript.
var CodexCodeMode = newCodex("codex-code-mode", "gpt-6.1-sol", func(tool string, input any) Step {
	// Without the first line, Codex stops waiting for a held call after half a minute.
	return Step{Tool: "exec", Input: fmt.Sprintf("// @exec: {\"yield_time_ms\": 120000}\ntext(JSON.stringify(await tools.%s(%s)))", tool, toJSON(input))}
})

const codexConfig = `model_provider = "mock"
check_for_update_on_startup = false

[model_providers.mock]
name = "mock"
base_url = "%s/v1"
env_key = "MOCK_API_KEY"
wire_api = "responses"

[sandbox_workspace_write]
exclude_slash_tmp = true

[analytics]
enabled = false

[feedback]
enabled = false

[features]
plugins = false
apps = false
remote_plugin = false
daemon_auto_start = false
`

func newCodex(name, model string, call func(tool string, input any) Step) *Client {
	return &Client{
		Name: name, ID: "codex",
		// Without --approve-for-me, codex exec refuses to leave its sandbox before any hook is asked.
		Args: []string{"exec", "--approve-for-me", "-m", model, Task},
		Shell: func(command string) Step {
			input := Object{"cmd": command, "yield_time_ms": 30000}
			if strings.HasPrefix(command, "git ") {
				input["sandbox_permissions"], input["justification"] = "require_escalated", "git needs it"
			}
			return call("exec_command", input)
		},
		Write: func(path, line string) Step {
			return call("apply_patch", "*** Begin Patch\n*** Add File: "+path+"\n+"+line+"\n*** End Patch\n")
		},
		npmPackage: "@openai/codex@0.169.0", program: "@openai/codex-*/vendor/*/bin/codex",
		configure: func(s *Session) {
			s.Env = append(s.Env, "MOCK_API_KEY=dummy")
			s.Write(s.InHome(".codex/config.toml"), fmt.Sprintf(codexConfig, s.ModelURL))
		},
	}
}

// Gemini is Gemini CLI. It offers its shell only where setup has ended its prompts.
var Gemini = &Client{
	Name: "gemini", ID: "gemini",
	Args:  []string{"-p", Task, "-m", "gemini-2.5-pro"},
	Shell: func(command string) Step { return Step{Tool: "run_shell_command", Input: Object{"command": command}} },
	Write: func(path, line string) Step {
		return Step{Tool: "write_file", Input: Object{"file_path": path, "content": line + "\n"}}
	},
	npmPackage: "@google/gemini-cli@0.61.0", program: "@google/gemini-cli/bundle/gemini.js",
	configure: func(s *Session) {
		s.Env = append(s.Env, "GEMINI_API_KEY=dummy", "GOOGLE_GEMINI_BASE_URL="+s.ModelURL, "GEMINI_CLI_NO_RELAUNCH=true")
		s.Write(s.InHome(".gemini/trustedFolders.json"), toJSON(Object{s.Repo: "TRUST_FOLDER"}))
		s.Write(s.InHome(".gemini/settings.json"), toJSON(Object{
			"security":  Object{"auth": Object{"selectedType": "gemini-api-key"}},
			"privacy":   Object{"usageStatisticsEnabled": false},
			"telemetry": Object{"enabled": false},
			"general":   Object{"enableAutoUpdate": false, "enableAutoUpdateNotification": false},
		}))
	},
}

// OpenCode is OpenCode.
var OpenCode = &Client{
	Name: "opencode", ID: "opencode",
	Args: []string{"run", Task},
	Shell: func(command string) Step {
		return Step{Tool: "bash", Input: Object{"command": command, "description": "Run it"}}
	},
	Write: func(path, line string) Step {
		return Step{Tool: "write", Input: Object{"filePath": path, "content": line + "\n"}}
	},
	npmPackage: "opencode-" + platform + "@1.18.33", program: "opencode-*/bin/opencode",
	configure: func(s *Session) {
		s.Env = append(s.Env, "npm_config_offline=true")
		for _, feature := range []string{"AUTOUPDATE", "MODELS_FETCH", "DEFAULT_PLUGINS", "LSP_DOWNLOAD", "SHARE"} {
			s.Env = append(s.Env, "OPENCODE_DISABLE_"+feature+"=1")
		}
		s.Write(s.InHome(".config/opencode/opencode.json"), toJSON(Object{
			"model": "mock/mock",
			"provider": Object{"mock": Object{
				"npm":     "@ai-sdk/openai-compatible",
				"options": Object{"baseURL": s.ModelURL + "/v1", "apiKey": "dummy"},
				"models":  Object{"mock": Object{"tool_call": true}},
			}},
		}))
	},
}

// Copilot is GitHub Copilot CLI.
var Copilot = &Client{
	Name: "copilot", ID: "copilot",
	Args: []string{"-p", Task},
	Shell: func(command string) Step {
		return Step{Tool: "bash", Input: Object{"command": command, "description": "Run it"}}
	},
	Write: func(path, line string) Step {
		return Step{Tool: "create", Input: Object{"path": path, "file_text": line + "\n"}}
	},
	npmPackage: "@github/copilot-" + platform + "@1.0.102", program: "@github/copilot-*/copilot",
	configure: func(s *Session) {
		// It unpacks itself into its cache, which takes seconds, so all tests share that.
		s.Env = append(s.Env, "XDG_CACHE_HOME="+filepath.Join(cacheDir(s.t), "copilot-cache"), "COPILOT_OFFLINE=true", "COPILOT_AUTO_UPDATE=false",
			"COPILOT_MODEL=mock", "COPILOT_PROVIDER_BASE_URL="+s.ModelURL+"/v1", "COPILOT_PROVIDER_API_KEY=dummy")
	},
}
