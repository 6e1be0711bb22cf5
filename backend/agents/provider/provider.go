// Package provider knows how each agent takes instructions, a model and an MCP
// server for a single launch, without a change to its settings.
package provider

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"sayso/backend/agents/agent"
)

// Provider is an agent that sayso run can start.
type Provider struct {
	Name string
	// Program is looked up in PATH.
	Program string
	aliases []string
	// BriefedByHook is set for an agent with no option for instructions, which gets them when its session starts.
	BriefedByHook bool
	// AddServer, for an agent with no option for an MCP server, says how to add Sayso's to its settings.
	AddServer string
	configure func(*Options, *Command) error
}

var providers = []Provider{
	{Name: agent.Claude, Program: "claude", aliases: []string{"claude-code"}, configure: claude},
	{Name: agent.Codex, Program: "codex", configure: codex},
	{
		Name: agent.Gemini, Program: "gemini", aliases: []string{"gemini-cli"},
		BriefedByHook: true, AddServer: "run `gemini mcp add --scope user sayso sayso mcp`", configure: modelFlag,
	},
	{Name: agent.Copilot, Program: "copilot", aliases: []string{"copilot-cli"}, configure: copilot},
	{Name: agent.OpenCode, Program: "opencode", configure: opencode},
	{
		Name: agent.Cursor, Program: "cursor-agent",
		BriefedByHook: true, AddServer: "add `sayso mcp` to ~/.cursor/mcp.json", configure: modelFlag,
	},
	{
		Name: agent.Antigravity, Program: "agy",
		BriefedByHook: true, AddServer: "add `sayso mcp` to ~/.gemini/config/mcp_config.json", configure: modelFlag,
	},
}

// Find returns the provider that goes by a name, or whose program does.
func Find(name string) (Provider, error) {
	wanted := strings.ToLower(strings.TrimSpace(name))
	var names []string
	for _, p := range providers {
		if wanted == p.Name || wanted == p.Program || slices.Contains(p.aliases, wanted) {
			return p, nil
		}
		names = append(names, p.Name)
	}
	return Provider{}, fmt.Errorf("unknown provider %q: use one of %s", name, strings.Join(names, ", "))
}

// FirstInstalled returns the first provider whose program is in PATH.
func FirstInstalled() (Provider, error) {
	for _, p := range providers {
		if _, err := exec.LookPath(p.Program); err == nil {
			return p, nil
		}
	}
	return Provider{}, errors.New("no agent that Sayso knows is in PATH: install one, or give the path of its program")
}

// Options are what a launch gives an agent. Any may be empty.
type Options struct {
	Instructions, Model string
	// Sayso is the program whose MCP server the agent gets.
	Sayso string
	// Dir is a folder that lasts as long as the launch.
	Dir string
	// Args are the caller's own.
	Args   []string
	Getenv func(string) string
}

// Command is how to start the agent.
type Command struct {
	Args []string
	// Env is added to the environment, as NAME=VALUE.
	Env []string
	// Files maps paths in the launch's folder to their content.
	Files map[string]string
}

// Command puts the options into the agent's own terms.
func (p Provider) Command(o Options) (*Command, error) {
	if slices.ContainsFunc(o.Args, namesModel) {
		o.Model = ""
	}
	c := &Command{Files: map[string]string{}}
	err := p.configure(&o, c)
	c.Args = append(c.Args, o.Args...)
	return c, err
}

func namesModel(arg string) bool {
	flag, _, _ := strings.Cut(arg, "=")
	return flag == "--model" || flag == "-m"
}

func (c *Command) option(flag, value string) {
	if value != "" {
		c.Args = append(c.Args, flag, value)
	}
}

func modelFlag(o *Options, c *Command) error {
	c.option("--model", o.Model)
	return nil
}

// quote spells text as a string of JSON, which is one of TOML too.
func quote(text string) string {
	quoted, _ := json.Marshal(text) // a string always has a spelling
	return strings.ReplaceAll(string(quoted), "\x7f", `\u007f`)
}

func claude(o *Options, c *Command) error {
	if o.Sayso != "" {
		// Without the "=", the option would take the caller's prompt for a further server.
		c.Args = append(c.Args, `--mcp-config={"mcpServers":{"sayso":{"command":`+quote(o.Sayso)+`,"args":["mcp"]}}}`)
	}
	// Of two such options only the last counts, so the caller's text joins the profile's.
	const flag = "--append-system-prompt"
	if i := slices.Index(o.Args, flag); i >= 0 && i+1 < len(o.Args) && o.Instructions != "" {
		o.Instructions += "\n\n" + o.Args[i+1]
		o.Args = slices.Concat(o.Args[:i], o.Args[i+2:])
	}
	c.option(flag, o.Instructions)
	return modelFlag(o, c)
}

func codex(o *Options, c *Command) error {
	// Under Codex's shared background server, hooks would not descend from the launch.
	if !slices.Contains(o.Args, "--no-daemon") {
		c.Args = append(c.Args, "--no-daemon")
	}
	if o.Instructions != "" {
		c.option("-c", "developer_instructions="+quote(o.Instructions))
	}
	if o.Model != "" {
		c.option("-c", "model="+quote(o.Model))
	}
	if o.Sayso != "" {
		c.option("-c", `mcp_servers.sayso={command=`+quote(o.Sayso)+`,args=["mcp"],tool_timeout_sec=3600}`)
	}
	return nil
}

func copilot(o *Options, c *Command) error {
	if o.Instructions != "" {
		const variable = "COPILOT_CUSTOM_INSTRUCTIONS_DIRS"
		c.Files[filepath.Join(o.Dir, "sayso.instructions.md")] = o.Instructions
		c.Env = append(c.Env, variable+"="+strings.TrimPrefix(o.Getenv(variable)+","+o.Dir, ","))
	}
	if o.Sayso != "" {
		c.option("--additional-mcp-config", `{"mcpServers":{"sayso":{"type":"local","command":`+quote(o.Sayso)+`,"args":["mcp"],"tools":["*"]}}}`)
	}
	return modelFlag(o, c)
}

func opencode(o *Options, c *Command) error {
	const variable = "OPENCODE_CONFIG_CONTENT"
	var config map[string]any
	if err := json.Unmarshal([]byte(cmp.Or(o.Getenv(variable), "{}")), &config); err != nil || config == nil {
		return fmt.Errorf("%s is not a JSON object: mend or unset it", variable)
	}
	if o.Instructions != "" {
		file := filepath.Join(o.Dir, "instructions.md")
		c.Files[file] = o.Instructions
		others, _ := config["instructions"].([]any)
		config["instructions"] = append(others, file)
	}
	if o.Model != "" {
		config["model"] = o.Model
	}
	if o.Sayso != "" {
		servers, _ := config["mcp"].(map[string]any)
		if servers == nil {
			servers = map[string]any{}
		}
		servers["sayso"] = map[string]any{"type": "local", "command": []string{o.Sayso, "mcp"}}
		config["mcp"] = servers
	}
	content, err := json.Marshal(config)
	c.Env = append(c.Env, variable+"="+string(content))
	return err
}
