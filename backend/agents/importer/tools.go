package importer

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"sayso/backend/agents/kit/codec"
	"sayso/backend/agents/kit/settings"
	"sayso/backend/agents/supported"
	"sayso/backend/store"
)

// Brindle is the one tool to import from that is no agent.
const Brindle = "brindle"

// tool is a program whose rules can be imported.
type tool struct {
	id, name string
	codec.Codec
	personalDir func(store.Home) string
	read        func(*reader) error
}

func allTools() []tool {
	var tools []tool
	for _, d := range supported.All {
		if d.Rules.Decode != nil {
			tools = append(tools, tool{
				id: d.ID, name: d.Name, Codec: d.Rules,
				personalDir: func(home store.Home) string { return d.Folder.Personal(home, os.Getenv) },
				read:        func(r *reader) error { return d.Rules.Decode(&r.Decoder) },
			})
		}
	}
	return append(tools, tool{
		id: Brindle, name: Brindle, read: (*reader).brindle,
		personalDir: func(home store.Home) string {
			return cmp.Or(os.Getenv("BRINDLE_HOME"), filepath.Join(string(home), ".brindle"))
		},
		Codec: codec.Codec{
			PersonalFiles: []string{"permissions.json", "rules/**/*.md", "agents/*.md"},
			ProjectFiles:  []string{".brindle/{permissions,config,config.local}.json", ".brindle/rules/**/*.md", ".brindle/agents/*.md"},
			Signs:         []codec.Sign{{Key: "checks"}, {Key: "rules"}},
		},
	}, tool{
		id: Ignore, name: "ignore files", read: (*reader).ignoreFile,
		personalDir: func(home store.Home) string { return string(home) },
		Codec:       codec.Codec{ProjectFiles: ignoreFiles},
	})
}

// ToolIDs lists what Options.From may hold.
func ToolIDs() []string {
	var ids []string
	for _, t := range allTools() {
		ids = append(ids, t.id)
	}
	return ids
}

// ToolNames lists the same tools as people know them.
func ToolNames() []string {
	var names []string
	for _, t := range allTools() {
		names = append(names, t.name)
	}
	return names
}

// recognize tells the tool of the file from its extension and keys, or returns "".
func (r *reader) recognize() (string, error) {
	if isIgnoreFile(r.Path) {
		return Ignore, nil
	}
	if r.HasExtension(".md") {
		if known, err := r.isBrindleDocument(); !known {
			return "", err
		}
		return Brindle, nil
	}
	// The extension counts only where a tool has a format of that name. Any other file may be JSON.
	extension := strings.ToLower(filepath.Ext(r.Path))
	if !slices.ContainsFunc(allTools(), func(t tool) bool {
		return slices.ContainsFunc(t.Signs, func(sign codec.Sign) bool { return sign.Extension == extension })
	}) {
		extension = ""
	}
	if err := r.checkSyntax(); err != nil {
		return "", err
	}
	for _, weak := range []bool{false, true} {
		for _, t := range allTools() {
			if slices.ContainsFunc(t.Signs, func(sign codec.Sign) bool {
				return sign.Weak == weak && sign.Extension == extension && (sign.Key == "" || settings.Get(r.Path, sign.Key).Exists())
			}) {
				return t.id, nil
			}
		}
	}
	return "", nil
}

// checkSyntax fails for a file that cannot be read, or that is not what its extension says.
func (r *reader) checkSyntax() (err error) {
	switch {
	case r.HasExtension(".toml"):
		err = r.TOML(new(map[string]any))
	case r.HasExtension(".json") || r.HasExtension(".jsonc"):
		_, err = r.JSON()
	default:
		_, err = store.ReadText(r.Path)
	}
	return err
}
