package shell

import (
	"strings"

	"mvdan.cc/sh/v3/expand"

	"sayso/backend/action"
)

func echo(args []string) string {
	end, escapes := "\n", false
	for len(args) > 0 && len(args[0]) > 1 && args[0][0] == '-' && strings.Trim(args[0][1:], "neE") == "" {
		if strings.Contains(args[0], "n") {
			end = ""
		}
		escapes, args = escapes || strings.Contains(args[0], "e"), args[1:]
	}
	text := strings.Join(args, " ")
	if escapes {
		text, _, _ = expand.Format(&expand.Config{}, text, nil)
	}
	return text + end
}

func printf(state *State, args []string) Outcome {
	target := ""
	if len(args) > 1 && args[0] == "-v" {
		target, args = args[1], args[2:]
	}
	_, args = cutOptions(args)
	if len(args) == 0 {
		return Either(state)
	}
	text := format(args[0], args[1:])
	if target != "" {
		return Worked(state.set(target, text))
	}
	return Worked(state.Print(Stream{Text: text}))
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
		if text.WriteString(once); err != nil || text.Len() > MaxText {
			return action.Hole
		}
		if args = args[used:]; used == 0 || len(args) == 0 {
			return text.String()
		}
	}
}
