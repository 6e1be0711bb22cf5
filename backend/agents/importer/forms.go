package importer

import (
	"path/filepath"
	"regexp"
	"strings"

	"sayso/backend/policy"
)

// The spellings that several tools share.

var assignment = regexp.MustCompile(`^\w+=(?:"[^"]*"|'[^']*'|\S)*\s*`)

// command is a match on a command's words. A glob is on the words joined by spaces.
func command(how policy.MatchType, text string) form {
	text = strings.TrimSpace(text)
	program, _, _ := strings.Cut(text, " ")
	f := match(policy.KindBash, how, text)
	switch {
	case assignment.MatchString(text):
		return command(how, assignment.ReplaceAllString(text, "")).losing("a rule cannot name a variable that is set before the command")
	case how == policy.Glob && strings.ContainsAny(text, "|;&<>`\n") || how == policy.Glob && strings.Contains(text, "$("):
		return unmatched("Sayso judges each command and each redirect by itself, so a pattern across them would never match")
	case how != policy.Glob:
		return f
	case strings.ContainsAny(text, `"'`):
		return match(policy.KindBash, policy.Glob, program+" *").losing("Sayso compares words without their quotes, so this pattern would never match")
	}
	if spelled, open := f.Command(); open {
		return match(policy.KindBash, policy.Prefix, spelled)
	} else if spelled != "" {
		return match(policy.KindBash, policy.Exact, spelled)
	}
	return f
}

// literalGlob keeps the wildcards of a glob on commands or names from meaning anything in text.
func literalGlob(text string) string {
	return strings.NewReplacer(`\`, `\\`, "*", `\*`, "?", `\?`).Replace(text)
}

func everything(kind policy.Kind) form {
	if isFileKind(kind) {
		return match(kind, policy.Glob, "**")
	}
	return match(kind, policy.Glob, "*")
}

// everyKind leaves out the kind other, whose rules would reach an agent's bookkeeping.
func everyKind(decision policy.Decision) []form {
	if decision == policy.Allow {
		return []form{unmatched(presetDecides)}
	}
	return []form{
		everything(policy.KindBash), everything(policy.KindRead), everything(policy.KindWrite), everything(policy.KindFetch), everything(policy.KindMCP),
	}
}

func everyFetch() form { return everything(policy.KindFetch).noting("it covers web searches too") }

func webSearch() form {
	f := everything(policy.KindFetch).losing("Sayso has no rule for web searches alone")
	f.searches = true
	return f
}

func host(name string) form {
	if name = strings.Replace(name, "**", "*", 1); strings.Contains(name, "*") {
		return match(policy.KindFetch, policy.Glob, name)
	}
	return match(policy.KindFetch, policy.Prefix, name)
}

// mcpTool names a server's tool. Either name may hold stars.
func mcpTool(server, tool string) form {
	name := "mcp__" + server + "__" + tool
	switch {
	case server == "*" && tool == "*":
		return match(policy.KindMCP, policy.Glob, "mcp__*")
	case strings.Contains(name, "*"):
		return match(policy.KindMCP, policy.Glob, name)
	default:
		return match(policy.KindMCP, policy.Exact, name)
	}
}

const searchesAreReads = "Sayso has no rule for listing and searching alone: read rules cover them"

func isFileKind(kind policy.Kind) bool {
	return kind == policy.KindRead || kind == policy.KindWrite || kind == policy.KindEdit
}

// files is a match on paths.
func files(kind policy.Kind, glob string, decision policy.Decision) form {
	f := match(kind, policy.Glob, glob)
	if kind == policy.KindWrite && decision == policy.Allow {
		return f.noting("it also lets commands change and delete there")
	}
	return f
}

var (
	escapeBraces   = strings.NewReplacer("{", `\{`, "}", `\}`)
	escapePathGlob = strings.NewReplacer(`\`, `\\`, "*", `\*`, "?", `\?`, "[", `\[`, "{", `\{`, "}", `\}`)
)

// pathGlob spells the match of a rule about files as a glob.
func pathGlob(rule policy.Rule) string {
	if rule.MatchType == policy.Glob {
		return rule.Match
	}
	return inWorktree(escapePathGlob.Replace(rule.Match))
}

// inWorktree ties a relative glob to the worktree, where it would otherwise match anywhere.
func inWorktree(glob string) string {
	if glob != "~" && !strings.Contains(strings.TrimSuffix(glob, "/"), "/") || strings.HasPrefix(glob, "**/") {
		return "./" + glob
	}
	return glob
}

var stars = regexp.MustCompile(`\*+`)

// crossing respells a pattern whose star also stands for slashes. A glob covers all that lies in what it names.
func crossing(pattern string) string {
	pattern = stars.ReplaceAllString(escapeBraces.Replace(strings.ReplaceAll(filepath.ToSlash(pattern), "**/", "\x00")), "*")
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

// crossingPath is crossing for a pattern that starts at the worktree, unless it starts with a star.
func crossingPath(pattern string) string {
	if glob := crossing(pattern); strings.HasPrefix(glob, "**") {
		return glob
	}
	return inWorktree(crossing(pattern))
}
