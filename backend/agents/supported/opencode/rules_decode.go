package opencode

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"sayso/backend/agents/kit/codec"
	"sayso/backend/policy"
)

// decode ranks the entries by their order, since the last one that matches wins there.
func decode(r *codec.Decoder) error {
	root, err := r.JSON()
	var servers []string
	for name := range root.Get("mcp").ForEach {
		servers = append(servers, name.Str)
	}
	add := func(key, pattern string, value gjson.Result) {
		var decision policy.Decision
		text := key + " " + pattern
		if decision.UnmarshalText([]byte(value.Str)) != nil || decision == policy.NoOpinion {
			r.Leave(text+": "+value.Raw, "it is neither allow, ask nor deny")
			return
		}
		r.Add(text, decision, len(r.Entries), decodeRule(key, pattern, servers, decision)...)
	}
	for name, enabled := range root.Get("tools").ForEach {
		if enabled.Type == gjson.False {
			add(name.Str, "*", gjson.Parse(`"deny"`))
		}
	}
	for key, patterns := range members(root.Get("permission")) {
		for pattern, value := range members(patterns) {
			add(key, pattern, value)
		}
	}
	for name, settings := range root.Get("agent").ForEach {
		if permission := settings.Get("permission"); permission.Exists() {
			r.Leave("agent."+name.Str+".permission: "+permission.Get("@ugly").Raw, "it holds for one of OpenCode's agents only: write a profile for it")
		}
	}
	return err
}

// members yields an object's members in their order. A lone value holds for every key.
func members(value gjson.Result) func(func(string, gjson.Result) bool) {
	return func(yield func(string, gjson.Result) bool) {
		if value.IsObject() {
			value.ForEach(func(key, member gjson.Result) bool { return yield(key.Str, member) })
		} else if value.Exists() {
			yield("*", value)
		}
	}
}

func decodeRule(key, pattern string, servers []string, decision policy.Decision) []codec.Form {
	glob := codec.WildcardPath(strings.Replace(pattern, "$HOME", "~", 1))
	// Outside the project, OpenCode asks whatever these rules say.
	if decision == policy.Allow {
		glob = codec.InWorktree(glob)
	}
	var f codec.Form
	switch {
	case key == "bash":
		f = codec.Command(policy.Glob, pattern)
	case key == "read":
		f = codec.Files(policy.KindRead, glob, decision)
	case slices.Contains([]string{"edit", "write", "patch", "multiedit"}, key):
		f = codec.Files(policy.KindWrite, glob, decision)
	case key == "external_directory" && pattern != "*" && decision > policy.Allow:
		return []codec.Form{codec.Files(policy.KindRead, glob, decision), codec.Files(policy.KindWrite, glob, decision)}
	case key == "external_directory":
		f = codec.Untranslatable("Sayso's guards and the preset decide about what lies outside the project")
	case slices.Contains([]string{"glob", "grep", "list"}, key):
		f = codec.Untranslatable(codec.SearchesAreReads)
	case pattern != "*":
		f = codec.Untranslatable("Sayso has no rule for this tool's arguments")
	case key == "*":
		return codec.EveryKind(decision)
	case key == "webfetch":
		f = codec.EveryFetch()
	case key == "websearch" || key == "codesearch":
		f = codec.WebSearch()
	case slices.Contains([]string{"task", "skill", "question", "todowrite", "todoread"}, key):
		f = codec.Match(policy.KindOther, policy.Exact, key)
	default:
		f = decodeMCP(key, servers)
	}
	return []codec.Form{f}
}

func decodeMCP(key string, servers []string) codec.Form {
	f, longest := codec.Untranslatable("it names no tool that Sayso judges, and no MCP server of this file"), 0
	for _, server := range servers {
		if tool, found := strings.CutPrefix(key, server); found && len(server) > longest && (tool == "*" || strings.HasPrefix(tool, "_")) {
			f, longest = codec.MCPTool(server, strings.TrimPrefix(tool, "_")), len(server)
		}
	}
	return f
}
