package gemini

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"sayso/backend/agents/kit/codec"
	"sayso/backend/agents/kit/settings"
	"sayso/backend/policy"
	"sayso/backend/store"
)

const shellTool = "run_shell_command"

// The priorities that Gemini CLI gives to the lists in its settings.
const (
	rankAllowedServer = 100
	rankTrustedServer = 200
	rankAllowed       = 300
	rankConfirmed     = 350
	rankExcluded      = 400
	rankHidden        = 1000
)

func decode(r *codec.Decoder) error {
	if r.HasExtension(".toml") {
		return decodePolicy(r)
	}
	root, err := r.JSON()
	for _, list := range []struct {
		key      string
		decision policy.Decision
		rank     int
	}{
		{"tools.exclude", policy.Deny, rankExcluded}, {"excludeTools", policy.Deny, rankExcluded},
		{"tools.confirmationRequired", policy.Ask, rankConfirmed},
		{"tools.allowed", policy.Allow, rankAllowed}, {"allowedTools", policy.Allow, rankAllowed},
	} {
		for _, item := range root.Get(list.key).Array() {
			r.Add(item.String(), list.decision, list.rank, decodeListed(strings.TrimSpace(item.Str), list.decision)...)
		}
	}
	if strings.Contains(root.Get("tools.allowed").Raw, shellTool+"(") {
		r.Leave("tools.allowed denies every other command", codec.PresetDecides)
	}
	for _, server := range root.Get("mcp.excluded").Array() {
		r.Add("mcp "+server.Str, policy.Deny, rankHidden, codec.MCPTool(server.Str, "*"))
	}
	for _, server := range root.Get("mcp.allowed").Array() {
		r.Add("mcp "+server.Str, policy.Allow, rankAllowedServer, codec.MCPTool(server.Str, "*"))
	}
	for name, server := range root.Get("mcpServers").ForEach {
		r.ServerTools(name.Str, settings.Texts(server.Get("includeTools")), settings.Texts(server.Get("excludeTools")), rankHidden)
		if server.Get("trust").Bool() {
			r.Add("mcp "+name.Str, policy.Allow, rankTrustedServer, codec.MCPTool(name.Str, "*"))
		}
	}
	r.LeaveSettings(root, codec.PresetDecides, "tools.core", "coreTools", "tools.autoAccept", "general.defaultApprovalMode")
	return err
}

func decodeListed(text string, decision policy.Decision) []codec.Form {
	tool, content, narrowed := strings.Cut(strings.TrimSuffix(text, ")"), "(")
	if tool == "ShellTool" {
		tool = shellTool
	}
	switch {
	case !narrowed:
		return decodeTool(tool, "", decision)
	case tool != shellTool:
		return []codec.Form{codec.Untranslatable("Gemini CLI ignores the text in parentheses for this tool")}
	case decision == policy.Allow:
		return []codec.Form{codec.Command(policy.Prefix, content)}
	default:
		return []codec.Form{codec.Command(policy.Prefix, content).WithNote("Gemini CLI itself ignores this entry")}
	}
}

var fileKinds = map[string]policy.Kind{"read_file": policy.KindRead, "read_many_files": policy.KindRead, "write_file": policy.KindWrite, "replace": policy.KindEdit}

func decodeTool(tool, server string, decision policy.Decision) []codec.Form {
	var f codec.Form
	joined, isMCP := strings.CutPrefix(tool, "mcp_")
	switch kind := fileKinds[tool]; {
	case server != "":
		f = codec.MCPTool(server, cmp.Or(strings.TrimPrefix(tool, "mcp_"+server+"_"), "*"))
	case isMCP:
		server, tool, _ = strings.Cut(joined, "_")
		f = codec.MCPTool(server, cmp.Or(tool, "*"))
	case tool == "*":
		return codec.EveryKind(decision)
	case tool == shellTool:
		f = codec.Everything(policy.KindBash)
	case kind != "" && decision == policy.Allow:
		// Gemini CLI's file tools stay in the workspace.
		f = codec.Files(kind, "./**", decision)
	case kind != "":
		f = codec.Everything(kind)
	case tool == "web_fetch":
		f = codec.EveryFetch()
	case tool == "google_web_search":
		f = codec.WebSearch()
	case slices.Contains([]string{"glob", "list_directory", "grep_search", "search_file_content"}, tool):
		f = codec.Untranslatable(codec.SearchesAreReads)
	default:
		f = codec.Match(policy.KindOther, policy.Exact, tool)
	}
	return []codec.Form{f}
}

type policyRule struct {
	// ToolName and CommandPrefix are each a string or a list.
	ToolName, CommandPrefix   any
	McpName, Subagent         string
	CommandRegex, ArgsPattern string
	Decision, DenyMessage     string
	Priority                  int
	Modes                     []string
	Interactive               *bool
	ToolAnnotations           map[string]any
}

var decisions = map[string]policy.Decision{"allow": policy.Allow, "ask_user": policy.Ask, "deny": policy.Deny}

func decodePolicy(r *codec.Decoder) error {
	// Setup and export write files of this name.
	if filepath.Base(r.Path) == "sayso.toml" {
		return nil
	}
	var content struct{ Rule []policyRule }
	if err := r.TOML(&content); err != nil {
		return err
	}
	for i, rule := range content.Rule {
		decision := decisions[strings.ToLower(rule.Decision)]
		if decision == policy.NoOpinion {
			return &store.FileError{Path: r.Path, Err: fmt.Errorf("rule %d: %q is no decision: use allow, ask_user or deny", i+1, rule.Decision)}
		}
		if len(rule.tools()) == 0 {
			return &store.FileError{Path: r.Path, Err: fmt.Errorf("rule %d has no toolName", i+1)}
		}
		for _, tool := range rule.tools() {
			decodeRule(r, rule, tool, decision)
		}
	}
	return nil
}

func oneOrMore(value any) []string {
	list, isList := value.([]any)
	if !isList && value != nil {
		list = []any{value}
	}
	all := make([]string, len(list))
	for i, item := range list {
		all[i] = fmt.Sprint(item)
	}
	return all
}

func (g *policyRule) tools() []string {
	switch {
	case g.ToolName != nil:
		return oneOrMore(g.ToolName)
	case g.CommandPrefix != nil || g.CommandRegex != "":
		return []string{shellTool}
	case g.McpName != "":
		return []string{"*"}
	default:
		return nil
	}
}

func decodeRule(r *codec.Decoder, rule policyRule, tool string, decision policy.Decision) {
	add := func(text string, forms ...codec.Form) {
		for _, f := range forms {
			if rule.ArgsPattern != "" && (f.MatchesAll() || f.Kind != policy.KindBash) {
				f = f.Lose("Sayso has no rule for a regular expression over a tool's arguments")
			}
			f.Reason = rule.DenyMessage
			r.Add(text, decision, rule.Priority, rule.conditioned(f))
		}
	}
	name := strings.TrimSpace(rule.McpName + " " + tool)
	if expression := rule.CommandRegex + rule.ArgsPattern; expression != "" {
		name += " /" + expression + "/"
	}
	switch expression, isCommand := strings.CutPrefix(rule.ArgsPattern, `"command":"`); {
	case rule.CommandPrefix != nil:
		for _, prefix := range oneOrMore(rule.CommandPrefix) {
			add(name+" "+prefix, codec.Command(policy.Prefix, prefix))
		}
	case rule.CommandRegex != "" || isCommand && tool == shellTool:
		add(name, codec.CommandsOf(cmp.Or(rule.CommandRegex, expression))...)
	default:
		add(name, decodeTool(tool, rule.McpName, decision)...)
	}
}

// conditioned loses a rule that does not hold in every ordinary session.
func (g *policyRule) conditioned(f codec.Form) codec.Form {
	switch {
	case len(g.Modes) > 0 && !slices.Contains(g.Modes, "default"):
		return codec.Untranslatable("it holds only in the modes " + strings.Join(g.Modes, ", "))
	case g.Interactive != nil && !*g.Interactive:
		return codec.Untranslatable("it holds only in headless runs")
	case g.Subagent != "" || len(g.ToolAnnotations) > 0:
		return f.Lose("Sayso has no rule for one subagent, or for a tool's annotations")
	case g.Interactive != nil:
		return f.WithNote("it holds in headless runs too")
	default:
		return f
	}
}
