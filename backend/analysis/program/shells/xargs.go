package shells

import (
	"cmp"
	"slices"

	"sayso/backend/analysis/command"
	"sayso/backend/analysis/program"
	"sayso/backend/analysis/word"
)

// inputItems returns the words that xargs would read.
func inputItems(c *program.Call, byLine bool) []word.Word {
	hasOtherDelimiter := c.Has("delimiter") && !c.Value("delimiter").Is(`\n`)
	switch text := c.Stdin.Text; {
	case c.Has("arg-file"), c.Stdin.Closed, c.Stdin.File != "", hasOtherDelimiter, text.ContainsAny(`'"\`):
		return []word.Word{word.Either(text)}
	case byLine:
		return text.Fields("\n")
	default:
		return text.Fields(" \t\n\r\v\f")
	}
}

func xargs(c *program.Call) {
	placeholder := c.Value("I", "J", "replace").Text()
	if placeholder == "" && len(c.Values("replace")) > 0 {
		placeholder = "{}"
	}
	argv := c.Operands
	if len(argv) == 0 {
		argv = word.List("echo")
	}
	items := inputItems(c, placeholder != "" || c.Has("null", "delimiter"))
	start := func(argv []word.Word) {
		child := c.Child(argv)
		child.Stdin = command.Stream{Closed: true}
		c.Start(child)
	}
	if placeholder == "" && !c.Value("max-args").Is("1") || len(items) == 0 {
		start(slices.Concat(argv, items))
		return
	}
	for _, item := range items {
		if placeholder == "" {
			start(append(slices.Clip(argv), item))
		} else if c.Spend(1) {
			start(word.ReplaceInEach(argv, placeholder, item))
		}
	}
}

func parallel(c *program.Call) {
	template, items := c.Operands, inputItems(c, true)
	if at := word.Index(template, ":::"); at >= 0 {
		template, items = template[:at], template[at+1:]
	}
	text, placeholder := word.Join(template, " "), cmp.Or(c.Value("I").Text(), "{}")
	for _, item := range items {
		switch quoted := word.Quote([]word.Word{item}); {
		case text.IsEmpty():
			c.Spawn(c.OwnedChild(nil), item)
		case text.Contains(placeholder):
			c.Spawn(c.OwnedChild(nil), text.ReplaceAll(placeholder, quoted))
		default:
			c.Spawn(c.OwnedChild(nil), word.Concat(text.Append(" "), quoted))
		}
	}
}
