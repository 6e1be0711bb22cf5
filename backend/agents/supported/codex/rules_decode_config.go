package codex

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"sayso/backend/agents/kit/codec"
	"sayso/backend/policy"
)

type serverConfig struct {
	Enabled  []string `toml:"enabled_tools"`
	Disabled []string `toml:"disabled_tools"`
	Default  string   `toml:"default_tools_approval_mode"`
	Tools    map[string]struct {
		Mode string `toml:"approval_mode"`
	}
}

var approvalModes = map[string]policy.Decision{"approve": policy.Allow, "prompt": policy.Ask}

func decodeConfig(r *codec.Decoder) error {
	var config struct {
		Approval    any                     `toml:"approval_policy"`
		Sandbox     any                     `toml:"sandbox_mode"`
		Profile     string                  `toml:"default_permissions"`
		Servers     map[string]serverConfig `toml:"mcp_servers"`
		Permissions map[string]struct{ Filesystem map[string]any }
	}
	if err := r.TOML(&config); err != nil {
		return err
	}
	if config.Approval != nil {
		r.Leave(fmt.Sprint("approval_policy = ", config.Approval), codec.PresetDecides)
	}
	if config.Sandbox != nil {
		r.Leave(fmt.Sprint("sandbox_mode = ", config.Sandbox), sandboxEnforces)
	}
	if config.Profile != exportedProfile {
		decodeFiles(r, "", config.Permissions[config.Profile].Filesystem)
	}
	for _, name := range slices.Sorted(maps.Keys(config.Servers)) {
		decodeServer(r, name, config.Servers[name])
	}
	return nil
}

const sandboxEnforces = "Codex's own sandbox goes on enforcing it"

func decodeFiles(r *codec.Decoder, folder string, access map[string]any) {
	for _, name := range slices.Sorted(maps.Keys(access)) {
		glob := path.Join(folder, name)
		inner, nested := access[name].(map[string]any)
		switch text := fmt.Sprintf("%s = %v", glob, access[name]); {
		case nested && (name == ":workspace_roots" || name == ":project_roots"):
			decodeFiles(r, "", inner)
		case nested:
			decodeFiles(r, glob, inner)
		case access[name] != "deny" && access[name] != "none" || strings.HasPrefix(glob, ":"):
			r.Leave(text, sandboxEnforces)
		default:
			r.Add(glob, policy.Deny, 0, codec.Files(policy.KindRead, codec.InWorktree(glob), policy.Deny), codec.Files(policy.KindWrite, codec.InWorktree(glob), policy.Deny))
		}
	}
}

func decodeServer(r *codec.Decoder, name string, server serverConfig) {
	r.ServerTools(name, server.Enabled, server.Disabled, 0)
	rest := codec.MCPTool(name, "*")
	for _, tool := range slices.Sorted(maps.Keys(server.Tools)) {
		if mode := server.Tools[tool].Mode; mode != "" {
			rest = rest.Except(codec.MCPTool(name, tool))
			decodeMode(r, name+"."+tool, mode, codec.MCPTool(name, tool))
		}
	}
	if server.Default != "" {
		decodeMode(r, name+".*", server.Default, rest)
	}
}

func decodeMode(r *codec.Decoder, name, mode string, f codec.Form) {
	if decision := approvalModes[mode]; decision != policy.NoOpinion {
		r.Add(name, decision, 0, f)
	} else {
		r.Leave(name+" = "+mode, codec.PresetDecides)
	}
}
