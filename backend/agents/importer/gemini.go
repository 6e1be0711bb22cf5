package importer

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"sayso/backend/policy"
	"sayso/backend/store"
)

const geminiShell = "run_shell_command"

// The priorities that Gemini CLI gives to the lists in its settings.
const (
	rankAllowedServer = 100
	rankTrustedServer = 200
	rankAllowed       = 300
	rankConfirmed     = 350
	rankExcluded      = 400
	rankHidden        = 1000
)

func (r *reader) gemini() error {
	if r.hasExtension(".toml") {
		return r.geminiPolicy()
	}
	root, err := r.json()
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
			r.add(item.String(), list.decision, list.rank, geminiListed(strings.TrimSpace(item.Str), list.decision)...)
		}
	}
	if strings.Contains(root.Get("tools.allowed").Raw, geminiShell+"(") {
		r.leave("tools.allowed denies every other command", presetDecides)
	}
	for _, server := range root.Get("mcp.excluded").Array() {
		r.add("mcp "+server.Str, policy.Deny, rankHidden, mcpTool(server.Str, "*"))
	}
	for _, server := range root.Get("mcp.allowed").Array() {
		r.add("mcp "+server.Str, policy.Allow, rankAllowedServer, mcpTool(server.Str, "*"))
	}
	for name, server := range root.Get("mcpServers").ForEach {
		r.serverTools(name.Str, texts(server.Get("includeTools")), texts(server.Get("excludeTools")), rankHidden)
		if server.Get("trust").Bool() {
			r.add("mcp "+name.Str, policy.Allow, rankTrustedServer, mcpTool(name.Str, "*"))
		}
	}
	r.leaveSettings(root, presetDecides, "tools.core", "coreTools", "tools.autoAccept", "general.defaultApprovalMode")
	return err
}

// texts returns the strings of a list, and nil for one that is missing.
func texts(list gjson.Result) []string {
	if !list.Exists() {
		return nil
	}
	all := []string{}
	for _, item := range list.Array() {
		all = append(all, item.String())
	}
	return all
}

func geminiListed(text string, decision policy.Decision) []form {
	tool, content, narrowed := strings.Cut(strings.TrimSuffix(text, ")"), "(")
	if tool == "ShellTool" {
		tool = geminiShell
	}
	switch {
	case !narrowed:
		return geminiTool(tool, "", decision)
	case tool != geminiShell:
		return []form{unmatched("Gemini CLI ignores the text in parentheses for this tool")}
	case decision == policy.Allow:
		return []form{command(policy.Prefix, content)}
	default:
		return []form{command(policy.Prefix, content).noting("Gemini CLI itself ignores this entry")}
	}
}

var geminiKinds = map[string]policy.Kind{"read_file": policy.KindRead, "read_many_files": policy.KindRead, "write_file": policy.KindWrite, "replace": policy.KindEdit}

func geminiTool(tool, server string, decision policy.Decision) []form {
	var f form
	joined, isMCP := strings.CutPrefix(tool, "mcp_")
	switch kind := geminiKinds[tool]; {
	case server != "":
		f = mcpTool(server, cmp.Or(strings.TrimPrefix(tool, "mcp_"+server+"_"), "*"))
	case isMCP:
		server, tool, _ = strings.Cut(joined, "_")
		f = mcpTool(server, cmp.Or(tool, "*"))
	case tool == "*":
		return everyKind(decision)
	case tool == geminiShell:
		f = everything(policy.KindBash)
	case kind != "" && decision == policy.Allow:
		// Gemini CLI's file tools stay in the workspace.
		f = files(kind, "./**", decision)
	case kind != "":
		f = everything(kind)
	case tool == "web_fetch":
		f = everyFetch()
	case tool == "google_web_search":
		f = webSearch()
	case slices.Contains([]string{"glob", "list_directory", "grep_search", "search_file_content"}, tool):
		f = unmatched(searchesAreReads)
	default:
		f = match(policy.KindOther, policy.Exact, tool)
	}
	return []form{f}
}

type geminiRule struct {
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

var geminiDecisions = map[string]policy.Decision{"allow": policy.Allow, "ask_user": policy.Ask, "deny": policy.Deny}

func (r *reader) geminiPolicy() error {
	// Setup and export write files of this name.
	if filepath.Base(r.path) == "sayso.toml" {
		return nil
	}
	var content struct{ Rule []geminiRule }
	if err := r.toml(&content); err != nil {
		return err
	}
	for i, rule := range content.Rule {
		decision := geminiDecisions[strings.ToLower(rule.Decision)]
		if decision == policy.NoOpinion {
			return &store.FileError{Path: r.path, Err: fmt.Errorf("rule %d: %q is no decision: use allow, ask_user or deny", i+1, rule.Decision)}
		}
		if len(rule.tools()) == 0 {
			return &store.FileError{Path: r.path, Err: fmt.Errorf("rule %d has no toolName", i+1)}
		}
		for _, tool := range rule.tools() {
			r.geminiRule(rule, tool, decision)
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

func (g *geminiRule) tools() []string {
	switch {
	case g.ToolName != nil:
		return oneOrMore(g.ToolName)
	case g.CommandPrefix != nil || g.CommandRegex != "":
		return []string{geminiShell}
	case g.McpName != "":
		return []string{"*"}
	default:
		return nil
	}
}

func (r *reader) geminiRule(rule geminiRule, tool string, decision policy.Decision) {
	add := func(text string, forms ...form) {
		for _, f := range forms {
			if rule.ArgsPattern != "" && (f.MatchesAll() || f.Kind != policy.KindBash) {
				f = f.losing("Sayso has no rule for a regular expression over a tool's arguments")
			}
			f.Reason = rule.DenyMessage
			r.add(text, decision, rule.Priority, rule.conditioned(f))
		}
	}
	name := strings.TrimSpace(rule.McpName + " " + tool)
	if expression := rule.CommandRegex + rule.ArgsPattern; expression != "" {
		name += " /" + expression + "/"
	}
	switch expression, isCommand := strings.CutPrefix(rule.ArgsPattern, `"command":"`); {
	case rule.CommandPrefix != nil:
		for _, prefix := range oneOrMore(rule.CommandPrefix) {
			add(name+" "+prefix, command(policy.Prefix, prefix))
		}
	case rule.CommandRegex != "" || isCommand && tool == geminiShell:
		add(name, commandsOf(cmp.Or(rule.CommandRegex, expression))...)
	default:
		add(name, geminiTool(tool, rule.McpName, decision)...)
	}
}

// conditioned loses a rule that does not hold in every ordinary session.
func (g *geminiRule) conditioned(f form) form {
	switch {
	case len(g.Modes) > 0 && !slices.Contains(g.Modes, "default"):
		return unmatched("it holds only in the modes " + strings.Join(g.Modes, ", "))
	case g.Interactive != nil && !*g.Interactive:
		return unmatched("it holds only in headless runs")
	case g.Subagent != "" || len(g.ToolAnnotations) > 0:
		return f.losing("Sayso has no rule for one subagent, or for a tool's annotations")
	case g.Interactive != nil:
		return f.noting("it holds in headless runs too")
	default:
		return f
	}
}
