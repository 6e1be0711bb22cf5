package reach

import (
	"slices"
	"strings"

	"sayso/backend/action"
	"sayso/backend/analysis/cmdline"
	"sayso/backend/analysis/program"
	"sayso/backend/analysis/verb"
	"sayso/backend/analysis/word"
	"sayso/backend/text/words"
)

// Verb finds the verb among the command's subcommands and operands.
func Verb(c *program.Call) verb.Phrase {
	var subcommands []string
	for _, level := range c.Chain[min(1, len(c.Chain)):] {
		if at := slices.IndexFunc(c.Argv, func(arg word.Word) bool { return word.IsAmong(arg.Text(), level.(*program.Entry).Names) }); at >= 0 {
			subcommands = append(subcommands, c.Argv[at].Text())
		}
	}
	if !c.Program().Habits.Has(program.NounFirst) || len(c.Operands) < 2 {
		found, _ := VerbIn(c.Line, subcommands...)
		return found
	}
	// A service's name may be a verb too, as in "aws deploy list-applications".
	line := *c.Line
	line.Operands = slices.Concat([]word.Word{word.Unknown}, c.Operands[1:])
	found, _ := VerbIn(&line)
	if len(found.Object) == 0 && !found.Outward {
		found = found.Of(c.Operand(0).Text())
	}
	return found
}

// VerbIn finds the verb among some subcommands and the operands of a line, and returns the words up to it.
func VerbIn(line *cmdline.Line, subcommands ...string) (verb.Phrase, []string) {
	beforeDashes := line.Operands
	if line.Dashes >= 0 {
		beforeDashes = line.Operands[:line.Dashes]
	}
	all := slices.Concat(subcommands, word.Texts(beforeDashes))
	found, at := verb.InCommand(all)
	if !line.IsAmbiguous() {
		return found, all[:at+1]
	}
	// A word after an unknown flag is more likely that flag's value, unless it comes first and is the graver verb.
	strict := slices.Concat(subcommands, word.Texts(line.OtherReading().Operands))
	other, otherAt := verb.InCommand(strict)
	if found.Firm() && (!other.Known() || found.Effect > other.Effect && at < slices.Index(all, strict[otherAt])) || !other.Known() && at == 0 {
		return found, all[:at+1]
	}
	return other, strict[:otherAt+1]
}

// housekeeping are the subcommands with which the programs of services look after this machine and the project's files.
const housekeeping words.Set = "login logout auth config configure context contexts profile profiles use switch init new dev serve local " +
	"emulator emulators build package bundle synth generate gen codegen types typegen test lint validate fmt format completion completions " +
	"autocomplete help version docs doctor open link unlink plugin plugins extension components telemetry feedback whoami"

// isHousekeeping reports whether the command is one of those that any service's program has, and that change nothing there.
func isHousekeeping(c *program.Call) bool {
	if len(c.Chain) > 1 {
		return false
	}
	first := c.OtherReading().Operand(0).Or(c.Operand(0))
	group, _, isGrouped := strings.Cut(first.Text(), ":")
	updatesItself := len(c.Operands) == 1 && len(c.Flags) == 0 && first.Fits("update|upgrade|self-update")
	return len(c.Operands) == 0 || updatesItself || c.Operand(1).Fits("login|logout|local|emulators") ||
		housekeeping.Has(group) && (!isGrouped || group == "plugins" || group == "emulators") && !Verb(c).Outward
}

// listsThings reports whether a command with no verb only names a kind of thing, as "heroku apps" does.
func listsThings(c *program.Call) bool {
	operands := c.OtherReading().Operands
	return len(operands) == 1 && verb.Singular(operands[0].Text()) != operands[0].Text()
}

// Summary is the program's name and its subcommands, as in "terraform apply".
func Summary(c *program.Call) string {
	const most = 4
	summary := []string{action.ProgramName(c.Argv[0].Text())}
	for i, arg := range c.Argv[1:] {
		if len(summary) < most && verb.IsSubcommand(arg.Text()) && (!c.Argv[i].HasPrefix("-") || c.Operand(0).Equal(arg)) {
			summary = append(summary, arg.Text())
		}
	}
	return strings.Join(summary, " ")
}
