package opencode

import (
	"cmp"
	"encoding/json"
	"fmt"
	"path/filepath"

	"sayso/backend/agents/kit"
)

func configureLaunch(o *kit.LaunchOptions, c *kit.Command) error {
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
