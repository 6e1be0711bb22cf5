package claude

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"sayso/backend/action"
	"sayso/backend/agents/kit/codec"
	"sayso/backend/agents/supported/claude/adapter"
	"sayso/backend/policy"
	"sayso/backend/store"
	"sayso/backend/store/jsonedit"
	"sayso/backend/team"
	"sayso/backend/text/words"
)

const (
	settingsPath = ".claude/settings.json"
	// ledgerPath says which of Claude Code's entries are export's, since JSON has no comments to mark them.
	ledgerPath    = team.Folder + "/exported.json"
	ledgerVersion = 1
)

// entries are Claude Code's rules, by decision.
type entries map[string][]string

type ledger struct {
	Version int     `json:"version"`
	Claude  entries `json:"claude"`
}

// exportedEntries returns the entries that the last export added to a worktree's settings.
func exportedEntries(tree *team.Worktree) (entries, error) {
	var written ledger
	err := store.ReadJSON(tree.Root+"/"+ledgerPath, ledgerVersion, &written)
	return written.Claude, err
}

// isOtherTool reports whether rules of the kind other are about one of Claude Code's tools.
func isOtherTool(name string) bool {
	call := &action.Call{Tool: name}
	if (adapter.Adapter{}).Describe(call, "{}") != nil || strings.ContainsAny(name, "*() ") {
		return false
	}
	return call.Requests[0].Op == action.OpOther || call.Requests[0].Op == action.OpBookkeeping
}

type encoder struct {
	*codec.Project
	wanted     entries
	restricted codec.Restricted
}

func newEncoder(project *codec.Project) (codec.Encoder, error) {
	return &encoder{project, entries{}, codec.Restricted{}}, nil
}

func (c *encoder) Add(rule *policy.Rule) error {
	rendered, err := c.encode(rule)
	if err == nil {
		c.wanted[rule.Decision.String()] = append(c.wanted[rule.Decision.String()], rendered...)
	}
	return c.restricted.Note(rule, err)
}

func (c *encoder) encode(rule *policy.Rule) ([]string, error) {
	switch rule.Kind {
	case policy.KindBash:
		commands, err := c.commands(rule)
		return wrap("Bash", commands, err)
	case policy.KindRead:
		paths, err := encodePaths(rule)
		return wrap("Read", paths, err)
	case policy.KindWrite, policy.KindEdit:
		if rule.Kind == policy.KindEdit && rule.Decision == policy.Allow {
			return nil, errors.New("an allow of edits would also allow replacing files")
		}
		paths, err := encodePaths(rule)
		return wrap("Edit", paths, err)
	case policy.KindFetch:
		if rule.MatchesAll() {
			return []string{"WebFetch", "WebSearch"}, nil
		}
		host, err := codec.HostOf(rule)
		return wrap("WebFetch", []string{"domain:" + host}, err)
	case policy.KindMCP:
		return encodeTool(rule)
	default:
		if rule.MatchType != policy.Exact || !isOtherTool(rule.Match) {
			return nil, errors.New("it names none of Claude Code's other tools")
		}
		return []string{rule.Match}, nil
	}
}

func wrap(tool string, contents []string, err error) ([]string, error) {
	rendered := make([]string, len(contents))
	for i, content := range contents {
		rendered[i] = tool + "(" + strings.NewReplacer(`\`, `\\`, "(", `\(`, ")", `\)`).Replace(content) + ")"
	}
	return rendered, err
}

func (c *encoder) commands(rule *policy.Rule) ([]string, error) {
	spellings, err := c.Spell(rule)
	if errors.Is(err, codec.ErrGlob) {
		return encodeGlob(rule.Match)
	}
	if rule.MatchType != policy.Glob && !rule.IsClass() && strings.Contains(rule.Match, "*") {
		return nil, errors.New("its star would be read as a wildcard")
	}
	var commands []string
	for _, s := range spellings {
		for _, tail := range s.Tails() {
			whole, lead := words.Join(slices.Concat(s.Lead, tail)), words.Join(s.Lead)
			switch later := lead + " *" + whole[len(lead):]; {
			case s.Exact:
				commands = append(commands, whole)
			case tail == nil:
				commands = append(commands, whole+" *")
			default:
				commands = append(commands, whole+" *", later, later+" *")
			}
		}
	}
	return commands, err
}

func encodeGlob(glob string) ([]string, error) {
	switch bare, open := strings.CutSuffix(glob, " *"); {
	case strings.ContainsAny(glob, `?\`):
		return nil, errors.New("the star is the only wildcard there")
	case open:
		return []string{guardLastStar(bare), glob}, nil
	default:
		return []string{guardLastStar(glob)}, nil
	}
}

// guardLastStar doubles a last star after a colon, since Claude Code reads ":*" as " *".
func guardLastStar(glob string) string {
	if strings.HasSuffix(glob, ":*") {
		return glob + "*"
	}
	return glob
}

var pathStarts = map[string]string{"/": "//", "~/": "~/", "./": "/", "": "//**/"}

func encodePaths(rule *policy.Rule) ([]string, error) {
	places, err := codec.PlacesOf(rule)
	var paths []string
	for _, p := range places {
		paths = append(paths, strings.Replace(pathStarts[p.Start]+p.Glob, "**/**", "**", 1))
	}
	return paths, err
}

func encodeTool(rule *policy.Rule) ([]string, error) {
	switch server, tool, err := codec.ToolOf(rule); {
	case server == "*" && rule.Decision == policy.Allow:
		return nil, errors.New("an allow has to name its server")
	case server == "*":
		return []string{"mcp__*"}, nil
	case tool == "*":
		return []string{"mcp__" + server}, nil
	default:
		return []string{"mcp__" + server + "__" + tool}, err
	}
}

func (c *encoder) Limits() []string {
	const files = "Rules about files bind its own file tools and a few commands such as cat, but no script and no other program."
	limits := c.restricted.Limits(map[policy.Kind]string{
		policy.KindBash: "Commands are compared as text. A spelling that is not listed, a command in sh -c and one in a script get past an ask or deny.",
		policy.KindRead: files, policy.KindWrite: files, policy.KindEdit: files,
		policy.KindFetch: codec.FetchesByCommands,
	})
	if len(c.wanted[policy.Allow.String()]) > 0 {
		limits = append(limits, "The allows count once a person has trusted the folder in Claude Code.")
	}
	return limits
}

func (c *encoder) Write() error {
	former, err := exportedEntries(c.Tree)
	if err != nil {
		return err
	}
	now := ledger{ledgerVersion, entries{}}
	err = c.Edit(settingsPath, func(path, text string) (string, error) {
		settings, err := jsonedit.ParseStrict(path, []byte(text))
		for _, decision := range []policy.Decision{policy.Allow, policy.Ask, policy.Deny} {
			if list := decision.String(); err == nil {
				now.Claude[list], err = codec.Reconcile(settings, former[list], c.wanted[list], "permissions", list)
			}
		}
		if err != nil {
			return "", err
		}
		return string(settings.Bytes()), nil
	})
	if err != nil {
		return err
	}
	// Written first, the ledger would forget stale entries if the settings then failed.
	return c.Edit(ledgerPath, func(_, _ string) (string, error) {
		text, err := json.MarshalIndent(now, "", "  ")
		return string(text) + "\n", err
	})
}
