package importer

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"sayso/backend/policy"
)

// opencode ranks the entries by their order, since the last one that matches wins there.
func (r *reader) opencode() error {
	root, err := r.json()
	var servers []string
	for name := range root.Get("mcp").ForEach {
		servers = append(servers, name.Str)
	}
	add := func(key, pattern string, value gjson.Result) {
		var decision policy.Decision
		text := key + " " + pattern
		if decision.UnmarshalText([]byte(value.Str)) != nil || decision == policy.NoOpinion {
			r.leave(text+": "+value.Raw, "it is neither allow, ask nor deny")
			return
		}
		r.add(text, decision, len(r.entries), opencodeForms(key, pattern, servers, decision)...)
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
			r.leave("agent."+name.Str+".permission: "+permission.Get("@ugly").Raw, "it holds for one of OpenCode's agents only: write a profile for it")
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

func opencodeForms(key, pattern string, servers []string, decision policy.Decision) []form {
	glob := crossingPath(strings.Replace(pattern, "$HOME", "~", 1))
	// Outside the project, OpenCode asks whatever these rules say.
	if decision == policy.Allow {
		glob = inWorktree(glob)
	}
	var f form
	switch {
	case key == "bash":
		f = command(policy.Glob, pattern)
	case key == "read":
		f = files(policy.KindRead, glob, decision)
	case slices.Contains([]string{"edit", "write", "patch", "multiedit"}, key):
		f = files(policy.KindWrite, glob, decision)
	case key == "external_directory" && pattern != "*" && decision > policy.Allow:
		return []form{files(policy.KindRead, glob, decision), files(policy.KindWrite, glob, decision)}
	case key == "external_directory":
		f = unmatched("Sayso's guards and the preset decide about what lies outside the project")
	case slices.Contains([]string{"glob", "grep", "list"}, key):
		f = unmatched(searchesAreReads)
	case pattern != "*":
		f = unmatched("Sayso has no rule for this tool's arguments")
	case key == "*":
		return everyKind(decision)
	case key == "webfetch":
		f = everyFetch()
	case key == "websearch" || key == "codesearch":
		f = webSearch()
	case slices.Contains([]string{"task", "skill", "question", "todowrite", "todoread"}, key):
		f = match(policy.KindOther, policy.Exact, key)
	default:
		f = opencodeMCP(key, servers)
	}
	return []form{f}
}

func opencodeMCP(key string, servers []string) form {
	f, longest := unmatched("it names no tool that Sayso judges, and no MCP server of this file"), 0
	for _, server := range servers {
		if tool, found := strings.CutPrefix(key, server); found && len(server) > longest && (tool == "*" || strings.HasPrefix(tool, "_")) {
			f, longest = mcpTool(server, strings.TrimPrefix(tool, "_")), len(server)
		}
	}
	return f
}
