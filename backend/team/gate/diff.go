package gate

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"sayso/backend/store"
	"sayso/backend/team/gate/deps"
)

// change is what a branch does to one file.
type change struct {
	// path is the old one for a deleted file.
	path, oldPath string
	deleted       bool
	// edited is set where the content is new, and not only the name or mode.
	edited bool
	// regular is unset for a symlink or a submodule.
	regular bool
	blob    string

	// lines are all of the new content, and before is the old. Both are empty for a binary file.
	lines  []line
	before string
}

type line struct {
	text  string
	added bool
}

// wholeFile is more context than any file has lines.
const wholeFile = "--unified=100000000"

// changes lists what the branch commits on top of its base. It uses git's plumbing,
// which ignores the settings for diffs, and overrides what attributes can still change.
func (b *branch) changes(withContent bool) ([]*change, error) {
	fork, err := b.git("merge-base", b.base.commit, b.head)
	if err != nil {
		return nil, fmt.Errorf("the branch shares no history with %s: fetch more of it, or name another base with --base", b.base.name)
	}
	args := []string{"diff-tree", "-r", "-z", "--raw", "--no-abbrev", "--find-renames", "--ignore-submodules=none"}
	if withContent {
		args = append(args, "--patch", wholeFile, "--text", "--no-ext-diff", "--no-textconv", "--no-color", "--src-prefix=a/", "--dst-prefix=b/")
	}
	output, err := b.git(append(args, strings.TrimSpace(fork), b.head)...)
	if err != nil {
		return nil, err
	}
	changes, patch := parseRaw(output)
	if !withContent {
		return changes, nil
	}
	if err := parsePatch(patch, changes); err != nil {
		return nil, err
	}
	for _, c := range changes {
		if err := b.decode(c); err != nil {
			return nil, err
		}
	}
	return changes, nil
}

// parseRaw reads records of the form ":MODE MODE BLOB BLOB STATUS", each followed by its paths.
func parseRaw(output string) (changes []*change, patch string) {
	next := func() (field string) {
		field, output, _ = strings.Cut(output, "\x00")
		return field
	}
	for strings.HasPrefix(output, ":") {
		fields := strings.Fields(next())
		c := &change{oldPath: next(), deleted: fields[4] == "D", regular: isRegular(fields[1]), blob: fields[3]}
		c.path, c.edited = c.oldPath, !c.deleted && fields[2] != fields[3]
		if fields[4][0] == 'R' {
			c.path = next()
		}
		changes = append(changes, c)
	}
	return changes, strings.TrimPrefix(output, "\x00")
}

// parsePatch gives each change its lines. No line of content can pass for a
// header, since each starts with a mark of its own.
func parsePatch(patch string, changes []*change) error {
	byPath := map[string]*change{}
	for _, c := range changes {
		byPath["b/"+c.path] = c
	}
	for section := range strings.SplitSeq(patch, "\ndiff --git ") {
		_, rest, hasContent := strings.Cut(section, "\n+++ ")
		name, hunk, _ := strings.Cut(rest, "\n")
		name = strings.TrimSuffix(name, "\t")
		if unquoted, err := strconv.Unquote(name); err == nil {
			name = unquoted
		}
		if !hasContent || name == "/dev/null" {
			continue
		}
		c := byPath[name]
		if c == nil {
			return fmt.Errorf("git's diff names %q, which is not among the changed files", name)
		}
		if err := c.readHunk(hunk); err != nil {
			return fmt.Errorf("git's diff of %s: %w", c.path, err)
		}
	}
	return nil
}

func (c *change) readHunk(hunk string) error {
	_, body, _ := strings.Cut(hunk, "\n")
	var before strings.Builder
	c.lines = make([]line, 0, strings.Count(body, "\n")+1)
	for text := range strings.Lines(body) {
		// With diff.suppressBlankEmpty, an empty line of context loses its mark.
		if text == "\n" {
			text = " \n"
		}
		mark := text[0]
		if mark == '@' {
			return errors.New("the file has too many lines to check")
		}
		if mark == ' ' || mark == '-' {
			before.WriteString(text[1:])
		}
		if mark == ' ' || mark == '+' {
			c.lines = append(c.lines, line{strings.TrimRight(text[1:], "\r\n"), mark == '+'})
		}
	}
	c.before = before.String()
	return nil
}

// textExtensions are those of files that stay text, whatever bytes are put into them.
const textExtensions = " py pyi pyw pyx js jsx mjs cjs ts tsx mts cts vue svelte astro go rs rb php pl lua java kt scala cs c h cc cpp hpp swift " +
	"sh bash zsh ps1 bat sql html css xml json yml yaml toml ini cfg conf env tf md txt in mod "

// decode leaves a change with the lines that rules are checked against.
func (b *branch) decode(c *change) error {
	if !c.regular {
		c.lines = nil
		return nil
	}
	// Text that comes to be code, or a manifest, by a new name is all new.
	if deps.Reread(c.oldPath, c.path) {
		if err := b.readWhole(c); err != nil {
			return err
		}
	}
	if len(c.lines) == 0 {
		return nil
	}
	hasNUL := slices.ContainsFunc(c.lines, func(l line) bool { return strings.IndexByte(l.text, 0) >= 0 })
	isText := strings.Contains(textExtensions, " "+strings.TrimPrefix(strings.ToLower(path.Ext(c.path)), ".")+" ") || strings.HasPrefix(c.lines[0].text, "#!")
	if hasNUL && !isText {
		c.lines, c.before = nil, ""
		return nil
	}
	before, err := store.Text([]byte(c.before))
	c.before = string(before)
	for _, mark := range []string{"\xef\xbb\xbf", "\xff\xfe", "\xfe\xff"} {
		c.lines[0].text = strings.TrimPrefix(c.lines[0].text, mark)
	}
	for i := 0; hasNUL && i < len(c.lines); i++ {
		// This also lays bare the ASCII in UTF-16, line by line as git split it.
		c.lines[i].text = strings.TrimRight(strings.ReplaceAll(c.lines[i].text, "\x00", ""), "\r")
	}
	return err
}

func (b *branch) readWhole(c *change) error {
	content, err := b.git("cat-file", "blob", c.blob)
	c.lines, c.before = nil, ""
	for text := range strings.Lines(content) {
		c.lines = append(c.lines, line{strings.TrimRight(text, "\r\n"), true})
	}
	return err
}

// text is the new content, with plain line breaks.
func (c *change) text() string {
	var text strings.Builder
	for _, l := range c.lines {
		text.WriteString(l.text)
		text.WriteByte('\n')
	}
	return text.String()
}

// firstAdded returns the number of the first added line that satisfies a test, or 0.
func (c *change) firstAdded(test func(string) bool) int {
	return 1 + slices.IndexFunc(c.lines, func(l line) bool { return l.added && test(l.text) })
}
