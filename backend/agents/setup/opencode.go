package setup

import (
	_ "embed"
	"encoding/json"
	"net/url"
	"path/filepath"
	"strings"

	"github.com/tidwall/gjson"

	"sayso/backend/agents/agent"
)

var opencode = target{
	id: agent.OpenCode, name: "OpenCode", programs: []string{"opencode"},
	folder: ".config/opencode", variable: "XDG_CONFIG_HOME", inVariable: "opencode", traces: []string{"."},
	offer: "OpenCode prompts again for some calls that Sayso allowed, such as those outside the project. Sayso's plugin can answer those prompts. " +
		"They come back if the plugin is missing.",
	parts: opencodeParts,
}

//go:embed opencode.js
var plugin string

// pluginSettings starts the plugin's one line that setup fills in.
const pluginSettings = "const settings = "

func opencodeParts(j *job) []part {
	settings, _ := json.Marshal(map[string]any{"hook": j.argv(), "answersPrompts": j.record.PromptsEnded})
	source := strings.Replace(plugin, pluginSettings+"{}", pluginSettings+string(settings), 1)
	file := ownFile(j.path("plugins", "sayso.js"), []byte(source))
	file.command = func(content []byte) ([]string, error) {
		_, settings, _ := strings.Cut(string(content), pluginSettings)
		var argv []string
		for _, word := range gjson.Get(settings, "hook").Array() {
			argv = append(argv, word.Str)
		}
		return argv, nil
	}
	if !j.Managed {
		return []part{file}
	}
	// The administrator's folder is not searched for plugins, so its settings name the file.
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(filepath.Join(agent.SystemDir(agent.OpenCode), "plugins", "sayso.js")), "/")}
	return []part{file, j.listed(jsonFile{path: j.path("opencode.json"), comments: true}, func() map[string][]string {
		return map[string][]string{"plugin": {address.String()}}
	})}
}
