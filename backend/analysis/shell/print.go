package shell

import (
	"strings"

	"mvdan.cc/sh/v3/expand"

	"sayso/backend/action"
	"sayso/backend/analysis/command"
	"sayso/backend/analysis/word"
)

func (sh *Shell) echo(args []word.Word, hasEscapes bool) word.Word {
	end := "\n"
	for ; len(args) > 0 && isEchoOption(args[0].Text()); args = args[1:] {
		if args[0].Contains("n") {
			end = ""
		}
		hasEscapes = hasEscapes && !args[0].Contains("E") || args[0].Contains("e")
	}
	text := word.Join(args, " ")
	if hasEscapes && (text.Contains(`\c`) || text.Contains(`\0`)) {
		return text.Taint().Or(word.Unknown) // echo reads these two unlike printf
	}
	if hasEscapes && text.Contains(`\`) {
		// Unlike printf, echo keeps the backslash before a quote.
		kept := strings.NewReplacer(`\\`, `\\`, `\'`, `\\'`, `\"`, `\\"`, `\?`, `\\?`).Replace(sh.StandIns.Hide(text))
		unescaped, _, _ := expand.Format(&expand.Config{}, kept, nil)
		text = sh.StandIns.Reveal(unescaped)
	}
	return text.Append(end)
}

func isEchoOption(arg string) bool {
	return len(arg) > 1 && arg[0] == '-' && strings.Trim(arg[1:], "neE") == ""
}

func (c *invocation) printf(args []word.Word) Outcome {
	variable := ""
	if len(args) > 1 && args[0].Is("-v") {
		variable, args = args[1].Text(), args[2:]
	}
	_, args = cutOptions(args)
	if len(args) == 0 {
		return either(c.state)
	}
	texts := make([]string, len(args))
	for i, arg := range args {
		texts[i] = c.sh.StandIns.Hide(arg)
	}
	text := c.sh.StandIns.Reveal(format(texts[0], texts[1:]))
	// A precision, as in %.4s, leaves an excerpt of a value.
	if all := word.Concat(args...); text.Taint().IsEmpty() && (!args[0].Contains("%.") || all.HasContent()) {
		text = word.Concat(text, all.Taint())
	}
	if variable != "" {
		return worked(c.state.set(variable, text))
	}
	return worked(c.state.print(command.Stream{Text: text}))
}

// format applies printf's format as often as its arguments need. Only %s is followed.
func format(spec string, args []string) string {
	// A NUL separates names for xargs -0 just as a line break would.
	spec = strings.ReplaceAll(spec, `\0`, `\n`)
	if strings.Contains(strings.NewReplacer("%%", "", "%s", "").Replace(spec), "%") {
		return action.Hole
	}
	// An unknown argument may be several, and then the others fill other places.
	if strings.Count(spec, "%s") > 1 && !action.Known(strings.Join(args, "")) {
		return action.Hole
	}
	var text strings.Builder
	for {
		once, used, err := expand.Format(&expand.Config{}, spec, append([]string{}, args...))
		if text.WriteString(once); err != nil || text.Len() > command.MaxText {
			return action.Hole
		}
		if args = args[used:]; used == 0 || len(args) == 0 {
			return text.String()
		}
	}
}
