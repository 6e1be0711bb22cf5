package gemini

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"sayso/backend/agents/kit/codec"
	"sayso/backend/policy"
	"sayso/backend/store/jsonedit"
	"sayso/backend/text/words"
)

const (
	policyPath   = ".gemini/policies/sayso.toml"
	settingsPath = ".gemini/settings.json"
)

// The highest priority wins. An allow yields to nearly every rule of the person's own. In auto-edit mode an ask
// yields to autoEditPolicy, which only someone has whose hook has asked them already.
var decisionLines = map[policy.Decision][]string{
	policy.Allow: {"decision = \"allow\"\npriority = 0\n"},
	policy.Ask: {
		"decision = \"ask_user\"\npriority = 500\nmodes = [\"default\", \"plan\", \"yolo\"]\n",
		"decision = \"ask_user\"\npriority = 1\n",
	},
	policy.Deny: {"decision = \"deny\"\npriority = 999\n"},
}

type encoder struct {
	*codec.Project
	text       strings.Builder
	restricted codec.Restricted
}

func newEncoder(project *codec.Project) (codec.Encoder, error) {
	return &encoder{Project: project, restricted: codec.Restricted{}}, nil
}

func (g *encoder) Add(rule *policy.Rule) error {
	conditions, err := g.conditions(rule)
	if err != nil {
		return err
	}
	for _, condition := range conditions {
		for _, decision := range decisionLines[rule.Decision] {
			fmt.Fprintf(&g.text, "[[rule]]\n%s%s", condition, decision)
			if reason := codec.Explanation(rule); reason != "" && rule.Decision == policy.Deny {
				g.text.WriteString(setting("denyMessage", reason))
			}
			g.text.WriteString("\n")
		}
	}
	return g.restricted.Note(rule, nil)
}

func setting(key, value string) string { return key + " = " + codec.QuoteTOML(value) + "\n" }

func (g *encoder) conditions(rule *policy.Rule) ([]string, error) {
	switch {
	case rule.Kind == policy.KindBash:
		return g.commands(rule)
	case rule.Kind == policy.KindMCP:
		server, tool, err := codec.ToolOf(rule)
		if err == nil && strings.Contains(server, "_") {
			err = errors.New("a server whose name holds an underscore cannot be told from its tools")
		}
		return []string{setting("mcpName", server) + setting("toolName", tool)}, err
	case rule.Kind == policy.KindOther:
		return nil, errors.New("rules of the kind other name one agent's tools")
	case rule.Kind == policy.KindFetch && rule.MatchesAll():
		return []string{"toolName = [\"web_fetch\", \"google_web_search\"]\n"}, nil
	case rule.Decision == policy.Allow:
		return nil, errors.New("only the text of a path or address is compared, which could lead elsewhere")
	case rule.Kind == policy.KindFetch:
		host, err := codec.HostOf(rule)
		pattern := "://" + strings.Replace(regexp.QuoteMeta(host), `\*`, `[\w.-]+`, 1) + `[^\w.-]`
		return []string{setting("toolName", "web_fetch") + setting("argsPattern", pattern)}, err
	default:
		return fileConditions(rule)
	}
}

// The expressions run over a tool's arguments as JSON. Gemini CLI refuses a
// group that is itself repeated or optional, so "(|x)" stands for "(x)?".

func literal(text string) string {
	quoted := codec.QuoteJSON(text)
	return regexp.QuoteMeta(quoted[1 : len(quoted)-1])
}

func (g *encoder) commands(rule *policy.Rule) ([]string, error) {
	shell := setting("toolName", shellTool)
	spellings, err := g.Spell(rule)
	if errors.Is(err, codec.ErrGlob) && !strings.Contains(rule.Match, `\`) {
		glob, open := strings.CutSuffix(rule.Match, " *")
		expression := strings.NewReplacer(`\*`, `[^"]*`, `\?`, `[^"]`).Replace(literal(glob))
		return []string{shell + setting("commandRegex", expression+commandEnd(!open))}, nil
	}
	var conditions []string
	for _, s := range spellings {
		conditions = append(conditions, shell+setting("commandRegex", expressionOf(s)))
	}
	return conditions, err
}

func expressionOf(s codec.Spelling) string {
	parts := []string{literal(words.Join(s.Lead))}
	for _, choices := range s.Tail {
		quoted := make([]string, len(choices))
		for i, choice := range choices {
			// A first word is quoted for an equals sign too.
			quoted[i] = literal(strings.TrimPrefix(words.Join([]string{"x", choice}), "x "))
		}
		parts = append(parts, "("+strings.Join(quoted, "|")+")")
	}
	if len(parts) > 1 && !s.Exact {
		parts[1] = `(|[^"']* )` + parts[1]
	}
	return strings.Join(parts, " ") + commandEnd(s.Exact)
}

func commandEnd(exact bool) string {
	if exact {
		return `"`
	}
	return `[ "]`
}

var pathWildcards = strings.NewReplacer(`\*\*/`, `(|[^"]*/)`, `\*\*`, `[^"]*`, `\*`, `[^"/]*`, `\?`, `[^"/]`)

func fileConditions(rule *policy.Rule) ([]string, error) {
	tools := "toolName = [\"write_file\", \"replace\"]\n"
	if rule.Kind == policy.KindRead {
		tools = setting("toolName", "read_file")
	}
	places, err := codec.PlacesOf(rule)
	var conditions []string
	for _, p := range places {
		start, end := map[string]string{"": `(|[^"]*/)`, "./": `(|\./)`, "/": "/"}[p.Start], `["/]`
		if p.Start == "" && !strings.Contains(p.Glob, "/") {
			end = `"`
		}
		if strings.Contains(p.Glob, "[") {
			return nil, errors.New("its pattern holds a set of characters")
		}
		// The file tools do not leave the workspace.
		if start != "" {
			conditions = append(conditions, tools+setting("argsPattern", `"file_path":"`+start+pathWildcards.Replace(literal(p.Glob))+end))
		}
	}
	if err == nil && conditions == nil {
		err = errors.New("its file tools stay in the workspace, and its commands cannot be told by the files they touch")
	}
	return conditions, err
}

func (g *encoder) Limits() []string {
	const files = "Rules about files bind read_file, write_file and replace, but no search and no command. " +
		"A path in the worktree is caught only where the model writes it from the worktree's root."
	return append(g.restricted.Limits(map[policy.Kind]string{
		policy.KindBash: "Commands are compared as text. A spelling that is not listed, a variable before the command and a command in a script get past an ask or deny.",
		policy.KindRead: files, policy.KindWrite: files, policy.KindEdit: files,
		policy.KindFetch: codec.FetchesByCommands,
	}), "The policy counts where Gemini CLI starts at the root of the worktree, in a trusted folder, without --policy. "+
		"Between it and a person's own rules the higher priority wins: 999 for denies, 500 for asks (1 in auto-edit mode) and 0 for allows.")
}

func (g *encoder) Write() error {
	err := g.Edit(policyPath, func(_, text string) (string, error) {
		return codec.RuleBlock.Put(text, strings.TrimSuffix(g.text.String(), "\n"))
	})
	if err != nil {
		return err
	}
	// Gemini CLI reads a project's policies only where policyPaths names them, and then the person's own only if it names those too.
	return g.Edit(settingsPath, func(path, text string) (string, error) {
		settings, err := jsonedit.Parse(path, []byte(text))
		if err != nil {
			return "", err
		}
		_, err = codec.Reconcile(settings, nil, []string{"~/.gemini/policies", policyPath}, "policyPaths")
		return string(settings.Bytes()), err
	})
}
