package antigravity

import (
	"path/filepath"
	"strings"

	"sayso/backend/policy"
	"sayso/backend/store"
)

// mirrored returns a rule as Antigravity writes it, or "" where it has no way to.
// An ask stays out: Antigravity would prompt for it again after the inbox.
func mirrored(rule *policy.Rule, home store.Home) string {
	if rule.Decision == policy.Ask || !rule.Expires.IsZero() || rule.HasExceptions() || rule.Repository != "" || rule.Source == policy.FromRepository {
		return ""
	}
	name, target := "", ""
	switch rule.Kind {
	case policy.KindBash:
		if rule.MatchType == policy.Prefix && !strings.ContainsAny(rule.Match, `'"`) {
			name, target = "command", rule.Match
		}
	case policy.KindRead, policy.KindWrite:
		name, target = string(rule.Kind)+"_file", mirroredPath(rule, home)
	case policy.KindMCP:
		if rest, found := strings.CutPrefix(rule.Match, "mcp__"); found {
			return mirroredTool(rule.MatchType, rest)
		}
	default:
	}
	if !isPlain(target) {
		return ""
	}
	return name + "(" + target + ")"
}

// isPlain reports whether text means the same as a pattern, since versions differ in which they read.
func isPlain(text string) bool { return text != "" && !strings.ContainsAny(text, `*?[]{}()|^$+\`) }

// mirroredPath returns the absolute path that a rule covers with all below it, or "".
func mirroredPath(rule *policy.Rule, home store.Home) string {
	path, wholeFolder := strings.CutSuffix(rule.Match, "/**")
	if rest, inHome := strings.CutPrefix(path, "~/"); inHome {
		path = filepath.ToSlash(filepath.Join(string(home), rest))
	}
	if filepath.IsAbs(path) && (rule.MatchType == policy.Prefix || rule.MatchType == policy.Glob && wholeFolder) {
		return path
	}
	return ""
}

func mirroredTool(how policy.MatchType, name string) string {
	server, tool, joined := strings.Cut(name, "__")
	switch {
	case !joined || !isPlain(server):
		return ""
	case how == policy.Glob && tool == "*", how == policy.Prefix && tool == "":
		return "mcp(" + server + "/*)"
	case how != policy.Prefix && isPlain(tool):
		return "mcp(" + server + "/" + tool + ")"
	default:
		return ""
	}
}
