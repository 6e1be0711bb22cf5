package opencode

import (
	_ "embed"
	"encoding/json"
	"net/url"
	"path/filepath"
	"strings"

	"github.com/tidwall/gjson"

	"sayso/backend/agents/kit/install"
)

//go:embed opencode.js
var plugin string

// pluginSettings starts the plugin's one line that setup fills in.
const pluginSettings = "const settings = "

const offer = "OpenCode prompts again for some calls that Sayso allowed, such as those outside the project. Sayso's plugin can answer those prompts. " +
	"They come back if the plugin is missing."

func parts(j *install.Job) []install.Part {
	settings, _ := json.Marshal(map[string]any{"hook": j.Argv(), "answersPrompts": j.Record.PromptsEnded})
	source := strings.Replace(plugin, pluginSettings+"{}", pluginSettings+string(settings), 1)
	file := install.OwnFile(j.Path("plugins", "sayso.js"), []byte(source))
	file.Command = func(content []byte) ([]string, error) {
		_, settings, _ := strings.Cut(string(content), pluginSettings)
		var argv []string
		for _, word := range gjson.Get(settings, "hook").Array() {
			argv = append(argv, word.Str)
		}
		return argv, nil
	}
	if !j.Managed {
		return []install.Part{file}
	}
	// The administrator's folder is not searched for plugins, so its settings name the file.
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(filepath.Join(systemDirs.Here(), "plugins", "sayso.js")), "/")}
	return []install.Part{file, j.Listed(install.JSONFile{Path: j.Path("opencode.json"), Comments: true}, func() map[string][]string {
		return map[string][]string{"plugin": {address.String()}}
	})}
}
