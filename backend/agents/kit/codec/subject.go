package codec

import (
	"errors"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"sayso/backend/policy"
)

// Place is a rule's path, as the agents' files need it.
type Place struct {
	// Start is "/", "~/", "./" for the worktree, or "" for any folder.
	Start string
	// Glob has no braces, and covers all that lies in what it names.
	Glob string
}

// PlacesOf returns the places that a rule about files names.
func PlacesOf(rule *policy.Rule) ([]Place, error) {
	patterns, how := []string{rule.Match}, rule.MatchType
	if rule.IsClass() {
		classes := policy.Classes()
		patterns, how = classes[slices.IndexFunc(classes, func(c policy.Class) bool { return c.Name == how })].Paths(), policy.Glob
	}
	var places []Place
	for _, pattern := range patterns {
		if pattern = filepath.ToSlash(pattern); strings.Contains(pattern, `\`) || how != policy.Glob && strings.ContainsAny(pattern, "*?[{") {
			return nil, errors.New("its path holds a character that would be read as a wildcard")
		}
		if strings.Count(pattern, "{") > maxBraces {
			return nil, errors.New("its braces would spell too many paths")
		}
		start, rest := startOf(strings.TrimSuffix(pattern, "/"), how)
		for _, glob := range withoutBraces(rest) {
			places = append(places, Place{start, strings.TrimSuffix(glob, "/**")})
		}
	}
	if places == nil {
		return nil, errClass
	}
	return places, nil
}

func startOf(pattern string, how policy.MatchType) (start, rest string) {
	for _, start := range []string{"/", "~/", "./"} {
		if pattern+"/" == start {
			return start, "**"
		}
		if rest, found := strings.CutPrefix(pattern, start); found {
			return start, rest
		}
	}
	if rest, found := strings.CutPrefix(pattern, "**/"); how == policy.Glob && (found || !strings.Contains(pattern, "/")) {
		return "", rest
	}
	return "./", pattern
}

const maxBraces = 4

var innermostBraces = regexp.MustCompile(`\{[^{}]*\}`)

func withoutBraces(glob string) []string {
	at := innermostBraces.FindStringIndex(glob)
	if at == nil {
		return []string{glob}
	}
	var all []string
	for choice := range strings.SplitSeq(glob[at[0]+1:at[1]-1], ",") {
		all = append(all, withoutBraces(glob[:at[0]]+choice+glob[at[1]:])...)
	}
	return all
}

var hostAlone = regexp.MustCompile(`^(\*\.)?[\w.-]+$`)

// HostOf returns the host of a fetch rule that is about all of it. It may start with "*.".
func HostOf(rule *policy.Rule) (string, error) {
	text := strings.ToLower(rule.Match)
	// A deny holds for every scheme, and the agents fetch over HTTPS where they can.
	if rule.Decision > policy.Allow || rule.MatchType != policy.Exact {
		text = strings.TrimPrefix(text, "https://")
	}
	if rule.MatchType == policy.Glob {
		text = strings.TrimSuffix(text, "/*")
	}
	if text = strings.TrimSuffix(text, "/"); !hostAlone.MatchString(text) || text[0] == '*' && rule.MatchType != policy.Glob {
		return "", errors.New("it is about a part of a host, and the rendered rule would be about all of it")
	}
	return text, nil
}

var mcpName = regexp.MustCompile(`^mcp__([\w-]+?)__([\w.-]+|\*)$`)

// ToolOf returns the server and tool of an MCP rule. Either is "*" for all.
func ToolOf(rule *policy.Rule) (server, tool string, err error) {
	glob := rule.AsGlob()
	if glob == "*" || glob == "mcp__*" {
		return "*", "*", nil
	}
	parts := mcpName.FindStringSubmatch(glob)
	if rule.IsClass() || parts == nil {
		return "", "", errors.New("it names neither one tool nor one whole server")
	}
	return parts[1], parts[2], nil
}

// Explanation is what a refused model is told.
func Explanation(rule *policy.Rule) string {
	reason := strings.TrimSuffix(rule.Reason, ".")
	if reason != "" && rule.Instead != "" {
		reason += "."
	}
	return strings.Join(strings.Fields(strings.ToValidUTF8(reason+" "+rule.Instead, "")), " ")
}

// Restricted remembers which kinds of ask and deny were rendered.
type Restricted map[policy.Kind]bool

// Note remembers the rule's kind unless rendering it failed, and returns err.
func (k Restricted) Note(rule *policy.Rule, err error) error {
	if err == nil && rule.Decision > policy.Allow {
		k[rule.Kind] = true
	}
	return err
}

// Limits picks the texts whose kinds were rendered, each once.
func (k Restricted) Limits(texts map[policy.Kind]string) []string {
	var all []string
	for _, kind := range policy.Kinds {
		if text := texts[kind]; k[kind] && text != "" && !slices.Contains(all, text) {
			all = append(all, text)
		}
	}
	return all
}

// FetchesByCommands is the limit that all rules about fetches share.
const FetchesByCommands = "Rules about fetches bind its own fetch tool, but no command such as curl."
