package program

import (
	"cmp"
	"slices"
	"strings"

	"sayso/backend/action"
	"sayso/backend/analysis/shell"
	"sayso/backend/text/words"
)

// items returns the words that xargs would read.
func (c *call) items(byLine bool) []string {
	text := c.Stdin.Text
	if c.has("arg-file") || c.Stdin.Closed || c.Stdin.File != "" || c.has("delimiter") && c.value("delimiter") != `\n` || strings.ContainsAny(text, `'"\`) {
		return []string{action.Hole}
	}
	if byLine {
		return strings.FieldsFunc(text, func(r rune) bool { return r == '\n' })
	}
	return strings.Fields(text)
}

func xargs(c *call) {
	placeholder := c.value("I", "J", "replace")
	if placeholder == "" && len(c.values("replace")) > 0 {
		placeholder = "{}"
	}
	argv := c.operands
	if len(argv) == 0 {
		argv = []string{"echo"}
	}
	items := c.items(placeholder != "" || c.has("null", "delimiter"))
	feed := func(argv []string) {
		command := c.inner(argv)
		command.Stdin = shell.Stream{Closed: true}
		c.start(command)
	}
	if placeholder == "" && c.value("max-args") != "1" || len(items) == 0 {
		feed(slices.Concat(argv, items))
		return
	}
	for _, item := range items {
		if placeholder == "" {
			feed(append(slices.Clip(argv), item))
		} else if c.sh.Spend(1) {
			feed(replaceIn(argv, placeholder, item))
		}
	}
}

func parallel(c *call) {
	template, items := c.operands, c.items(true)
	if at := slices.Index(template, ":::"); at >= 0 {
		template, items = template[:at], template[at+1:]
	}
	text, placeholder := strings.Join(template, " "), cmp.Or(c.value("I"), "{}")
	for _, item := range items {
		switch {
		case text == "":
			c.spawn(c.owned(nil), item)
		case strings.Contains(text, placeholder):
			c.spawn(c.owned(nil), strings.ReplaceAll(text, placeholder, words.Join([]string{item})))
		default:
			c.spawn(c.owned(nil), text+" "+words.Join([]string{item}))
		}
	}
}
