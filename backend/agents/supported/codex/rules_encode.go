package codex

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2"
	"go.starlark.net/syntax"

	"sayso/backend/agents/kit/codec"
	"sayso/backend/agents/kit/settings"
	"sayso/backend/policy"
	"sayso/backend/team"
)

const (
	rulesPath  = ".codex/rules/project.rules"
	configPath = ".codex/config.toml"
	// exportedProfile is the permission profile that holds the rules about files.
	exportedProfile = "sayso"
	// scanDepth bounds the search that Codex makes before each command, and warns about if it is unbounded.
	scanDepth = 12
)

type table = map[string]any

type encoder struct {
	*codec.Project
	// foreign is what the project's config.toml says beside export's own lines.
	foreign table
	script  strings.Builder
	// access is by path. Relative ones start at the worktree.
	access map[string]string
	// modes are by server and tool.
	modes      map[[2]string]string
	restricted codec.Restricted
}

// keyBlock comes first, since in TOML a key of the top level has to stand before every table.
var keyBlock = codec.Block{Begin: "# Begin of sayso export's keys.", End: "# End of sayso export's keys.", First: true}

// foreign returns one of Codex's files without what export wrote there.
func foreign(text string) string { return codec.RuleBlock.Blank(keyBlock.Blank(text)) }

func newEncoder(project *codec.Project) (codec.Encoder, error) {
	c := &encoder{Project: project, foreign: table{}, access: map[string]string{}, modes: map[[2]string]string{}, restricted: codec.Restricted{}}
	text, err := settings.LoadTOML(project.Tree.Root+"/"+configPath, new(table))
	if err == nil || errors.Is(err, fs.ErrNotExist) {
		err = toml.Unmarshal([]byte(foreign(text)), &c.foreign)
	}
	return c, err
}

// sets reports whether the project's own lines give a key a value.
func (c *encoder) sets(key ...string) bool {
	var value any = c.foreign
	for _, name := range key {
		inner, _ := value.(table)
		value = inner[name]
	}
	return value != nil
}

func (c *encoder) Add(rule *policy.Rule) error {
	switch {
	case rule.Kind == policy.KindMCP:
		return c.addTool(rule)
	case rule.Kind == policy.KindBash && rule.Decision == policy.Allow:
		return errors.New("an allow would run the command outside Codex's sandbox, which is more than the rule grants")
	case rule.Kind == policy.KindBash:
		return c.restricted.Note(rule, c.addCommand(rule))
	case rule.Kind == policy.KindFetch || rule.Kind == policy.KindOther:
		return errors.New("there is no such rule: its sandbox has no network unless a person grants it")
	case rule.Decision != policy.Deny:
		return errors.New("its sandbox decides about files, and can only be told to deny")
	default:
		return c.restricted.Note(rule, c.addFiles(rule))
	}
}

var decisionNames = map[policy.Decision]string{policy.Ask: "prompt", policy.Deny: "forbidden"}

func (c *encoder) addCommand(rule *policy.Rule) error {
	spellings, err := c.Spell(rule)
	if err == nil && spellings[0].Exact {
		return errors.New("it is about one exact command, and the rendered rule would stop all that start so")
	}
	for _, s := range spellings {
		pattern := []string{quoteAll(s.Lead)}
		for _, choices := range s.Tail {
			if len(choices) == 1 {
				pattern = append(pattern, quoteAll(choices))
			} else {
				pattern = append(pattern, "["+quoteAll(choices)+"]")
			}
		}
		fmt.Fprintf(&c.script, "prefix_rule(\n    pattern = [%s],\n    decision = %q,\n", strings.Join(pattern, ", "), decisionNames[rule.Decision])
		if reason := codec.Explanation(rule); reason != "" {
			fmt.Fprintf(&c.script, "    justification = %s,\n", quoteAll([]string{reason}))
		}
		c.script.WriteString(")\n")
	}
	return err
}

func quoteAll(texts []string) string {
	quoted := make([]string, len(texts))
	for i, text := range texts {
		// Spelled out, no "#" of a rule's text can pass for a marking line.
		quoted[i] = strings.ReplaceAll(syntax.Quote(text, false), "#", `\x23`)
	}
	return strings.Join(quoted, ", ")
}

func (c *encoder) addFiles(rule *policy.Rule) error {
	places, err := codec.PlacesOf(rule)
	switch {
	case err != nil:
		return err
	case c.sets("sandbox_mode") || c.sets("default_permissions") || c.sets("permissions", exportedProfile):
		return errors.New(configPath + " chooses a sandbox of its own")
	case rule.Kind != policy.KindRead && slices.ContainsFunc(places, func(p codec.Place) bool { return !c.isTracked(p) }):
		return errors.New("only a whole file or folder that git tracks can be made read-only")
	case slices.ContainsFunc(places, func(p codec.Place) bool { return p.Glob == "**" || p.Start == "/" && strings.Contains(p.Glob, "*") }):
		return errors.New("its sandbox would have to search, or hide, too much of the disk")
	}
	for _, p := range places {
		path := strings.TrimPrefix(p.Start, "./") + p.Glob
		if p.Start == "" {
			path = "**/" + p.Glob
		}
		switch {
		case rule.Kind != policy.KindRead:
			if !c.isUnreadable(rule) {
				c.access[path] = "read"
			}
		case p.Start == "./" && !c.isTracked(p):
			// Codex leaves an empty file at a plain path that is missing. A pattern finds only files that exist.
			c.access[asPattern(path)], c.access[path+"/**"] = "deny", "deny"
		default:
			c.access[path] = "deny"
		}
	}
	return nil
}

// isTracked reports whether every checkout has the place.
func (c *encoder) isTracked(p codec.Place) bool {
	repo := c.Tree.Workspace.Repo()
	if repo == nil || p.Start != "./" || hasWildcard(p.Glob) {
		return false
	}
	files, _ := repo.TrackedFiles(c.Tree.Root + "/" + p.Glob)
	return len(files) > 0
}

func hasWildcard(glob string) bool { return strings.ContainsAny(glob, "*?[") }

// asPattern makes the last letter or digit of a plain path a set of one.
func asPattern(path string) string {
	at := strings.LastIndexFunc(path, func(r rune) bool { return r < utf8.RuneSelf && (unicode.IsLetter(r) || unicode.IsDigit(r)) })
	if hasWildcard(path) || at < 0 {
		return path
	}
	return path[:at] + "[" + path[at:at+1] + "]" + path[at+1:]
}

// isUnreadable reports whether a deny of reads covers a rule's path, which "read" would open again.
func (c *encoder) isUnreadable(rule *policy.Rule) bool {
	reads := *rule
	reads.Kind = policy.KindRead
	for i := range c.Rules {
		if other := &c.Rules[i]; other.Decision == policy.Deny && other.Expires.IsZero() && other.Covers(&reads) {
			return true
		}
	}
	return false
}

var approvalModeNames = map[policy.Decision]string{policy.Allow: "approve", policy.Ask: "prompt"}

func (c *encoder) addTool(rule *policy.Rule) error {
	server, tool, err := codec.ToolOf(rule)
	switch {
	case err != nil:
		return err
	case tool == "*" || rule.Decision == policy.Deny:
		return errors.New("that is set in the server's own table: use disabled_tools or default_tools_approval_mode there")
	case !c.sets("mcp_servers", server):
		return errors.New(configPath + " does not define the server, and settings for an unknown one keep Codex from starting")
	case c.sets("mcp_servers", server, "tools", tool):
		return errors.New(configPath + " has settings of its own for the tool")
	case rule.Decision == policy.Allow && slices.ContainsFunc(c.Rules, func(other team.Rule) bool { return other.Decision > policy.Allow && other.Covers(rule) }):
		return errors.New("a stricter rule covers the tool")
	}
	c.modes[[2]string{server, tool}] = approvalModeNames[rule.Decision]
	return nil
}

func (c *encoder) Limits() []string {
	const readOnly = "Rules about files hold only in its sandbox, and not for a person who sets sandbox_mode or passes --sandbox."
	limits := c.restricted.Limits(map[policy.Kind]string{
		policy.KindBash: "Commands are compared by their first words. A flag after another word, a variable before the command, a redirect, " +
			"sh -c and a script get past an ask or deny.",
		policy.KindWrite: readOnly, policy.KindEdit: readOnly, policy.KindRead: readOnly,
	})
	if c.restricted[policy.KindRead] {
		limits = append(limits, fmt.Sprintf("A file that may not be read is hidden from every program in its sandbox. "+
			"A pattern for any folder holds in the worktree alone, down to %d folders.", scanDepth))
	}
	return append(limits, "The files count once a person has trusted the project in Codex.")
}

func (c *encoder) Write() error {
	if err := c.Edit(rulesPath, func(_, text string) (string, error) { return codec.RuleBlock.Put(text, c.script.String()) }); err != nil {
		return err
	}
	return c.Edit(configPath, func(_, text string) (string, error) {
		var err error
		if len(c.access) > 0 {
			text, err = keyBlock.Put(text, "default_permissions = "+codec.QuoteTOML(exportedProfile)+"\n")
		} else {
			text, err = keyBlock.Remove(text)
		}
		if err == nil {
			text, err = codec.RuleBlock.Put(text, c.tables())
		}
		if err == nil && toml.Unmarshal([]byte(text), new(table)) != nil {
			err = errors.New("export cannot add to inline tables: write mcp_servers and permissions as [tables]")
		}
		return text, err
	})
}

func (c *encoder) tables() string {
	var text, outside, inside strings.Builder
	for _, path := range slices.Sorted(maps.Keys(c.access)) {
		list := &inside
		if strings.HasPrefix(path, "/") || strings.HasPrefix(path, "~/") {
			list = &outside
		}
		fmt.Fprintf(list, "%s = %q\n", codec.QuoteTOML(path), c.access[path])
	}
	if len(c.access) > 0 {
		fmt.Fprintf(&text, "[permissions.%s]\nextends = \":workspace\"\n", exportedProfile)
		fmt.Fprintf(&text, "[permissions.%s.filesystem]\nglob_scan_max_depth = %d\n%s", exportedProfile, scanDepth, &outside)
		fmt.Fprintf(&text, "[permissions.%s.filesystem.\":workspace_roots\"]\n%s", exportedProfile, &inside)
	}
	for _, name := range slices.SortedFunc(maps.Keys(c.modes), func(a, b [2]string) int { return slices.Compare(a[:], b[:]) }) {
		fmt.Fprintf(&text, "[mcp_servers.%s.tools.%s]\napproval_mode = %q\n", codec.QuoteTOML(name[0]), codec.QuoteTOML(name[1]), c.modes[name])
	}
	return text.String()
}
