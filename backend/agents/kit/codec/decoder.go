package codec

import (
	"path/filepath"
	"strings"

	"github.com/tidwall/gjson"

	"sayso/backend/agents/kit/settings"
	"sayso/backend/policy"
	"sayso/backend/team"
	"sayso/backend/text/mask"
)

// File is a file of rules that is being read.
type File struct {
	Path string
	// Repository is set for a project's file.
	Repository string
}

// Decoder collects one tool's rules, file by file.
type Decoder struct {
	File
	// Tree is nil outside a project.
	Tree    *team.Worktree
	Entries []Entry
	// Leave is told of each setting in the file that is no rule, and of why it is not carried over.
	Leave func(text, why string)
	// Exported counts the entries that were skipped because export wrote them.
	Exported int
}

// Entry is one of the tool's rules.
type Entry struct {
	Form
	// From is its file, and Text the tool's own spelling with tokens masked.
	From, Text string
	// Rank orders the rules of a tool in which the highest one wins.
	Rank int
}

// PresetDecides is why a setting about what no rule covers is not carried over.
const PresetDecides = "the preset decides what no rule covers: choose one with sayso permissions preset"

// Add takes one of the tool's rules, with the forms that it has in Sayso's terms.
func (r *Decoder) Add(text string, decision policy.Decision, rank int, forms ...Form) {
	for _, f := range forms {
		f.Decision = decision
		if f.Repository == "" {
			f.Repository = r.Repository
		}
		r.Entries = append(r.Entries, Entry{f.Validated(), r.Path, mask.Text(decision.String() + " " + text), rank})
	}
}

// LeaveSettings lists the keys that bear on permissions but are no rules.
func (r *Decoder) LeaveSettings(root gjson.Result, why string, keys ...string) {
	for _, key := range keys {
		if value := root.Get(key + "|@ugly"); root.Get(key).Exists() {
			r.Leave(key+": "+value.Raw, why)
		}
	}
}

// ServerTools denies the tools of an MCP server that are switched off, or not among the only ones switched on.
func (r *Decoder) ServerTools(server string, only, off []string, rank int) {
	for _, tool := range off {
		r.Add(server+"."+tool, policy.Deny, rank, MCPTool(server, tool))
	}
	if only != nil {
		rest := MCPTool(server, "*")
		for _, tool := range only {
			rest = rest.Except(MCPTool(server, tool))
		}
		r.Add(server+" but for "+strings.Join(only, ", "), policy.Deny, rank, rest)
	}
}

func (r *Decoder) HasExtension(extension string) bool {
	return strings.EqualFold(filepath.Ext(r.Path), extension)
}

// JSON reads the file, which may have comments.
func (r *Decoder) JSON() (gjson.Result, error) { return settings.LoadJSON(r.Path) }

// TOML decodes the file into value.
func (r *Decoder) TOML(value any) error {
	_, err := settings.LoadTOML(r.Path, value)
	return err
}
