package manage

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"sayso/backend/policy"
	"sayso/backend/text/display"
	"sayso/backend/text/words"
)

// RuleError says why a rule would not do what it seems to. The window offers its fix as a button, and the command line as a command.
type RuleError struct {
	Why string
	Fix *Offer
}

func (r *RuleError) Error() string { return r.Why }

// Offer is another rule that the person may have meant.
type Offer struct {
	Label string `json:"label"`
	// Rule has an id where the offer is to edit that rule, and Except is then an exception to give it.
	Rule   policy.Rule `json:"rule"`
	Except string      `json:"except,omitempty"`
}

// inForm offers the rule with another match.
func inForm(label string, rule policy.Rule, how policy.MatchType, match string) *Offer {
	rule.MatchType, rule.Match = how, match
	return &Offer{Label: label, Rule: rule}
}

const mcpPrefix = "mcp__"

// checkCanMatch refuses a rule that no call could ever meet. A file that holds one still opens, so this is no part of Normalize.
func checkCanMatch(rule policy.Rule) *RuleError {
	rule.Kind, rule.Match, rule.MatchType = tidy(rule.Kind), strings.TrimSpace(rule.Match), cmp.Or(tidy(rule.MatchType), policy.Exact)
	switch {
	case rule.Kind == policy.KindDestination && rule.Decision == policy.Allow && rule.Source != policy.FromPreset:
		return destinationAllow(rule)
	case rule.IsClass() || rule.Match == "":
		return nil
	case rule.MatchType != policy.Glob && rule.HasWildcard():
		return &RuleError{"its * would match nothing but a star", inForm("Make it a pattern", rule, policy.Glob, rule.Match)}
	case rule.Kind == policy.KindBash:
		return checkOneCommand(rule)
	case rule.Kind == policy.KindMCP:
		return checkMCPName(rule)
	case rule.Kind == policy.KindOther:
		return checkToolName(rule)
	default:
		return nil
	}
}

func destinationAllow(rule policy.Rule) *RuleError {
	refusal := &RuleError{Why: "an allow cannot beat the guard that asks: make the destination an exception to that guard"}
	guard := "remote-change"
	if policy.IsGuard(string(rule.MatchType)) {
		guard = string(rule.MatchType)
	}
	if rule.Match != "" {
		refusal.Fix = &Offer{Label: "Make it an exception", Rule: policy.Rule{ID: guard, Repository: rule.Repository}, Except: rule.Match}
	}
	return refusal
}

func checkOneCommand(rule policy.Rule) *RuleError {
	commands := words.Commands(rule.Match)
	if _, err := words.Split(rule.Match); err == nil || len(commands) == 0 {
		return nil
	}
	refusal := &RuleError{Why: "this is more than one plain command, and each command and redirect of a line is judged alone: " +
		"give each a rule of its own, and put a backslash before a |, ; or > that lies in an argument"}
	if first := strings.Join(commands[0], " "); rule.MatchType == policy.Glob && strings.Trim(first, "*") != "" {
		refusal.Fix = inForm("Use “"+first+"”", rule, rule.MatchType, first)
	}
	return refusal
}

// checkMCPName wants the name by which every agent's call is known: mcp__SERVER__TOOL.
func checkMCPName(rule policy.Rule) *RuleError {
	name := strings.ToLower(rule.Match)
	literal, _, isOpen := strings.Cut(name, "*")
	rest, hasPrefix := strings.CutPrefix(name, mcpPrefix)
	switch {
	case hasPrefix && rule.MatchType != policy.Prefix && !isOpen && !strings.Contains(strings.TrimSuffix(rest, "__"), "__"):
		return &RuleError{"that names a server, and no tool", inForm("Use all of its tools", rule, policy.Prefix, strings.TrimSuffix(rule.Match, "__")+"__")}
	case hasPrefix, (isOpen || rule.MatchType == policy.Prefix) && strings.HasPrefix(mcpPrefix, literal):
		return nil
	}
	const why = "an MCP tool is named with its server, as in mcp__github__create_issue"
	if parts := strings.FieldsFunc(strings.ReplaceAll(rule.Match, "__", "."), func(r rune) bool { return strings.ContainsRune("./:", r) }); len(parts) == 2 {
		full := mcpPrefix + parts[0] + "__" + parts[1]
		return &RuleError{why, inForm("Use "+full, rule, rule.MatchType, full)}
	}
	return &RuleError{why, inForm("Use this tool of any server", rule, policy.Glob, mcpPrefix+"*__"+rule.AsGlob())}
}

// checkToolName sends a rule about a tool that Sayso understands to the kind that judges it. Only stopping it by its whole name works as it is.
func checkToolName(rule policy.Rule) *RuleError {
	if strings.HasPrefix(strings.ToLower(rule.Match), mcpPrefix) {
		rule.Kind = policy.KindMCP
		return &RuleError{"that is an MCP tool", &Offer{Label: "Make it a rule about MCP tools", Rule: rule}}
	}
	if rule.StopsTool(rule.Match) || !isUnderstood(rule.Match) {
		return nil
	}
	return &RuleError{Why: rule.Match + " is judged by the command, file or page that it touches, so an allow has to name those. " +
		"A web search is a fetch, which only the pattern * covers"}
}

// checkHoldsNoRepositories refuses a folder of repositories where one repository is meant.
func checkHoldsNoRepositories(dir string) error {
	var inside []string
	for _, pattern := range []string{"*/.git", "*/*/.git"} {
		for _, gitDir := range globIn(dir, pattern) {
			inside = append(inside, filepath.Dir(gitDir))
		}
	}
	if len(inside) == 0 {
		return nil
	}
	const named = 3
	slices.Sort(inside)
	return fmt.Errorf("%s is no repository, and a rule for it would not hold in those that lie in it: name one, such as %s, or let the rule hold in every repository",
		dir, display.Or(inside[:min(len(inside), named)]))
}
