package export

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

	"sayso/backend/agents/setup"
	"sayso/backend/policy"
	"sayso/backend/team"
)

const (
	codexRulesPath  = ".codex/rules/project.rules"
	codexConfigPath = ".codex/config.toml"
	// CodexProfile is the permission profile that holds the rules about files.
	CodexProfile = "sayso"
	// scanDepth bounds the search that Codex makes before each command, and warns about if it is unbounded.
	scanDepth = 12
)

type table = map[string]any

type codex struct {
	*exporter
	// foreign is what the project's config.toml says beside export's own lines.
	foreign table
	script  strings.Builder
	// access is by path. Relative ones start at the worktree.
	access map[string]string
	// modes are by server and tool.
	modes map[[2]string]string
	kinds kinds
}

func newCodex(e *exporter) (*codex, error) {
	c := &codex{exporter: e, foreign: table{}, access: map[string]string{}, modes: map[[2]string]string{}, kinds: kinds{}}
	text, err := setup.LoadTOML(e.tree.Root+"/"+codexConfigPath, new(table))
	if err == nil || errors.Is(err, fs.ErrNotExist) {
		err = toml.Unmarshal([]byte(Foreign(text)), &c.foreign)
	}
	return c, err
}

// sets reports whether the project's own lines give a key a value.
func (c *codex) sets(key ...string) bool {
	var value any = c.foreign
	for _, name := range key {
		inner, _ := value.(table)
		value = inner[name]
	}
	return value != nil
}

func (c *codex) add(rule *policy.Rule) error {
	switch {
	case rule.Kind == policy.KindMCP:
		return c.addTool(rule)
	case rule.Kind == policy.KindBash && rule.Decision == policy.Allow:
		return errors.New("an allow would run the command outside Codex's sandbox, which is more than the rule grants")
	case rule.Kind == policy.KindBash:
		return c.kinds.note(rule, c.addCommand(rule))
	case rule.Kind == policy.KindFetch || rule.Kind == policy.KindOther:
		return errors.New("there is no such rule: its sandbox has no network unless a person grants it")
	case rule.Decision != policy.Deny:
		return errors.New("its sandbox decides about files, and can only be told to deny")
	default:
		return c.kinds.note(rule, c.addFiles(rule))
	}
}

var codexDecisions = map[policy.Decision]string{policy.Ask: "prompt", policy.Deny: "forbidden"}

func (c *codex) addCommand(rule *policy.Rule) error {
	spellings, err := c.spell(rule)
	if err == nil && spellings[0].exact {
		return errors.New("it is about one exact command, and the rendered rule would stop all that start so")
	}
	for _, s := range spellings {
		pattern := []string{quoteAll(s.lead)}
		for _, choices := range s.tail {
			if len(choices) == 1 {
				pattern = append(pattern, quoteAll(choices))
			} else {
				pattern = append(pattern, "["+quoteAll(choices)+"]")
			}
		}
		fmt.Fprintf(&c.script, "prefix_rule(\n    pattern = [%s],\n    decision = %q,\n", strings.Join(pattern, ", "), codexDecisions[rule.Decision])
		if reason := explanation(rule); reason != "" {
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

func (c *codex) addFiles(rule *policy.Rule) error {
	places, err := placesOf(rule)
	switch {
	case err != nil:
		return err
	case c.sets("sandbox_mode") || c.sets("default_permissions") || c.sets("permissions", CodexProfile):
		return errors.New(codexConfigPath + " chooses a sandbox of its own")
	case rule.Kind != policy.KindRead && slices.ContainsFunc(places, func(p place) bool { return !c.isTracked(p) }):
		return errors.New("only a whole file or folder that git tracks can be made read-only")
	case slices.ContainsFunc(places, func(p place) bool { return p.glob == "**" || p.start == "/" && strings.Contains(p.glob, "*") }):
		return errors.New("its sandbox would have to search, or hide, too much of the disk")
	}
	for _, p := range places {
		path := strings.TrimPrefix(p.start, "./") + p.glob
		if p.start == "" {
			path = "**/" + p.glob
		}
		switch {
		case rule.Kind != policy.KindRead:
			if !c.isUnreadable(rule) {
				c.access[path] = "read"
			}
		case p.start == "./" && !c.isTracked(p):
			// Codex leaves an empty file at a plain path that is missing. A pattern finds only files that exist.
			c.access[asPattern(path)], c.access[path+"/**"] = "deny", "deny"
		default:
			c.access[path] = "deny"
		}
	}
	return nil
}

// isTracked reports whether every checkout has the place.
func (c *codex) isTracked(p place) bool {
	repo := c.tree.Workspace.Repo()
	if repo == nil || p.start != "./" || hasWildcard(p.glob) {
		return false
	}
	files, _ := repo.TrackedFiles(c.tree.Root + "/" + p.glob)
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
func (c *codex) isUnreadable(rule *policy.Rule) bool {
	reads := *rule
	reads.Kind = policy.KindRead
	for i := range c.rules {
		if other := &c.rules[i]; other.Decision == policy.Deny && other.Expires.IsZero() && other.Covers(&reads) {
			return true
		}
	}
	return false
}

var codexModes = map[policy.Decision]string{policy.Allow: "approve", policy.Ask: "prompt"}

func (c *codex) addTool(rule *policy.Rule) error {
	server, tool, err := toolOf(rule)
	switch {
	case err != nil:
		return err
	case tool == "*" || rule.Decision == policy.Deny:
		return errors.New("that is set in the server's own table: use disabled_tools or default_tools_approval_mode there")
	case !c.sets("mcp_servers", server):
		return errors.New(codexConfigPath + " does not define the server, and settings for an unknown one keep Codex from starting")
	case c.sets("mcp_servers", server, "tools", tool):
		return errors.New(codexConfigPath + " has settings of its own for the tool")
	case rule.Decision == policy.Allow && slices.ContainsFunc(c.rules, func(other team.Rule) bool { return other.Decision > policy.Allow && other.Covers(rule) }):
		return errors.New("a stricter rule covers the tool")
	}
	c.modes[[2]string{server, tool}] = codexModes[rule.Decision]
	return nil
}

func (c *codex) limits() []string {
	const readOnly = "Rules about files hold only in its sandbox, and not for a person who sets sandbox_mode or passes --sandbox."
	limits := c.kinds.limits(map[policy.Kind]string{
		policy.KindBash: "Commands are compared by their first words. A flag after another word, a variable before the command, a redirect, " +
			"sh -c and a script get past an ask or deny.",
		policy.KindWrite: readOnly, policy.KindEdit: readOnly, policy.KindRead: readOnly,
	})
	if c.kinds[policy.KindRead] {
		limits = append(limits, fmt.Sprintf("A file that may not be read is hidden from every program in its sandbox. "+
			"A pattern for any folder holds in the worktree alone, down to %d folders.", scanDepth))
	}
	return append(limits, "The files count once a person has trusted the project in Codex.")
}

func (c *codex) write() error {
	if err := c.edit(codexRulesPath, func(_, text string) (string, error) { return ruleBlock.put(text, c.script.String()) }); err != nil {
		return err
	}
	return c.edit(codexConfigPath, func(_, text string) (string, error) {
		var err error
		if len(c.access) > 0 {
			text, err = keyBlock.put(text, "default_permissions = "+quoteTOML(CodexProfile)+"\n")
		} else {
			text, err = keyBlock.remove(text)
		}
		if err == nil {
			text, err = ruleBlock.put(text, c.tables())
		}
		if err == nil && toml.Unmarshal([]byte(text), new(table)) != nil {
			err = errors.New("export cannot add to inline tables: write mcp_servers and permissions as [tables]")
		}
		return text, err
	})
}

func (c *codex) tables() string {
	var text, outside, inside strings.Builder
	for _, path := range slices.Sorted(maps.Keys(c.access)) {
		list := &inside
		if strings.HasPrefix(path, "/") || strings.HasPrefix(path, "~/") {
			list = &outside
		}
		fmt.Fprintf(list, "%s = %q\n", quoteTOML(path), c.access[path])
	}
	if len(c.access) > 0 {
		fmt.Fprintf(&text, "[permissions.%s]\nextends = \":workspace\"\n", CodexProfile)
		fmt.Fprintf(&text, "[permissions.%s.filesystem]\nglob_scan_max_depth = %d\n%s", CodexProfile, scanDepth, &outside)
		fmt.Fprintf(&text, "[permissions.%s.filesystem.\":workspace_roots\"]\n%s", CodexProfile, &inside)
	}
	for _, name := range slices.SortedFunc(maps.Keys(c.modes), func(a, b [2]string) int { return slices.Compare(a[:], b[:]) }) {
		fmt.Fprintf(&text, "[mcp_servers.%s.tools.%s]\napproval_mode = %q\n", quoteTOML(name[0]), quoteTOML(name[1]), c.modes[name])
	}
	return text.String()
}

// quoteTOML spells a string as JSON does, which TOML reads too.
func quoteTOML(text string) string {
	return strings.NewReplacer("#", `\u0023`, "\x7f", `\u007f`).Replace(quoteJSON(text))
}
