package importer

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"sayso/backend/agents/agent"
	"sayso/backend/agents/export"
	"sayso/backend/policy"
)

func (r *reader) claude() error {
	root, err := r.json()
	if err != nil {
		return err
	}
	var exported export.Entries
	if r.repository != "" {
		if exported, err = export.ClaudeEntries(r.tree); err != nil {
			return err
		}
	}
	for _, decision := range []policy.Decision{policy.Deny, policy.Ask, policy.Allow} {
		for _, item := range root.Get("permissions." + decision.String()).Array() {
			if slices.Contains(exported[decision.String()], item.Str) {
				r.plan.Present++
			} else {
				r.add(item.String(), decision, 0, r.claudeForms(strings.TrimSpace(item.Str), decision)...)
			}
		}
	}
	r.leaveSettings(root, presetDecides, "permissions.defaultMode")
	r.leaveSettings(root, "it is no rule: allow those folders with sayso permissions allow", "permissions.additionalDirectories")
	r.leaveSettings(root, "Claude Code itself goes on enforcing it", "sandbox", "permissions.disableBypassPermissionsMode", "permissions.disableAutoMode")
	return nil
}

var claudeKinds = map[string]policy.Kind{"Read": policy.KindRead, "Edit": policy.KindWrite, "MultiEdit": policy.KindWrite, "Write": policy.KindWrite}

func (r *reader) claudeForms(text string, decision policy.Decision) []form {
	tool, content, narrowed := strings.Cut(text, "(")
	content, closed := strings.CutSuffix(content, ")")
	switch {
	case tool == "" || narrowed && !closed:
		return []form{unmatched("Claude Code does not read this as a rule either")}
	case tool == "*":
		return everyKind(decision)
	case content == "" || content == "*":
		return []form{claudeTool(tool, decision)}
	default:
		return []form{r.claudeNarrowed(tool, content, decision)}
	}
}

func claudeTool(tool string, decision policy.Decision) form {
	server, name, _ := strings.Cut(strings.TrimPrefix(tool, "mcp__"), "__")
	switch kind := claudeKinds[tool]; {
	case tool == "Bash":
		return everything(policy.KindBash)
	case tool == "Edit" || tool == "MultiEdit":
		return everything(policy.KindEdit)
	case kind != "":
		return files(kind, "**", decision)
	case tool == "WebFetch":
		return everyFetch()
	case tool == "WebSearch":
		return webSearch()
	case tool == "Glob" || tool == "Grep" || tool == "LS":
		return unmatched(searchesAreReads)
	case strings.HasPrefix(tool, "mcp__") && name == "":
		return mcpTool(server, "*")
	case strings.HasPrefix(tool, "mcp__"):
		return mcpTool(server, name)
	case !export.IsOtherTool(tool):
		return unmatched("Sayso judges what this tool does, and has no rule for its name")
	default:
		return match(policy.KindOther, policy.Exact, tool)
	}
}

func (r *reader) claudeNarrowed(tool, content string, decision policy.Decision) form {
	content = strings.NewReplacer(`\(`, "(", `\)`, ")", `\\`, `\`).Replace(content)
	domain, isDomain := strings.CutPrefix(content, "domain:")
	switch kind := claudeKinds[tool]; {
	case tool == "Bash":
		return claudeCommand(content)
	case tool == "WebFetch" && isDomain:
		return host(domain)
	case kind == "":
		return unmatched("Sayso has no rule for this tool's arguments")
	case strings.HasPrefix(content, "!"):
		return unmatched("add it as an exception with sayso permissions edit")
	case tool != "Read" && tool != "Edit" && decision == policy.Allow:
		return unmatched("it has no effect in Claude Code, which reads paths only in Read and Edit rules")
	default:
		return files(kind, r.claudePath(content, decision), decision)
	}
}

func claudeCommand(content string) form {
	content = agent.ClaudeCommandPattern(content)
	prefix, open := strings.CutSuffix(content, " *")
	switch {
	case strings.Contains(prefix, "*"):
		return command(policy.Glob, strings.ReplaceAll(content, "?", `\?`))
	case open:
		return command(policy.Prefix, prefix)
	default:
		return command(policy.Exact, content)
	}
}

// claudePath respells a gitignore pattern, in which "//" starts at the top and "/" at the settings' own root.
func (r *reader) claudePath(pattern string, decision policy.Decision) string {
	pattern = escapeBraces.Replace(strings.TrimSuffix(pattern, "/"))
	relative, tied := strings.CutPrefix(pattern, "./")
	oneName := !strings.Contains(strings.TrimSuffix(relative, "/**"), "/")
	switch {
	case strings.HasPrefix(pattern, "//"):
		return pattern[1:]
	case strings.HasPrefix(pattern, "~/"):
		return pattern
	case strings.HasPrefix(pattern, "/") && r.repository == "":
		return path.Join(escapePathGlob.Replace(filepath.ToSlash(filepath.Dir(r.path))), pattern)
	case strings.HasPrefix(pattern, "/"):
		return inWorktree(pattern[1:])
	case relative != "**" && oneName && (decision > policy.Allow || !tied && !strings.Contains(relative, "/")):
		return "./**/" + relative
	default:
		return inWorktree(relative)
	}
}
