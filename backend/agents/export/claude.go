package export

import (
	"encoding/json"
	"errors"
	"slices"
	"strconv"
	"strings"

	"sayso/backend/action"
	"sayso/backend/agents/agent"
	"sayso/backend/policy"
	"sayso/backend/store"
	"sayso/backend/store/jsonedit"
	"sayso/backend/team"
	"sayso/backend/text/words"
)

const (
	claudePath = ".claude/settings.json"
	// ledgerPath says which of Claude Code's entries are export's, since JSON has no comments to mark them.
	ledgerPath    = team.Folder + "/exported.json"
	ledgerVersion = 1
)

// Entries are Claude Code's rules, by decision.
type Entries map[string][]string

type ledger struct {
	Version int     `json:"version"`
	Claude  Entries `json:"claude"`
}

// ClaudeEntries returns the entries that the last export added to a worktree's settings.
func ClaudeEntries(tree *team.Worktree) (Entries, error) {
	var written ledger
	err := store.ReadJSON(tree.Root+"/"+ledgerPath, ledgerVersion, &written)
	return written.Claude, err
}

// IsOtherTool reports whether rules of the kind other are about one of Claude Code's tools.
func IsOtherTool(name string) bool {
	call := &action.Call{Tool: name}
	if agent.Find(agent.Claude).Describe(call, "{}") != nil || strings.ContainsAny(name, "*() ") {
		return false
	}
	return call.Requests[0].Op == action.OpOther || call.Requests[0].Op == action.OpBookkeeping
}

type claude struct {
	*exporter
	wanted Entries
	kinds  kinds
}

func newClaude(e *exporter) *claude { return &claude{e, Entries{}, kinds{}} }

func (c *claude) add(rule *policy.Rule) error {
	entries, err := c.entries(rule)
	if err == nil {
		c.wanted[rule.Decision.String()] = append(c.wanted[rule.Decision.String()], entries...)
	}
	return c.kinds.note(rule, err)
}

func (c *claude) entries(rule *policy.Rule) ([]string, error) {
	switch rule.Kind {
	case policy.KindBash:
		commands, err := c.commands(rule)
		return wrap("Bash", commands, err)
	case policy.KindRead:
		paths, err := claudePaths(rule)
		return wrap("Read", paths, err)
	case policy.KindWrite, policy.KindEdit:
		if rule.Kind == policy.KindEdit && rule.Decision == policy.Allow {
			return nil, errors.New("an allow of edits would also allow replacing files")
		}
		paths, err := claudePaths(rule)
		return wrap("Edit", paths, err)
	case policy.KindFetch:
		if rule.MatchesAll() {
			return []string{"WebFetch", "WebSearch"}, nil
		}
		host, err := hostOf(rule)
		return wrap("WebFetch", []string{"domain:" + host}, err)
	case policy.KindMCP:
		return claudeTool(rule)
	default:
		if rule.MatchType != policy.Exact || !IsOtherTool(rule.Match) {
			return nil, errors.New("it names none of Claude Code's other tools")
		}
		return []string{rule.Match}, nil
	}
}

func wrap(tool string, contents []string, err error) ([]string, error) {
	entries := make([]string, len(contents))
	for i, content := range contents {
		entries[i] = tool + "(" + strings.NewReplacer(`\`, `\\`, "(", `\(`, ")", `\)`).Replace(content) + ")"
	}
	return entries, err
}

func (c *claude) commands(rule *policy.Rule) ([]string, error) {
	spellings, err := c.spell(rule)
	if errors.Is(err, errGlob) {
		return claudeGlob(rule.Match)
	}
	if rule.MatchType != policy.Glob && !rule.IsClass() && strings.Contains(rule.Match, "*") {
		return nil, errors.New("its star would be read as a wildcard")
	}
	var commands []string
	for _, s := range spellings {
		for _, tail := range s.tails() {
			whole, lead := words.Join(slices.Concat(s.lead, tail)), words.Join(s.lead)
			switch later := lead + " *" + whole[len(lead):]; {
			case s.exact:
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

func claudeGlob(glob string) ([]string, error) {
	switch bare, open := strings.CutSuffix(glob, " *"); {
	case strings.ContainsAny(glob, `?\`):
		return nil, errors.New("the star is the only wildcard there")
	case open:
		return []string{claudeStar(bare), glob}, nil
	default:
		return []string{claudeStar(glob)}, nil
	}
}

// claudeStar doubles a last star after a colon, since Claude Code reads ":*" as " *".
func claudeStar(glob string) string {
	if strings.HasSuffix(glob, ":*") {
		return glob + "*"
	}
	return glob
}

var claudeStarts = map[string]string{"/": "//", "~/": "~/", "./": "/", "": "//**/"}

func claudePaths(rule *policy.Rule) ([]string, error) {
	places, err := placesOf(rule)
	var paths []string
	for _, p := range places {
		paths = append(paths, strings.Replace(claudeStarts[p.start]+p.glob, "**/**", "**", 1))
	}
	return paths, err
}

func claudeTool(rule *policy.Rule) ([]string, error) {
	switch server, tool, err := toolOf(rule); {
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

func (c *claude) limits() []string {
	const files = "Rules about files bind its own file tools and a few commands such as cat, but no script and no other program."
	limits := c.kinds.limits(map[policy.Kind]string{
		policy.KindBash: "Commands are compared as text. A spelling that is not listed, a command in sh -c and one in a script get past an ask or deny.",
		policy.KindRead: files, policy.KindWrite: files, policy.KindEdit: files,
		policy.KindFetch: fetchesByCommands,
	})
	if len(c.wanted[policy.Allow.String()]) > 0 {
		limits = append(limits, "The allows count once a person has trusted the folder in Claude Code.")
	}
	return limits
}

const fetchesByCommands = "Rules about fetches bind its own fetch tool, but no command such as curl."

func (c *claude) write() error {
	former, err := ClaudeEntries(c.tree)
	if err != nil {
		return err
	}
	now := ledger{ledgerVersion, Entries{}}
	err = c.edit(claudePath, func(path, text string) (string, error) {
		settings, err := jsonedit.ParseStrict(path, []byte(text))
		for _, decision := range []policy.Decision{policy.Allow, policy.Ask, policy.Deny} {
			if list := decision.String(); err == nil {
				now.Claude[list], err = reconcile(settings, former[list], c.wanted[list], "permissions", list)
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
	return c.edit(ledgerPath, func(_, _ string) (string, error) {
		text, err := json.MarshalIndent(now, "", "  ")
		return string(text) + "\n", err
	})
}

// reconcile makes a list hold the wanted entries and none of the other former ones. It returns those that are export's own.
func reconcile(document *jsonedit.Document, former, wanted []string, path ...string) ([]string, error) {
	own, present := []string{}, map[string]bool{}
	if list := document.Get(path...); list.Exists() && !list.IsArray() {
		return nil, errors.New(strings.Join(path, ".") + " is no list")
	}
	for i, item := range slices.Backward(document.Get(path...).Array()) {
		if present[item.Str] = true; slices.Contains(former, item.Str) && !slices.Contains(wanted, item.Str) {
			if err := document.Prune(append(slices.Clone(path), strconv.Itoa(i))...); err != nil {
				return nil, err
			}
		}
	}
	for _, entry := range wanted {
		if (!present[entry] || slices.Contains(former, entry)) && !slices.Contains(own, entry) {
			own = append(own, entry)
		}
		if !present[entry] {
			if err := document.Append(entry, path...); err != nil {
				return nil, err
			}
			present[entry] = true
		}
	}
	return own, nil
}
