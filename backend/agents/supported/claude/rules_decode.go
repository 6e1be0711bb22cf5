package claude

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"sayso/backend/agents/kit/codec"
	"sayso/backend/agents/supported/claude/adapter"
	"sayso/backend/policy"
)

func decode(r *codec.Decoder) error {
	root, err := r.JSON()
	if err != nil {
		return err
	}
	var exported entries
	if r.Repository != "" {
		if exported, err = exportedEntries(r.Tree); err != nil {
			return err
		}
	}
	for _, decision := range []policy.Decision{policy.Deny, policy.Ask, policy.Allow} {
		for _, item := range root.Get("permissions." + decision.String()).Array() {
			if slices.Contains(exported[decision.String()], item.Str) {
				r.Exported++
			} else {
				r.Add(item.String(), decision, 0, decodeRule(r, strings.TrimSpace(item.Str), decision)...)
			}
		}
	}
	r.LeaveSettings(root, codec.PresetDecides, "permissions.defaultMode")
	r.LeaveSettings(root, "it is no rule: allow those folders with sayso permissions allow", "permissions.additionalDirectories")
	r.LeaveSettings(root, "Claude Code itself goes on enforcing it", "sandbox", "permissions.disableBypassPermissionsMode", "permissions.disableAutoMode")
	return nil
}

var fileKinds = map[string]policy.Kind{"Read": policy.KindRead, "Edit": policy.KindWrite, "MultiEdit": policy.KindWrite, "Write": policy.KindWrite}

func decodeRule(r *codec.Decoder, text string, decision policy.Decision) []codec.Form {
	tool, content, narrowed := strings.Cut(text, "(")
	content, closed := strings.CutSuffix(content, ")")
	switch {
	case tool == "" || narrowed && !closed:
		return []codec.Form{codec.Untranslatable("Claude Code does not read this as a rule either")}
	case tool == "*":
		return codec.EveryKind(decision)
	case content == "" || content == "*":
		return []codec.Form{decodeTool(tool, decision)}
	default:
		return []codec.Form{decodeNarrowed(r, tool, content, decision)}
	}
}

func decodeTool(tool string, decision policy.Decision) codec.Form {
	server, name, _ := strings.Cut(strings.TrimPrefix(tool, "mcp__"), "__")
	switch kind := fileKinds[tool]; {
	case tool == "Bash":
		return codec.Everything(policy.KindBash)
	case tool == "Edit" || tool == "MultiEdit":
		return codec.Everything(policy.KindEdit)
	case kind != "":
		return codec.Files(kind, "**", decision)
	case tool == "WebFetch":
		return codec.EveryFetch()
	case tool == "WebSearch":
		return codec.WebSearch()
	case tool == "Glob" || tool == "Grep" || tool == "LS":
		return codec.Untranslatable(codec.SearchesAreReads)
	case strings.HasPrefix(tool, "mcp__") && name == "":
		return codec.MCPTool(server, "*")
	case strings.HasPrefix(tool, "mcp__"):
		return codec.MCPTool(server, name)
	case !isOtherTool(tool):
		return codec.Untranslatable("Sayso judges what this tool does, and has no rule for its name")
	default:
		return codec.Match(policy.KindOther, policy.Exact, tool)
	}
}

func decodeNarrowed(r *codec.Decoder, tool, content string, decision policy.Decision) codec.Form {
	content = strings.NewReplacer(`\(`, "(", `\)`, ")", `\\`, `\`).Replace(content)
	domain, isDomain := strings.CutPrefix(content, "domain:")
	switch kind := fileKinds[tool]; {
	case tool == "Bash":
		return decodeCommand(content)
	case tool == "WebFetch" && isDomain:
		return codec.Host(domain)
	case kind == "":
		return codec.Untranslatable("Sayso has no rule for this tool's arguments")
	case strings.HasPrefix(content, "!"):
		return codec.Untranslatable("add it as an exception with sayso permissions edit")
	case tool != "Read" && tool != "Edit" && decision == policy.Allow:
		return codec.Untranslatable("it has no effect in Claude Code, which reads paths only in Read and Edit rules")
	default:
		return codec.Files(kind, decodePath(r, content, decision), decision)
	}
}

func decodeCommand(content string) codec.Form {
	content = adapter.CommandPattern(content)
	prefix, open := strings.CutSuffix(content, " *")
	switch {
	case strings.Contains(prefix, "*"):
		return codec.Command(policy.Glob, strings.ReplaceAll(content, "?", `\?`))
	case open:
		return codec.Command(policy.Prefix, prefix)
	default:
		return codec.Command(policy.Exact, content)
	}
}

// decodePath respells a gitignore pattern, in which "//" starts at the top and "/" at the settings' own root.
func decodePath(r *codec.Decoder, pattern string, decision policy.Decision) string {
	pattern = codec.EscapeBraces.Replace(strings.TrimSuffix(pattern, "/"))
	relative, tied := strings.CutPrefix(pattern, "./")
	oneName := !strings.Contains(strings.TrimSuffix(relative, "/**"), "/")
	switch {
	case strings.HasPrefix(pattern, "//"):
		return pattern[1:]
	case strings.HasPrefix(pattern, "~/"):
		return pattern
	case strings.HasPrefix(pattern, "/") && r.Repository == "":
		return path.Join(codec.EscapePathGlob.Replace(filepath.ToSlash(filepath.Dir(r.Path))), pattern)
	case strings.HasPrefix(pattern, "/"):
		return codec.InWorktree(pattern[1:])
	case relative != "**" && oneName && (decision > policy.Allow || !tied && !strings.Contains(relative, "/")):
		return "./**/" + relative
	default:
		return codec.InWorktree(relative)
	}
}
