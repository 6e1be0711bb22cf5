package codec

import (
	"path/filepath"
	"regexp"
	"strings"

	"sayso/backend/policy"
)

// The spellings that several tools share.

var assignment = regexp.MustCompile(`^\w+=(?:"[^"]*"|'[^']*'|\S)*\s*`)

// Command is a match on a command's words. A glob is on the words joined by spaces.
func Command(how policy.MatchType, text string) Form {
	text = strings.TrimSpace(text)
	program, _, _ := strings.Cut(text, " ")
	f := Match(policy.KindBash, how, text)
	switch {
	case assignment.MatchString(text):
		return Command(how, assignment.ReplaceAllString(text, "")).Lose("a rule cannot name a variable that is set before the command")
	case how == policy.Glob && strings.ContainsAny(text, "|;&<>`\n") || how == policy.Glob && strings.Contains(text, "$("):
		return Untranslatable("Sayso judges each command and each redirect by itself, so a pattern across them would never match")
	case how != policy.Glob:
		return f
	case strings.ContainsAny(text, `"'`):
		return Match(policy.KindBash, policy.Glob, program+" *").Lose("Sayso compares words without their quotes, so this pattern would never match")
	}
	if spelled, open := f.Command(); open {
		return Match(policy.KindBash, policy.Prefix, spelled)
	} else if spelled != "" {
		return Match(policy.KindBash, policy.Exact, spelled)
	}
	return f
}

// LiteralGlob keeps the wildcards of a glob on commands or names from meaning anything in text.
func LiteralGlob(text string) string {
	return strings.NewReplacer(`\`, `\\`, "*", `\*`, "?", `\?`).Replace(text)
}

// Everything matches every action of a kind.
func Everything(kind policy.Kind) Form {
	if IsFileKind(kind) {
		return Match(kind, policy.Glob, "**")
	}
	return Match(kind, policy.Glob, "*")
}

// EveryKind is the form of an entry about all tools. It leaves out the kind other, whose rules would reach an agent's bookkeeping.
func EveryKind(decision policy.Decision) []Form {
	if decision == policy.Allow {
		return []Form{Untranslatable(PresetDecides)}
	}
	return []Form{
		Everything(policy.KindBash), Everything(policy.KindRead), Everything(policy.KindWrite), Everything(policy.KindFetch), Everything(policy.KindMCP),
	}
}

// EveryFetch is the form of an entry about all of an agent's fetch tool.
func EveryFetch() Form { return Everything(policy.KindFetch).WithNote("it covers web searches too") }

// WebSearch is the form of an entry about web searches, which is lost.
func WebSearch() Form {
	f := Everything(policy.KindFetch).Lose("Sayso has no rule for web searches alone")
	f.Searches = true
	return f
}

// Host matches the fetches from a host, whose name may hold stars.
func Host(name string) Form {
	if name = strings.Replace(name, "**", "*", 1); strings.Contains(name, "*") {
		return Match(policy.KindFetch, policy.Glob, name)
	}
	return Match(policy.KindFetch, policy.Prefix, name)
}

// MCPTool names a server's tool. Either name may hold stars.
func MCPTool(server, tool string) Form {
	name := "mcp__" + server + "__" + tool
	switch {
	case server == "*" && tool == "*":
		return Match(policy.KindMCP, policy.Glob, "mcp__*")
	case strings.Contains(name, "*"):
		return Match(policy.KindMCP, policy.Glob, name)
	default:
		return Match(policy.KindMCP, policy.Exact, name)
	}
}

// SearchesAreReads is why an entry about a tool that lists or searches is lost.
const SearchesAreReads = "Sayso has no rule for listing and searching alone: read rules cover them"

func IsFileKind(kind policy.Kind) bool {
	return kind == policy.KindRead || kind == policy.KindWrite || kind == policy.KindEdit
}

// Files is a match on paths.
func Files(kind policy.Kind, glob string, decision policy.Decision) Form {
	f := Match(kind, policy.Glob, glob)
	if kind == policy.KindWrite && decision == policy.Allow {
		return f.WithNote("it also lets commands change and delete there")
	}
	return f
}

// These keep the special characters of a glob on paths from meaning anything in text.
var (
	EscapeBraces   = strings.NewReplacer("{", `\{`, "}", `\}`)
	EscapePathGlob = strings.NewReplacer(`\`, `\\`, "*", `\*`, "?", `\?`, "[", `\[`, "{", `\{`, "}", `\}`)
)

// PathGlob spells the match of a rule about files as a glob.
func PathGlob(rule policy.Rule) string {
	if rule.MatchType == policy.Glob {
		return rule.Match
	}
	return InWorktree(EscapePathGlob.Replace(rule.Match))
}

// InWorktree ties a relative glob to the worktree, where it would otherwise match anywhere.
func InWorktree(glob string) string {
	if glob != "~" && !strings.Contains(strings.TrimSuffix(glob, "/"), "/") || strings.HasPrefix(glob, "**/") {
		return "./" + glob
	}
	return glob
}

var stars = regexp.MustCompile(`\*+`)

// WildcardGlob respells a pattern whose star also stands for slashes. A glob covers all that lies in what it names.
func WildcardGlob(pattern string) string {
	pattern = stars.ReplaceAllString(EscapeBraces.Replace(strings.ReplaceAll(filepath.ToSlash(pattern), "**/", "\x00")), "*")
	var glob strings.Builder
	for i, r := range pattern {
		starts, last := i == 0 || pattern[i-1] == '/', i == len(pattern)-1
		switch {
		case r == 0:
			glob.WriteString("**/")
		case r != '*':
			glob.WriteRune(r)
		case i > 0 && pattern[i-1] == 0, last && !starts:
			glob.WriteString("*")
		case last, i == 0 && pattern[1] == '/':
			glob.WriteString("**")
		case starts && pattern[i+1] == '/':
			glob.WriteString("*/**")
		case starts:
			glob.WriteString("**/*")
		default:
			glob.WriteString("{*,*/**/*}")
		}
	}
	return glob.String()
}

// WildcardPath is WildcardGlob for a pattern that starts at the worktree, unless it starts with a star.
func WildcardPath(pattern string) string {
	if glob := WildcardGlob(pattern); strings.HasPrefix(glob, "**") {
		return glob
	}
	return InWorktree(WildcardGlob(pattern))
}
