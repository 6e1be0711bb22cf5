package program

import (
	"slices"
	"strings"

	"sayso/backend/analysis/command"
	"sayso/backend/analysis/word"
	"sayso/backend/text/dotenv"
)

// Filter is what a command makes of one line. It does not apply to a line that it is
// not meant for: one that splits at dots is meant for a value that has them.
type Filter func(line string) (output string, applies bool)

// Filter says what the command prints of the secrets that it reads. The filter is tried on their
// text, or on made-up ones where that is not known. What is then no longer there is no longer followed.
func (o Stdout) Filter(filter Filter) {
	o.call.secrets.flow = filtered
	left := o.call.Secrets().MapSecrets(func(s word.Secret) (word.Secret, bool) {
		if s.Lines == "" {
			return s, !masksValue(filter, o.call.around(s))
		}
		output, applies := filterLines(filter, o.call.around(s)(s.Lines))
		if !applies || !o.call.Spend(len(output)*len(s.Values)>>14) {
			return s, true
		}
		if s.IsContent && !slices.ContainsFunc(dotenv.Entries(output), hasValue) {
			s.IsContent, s.About = false, onlyVariable(s.Lines)
		}
		s.Lines = output
		return s, word.Reveals(output, s.Values)
	})
	if output, applies := filter(word.SampleSetting); applies && !word.Reveals(output, word.SampleSecret) {
		left = left.Secrets() // No search can find a credential in what is left of the settings.
	}
	o.call.output = command.Stream{Text: left.Or(word.Unknown)}
}

// onlyVariable names the variable that some lines assign, as in "$API_KEY". It is empty for several.
func onlyVariable(lines string) string {
	entries := dotenv.Entries(lines)
	if len(entries) == 0 || slices.ContainsFunc(entries, func(entry dotenv.Entry) bool { return entry.Name != entries[0].Name }) {
		return ""
	}
	return "$" + entries[0].Name
}

// hasValue is false for a token that only ends with "=".
func hasValue(entry dotenv.Entry) bool { return strings.Trim(entry.Value, "=") != "" }

// around returns a function that puts text in the place of a secret in the input, as in "Bearer …".
func (c *Call) around(secret word.Secret) func(string) string {
	return func(text string) string {
		var line strings.Builder
		isPlaced := false
		for part := range c.Stdin.Text.Parts() {
			if literal, isLiteral := part.(word.Literal); isLiteral {
				line.WriteString(string(literal))
			} else if part == secret {
				line.WriteString(text)
				isPlaced = true
			}
		}
		if !isPlaced {
			return text
		}
		return line.String()
	}
}

func filterLines(filter Filter, text string) (output string, appliesToAny bool) {
	var printed []string
	for line := range strings.SplitSeq(strings.TrimSuffix(text, "\n"), "\n") {
		result, applies := filter(line)
		printed, appliesToAny = append(printed, result), appliesToAny || applies
	}
	return strings.Join(printed, "\n"), appliesToAny
}

// valueForms are those in which a variable usually holds a credential.
var valueForms = []string{
	"sk-" + word.SampleSecret,
	"Bearer " + word.SampleSecret,
	"user:" + word.SampleSecret,
	"header.claims." + word.SampleSecret,
	"postgres://app:" + word.SampleSecret + "@localhost/shop",
}

// masksValue reports whether a filter hides a credential in each form to which it applies, and applies to one.
func masksValue(filter Filter, inPlace func(string) string) bool {
	appliesToAny := false
	for _, form := range valueForms {
		output, applies := filterLines(filter, inPlace(form))
		if applies && word.Reveals(output, word.SampleSecret) {
			return false
		}
		appliesToAny = appliesToAny || applies
	}
	return appliesToAny
}

// Select says that the command prints those lines of its secrets for which prints holds. Nil holds for all.
func (o Stdout) Select(prints func(line string) bool) {
	o.call.secrets.flow = keepsLines
	if prints == nil || !word.Has[word.Secret](o.call.Secrets()) {
		return
	}
	o.call.secrets.flow = filtered
	left := o.call.Secrets().MapSecrets(func(s word.Secret) (word.Secret, bool) {
		kept := slices.DeleteFunc(strings.Split(s.Lines, "\n"), func(line string) bool { return line == "" || !prints(line) })
		if len(kept) == 0 {
			// Of a file, or of what a command prints, not every line is known for certain.
			return s, s.Lines == "" || s.Lines == word.SampleSecret || s.IsLoose()
		}
		s.Lines = strings.Join(kept, "\n")
		return s, true
	})
	o.call.output = command.Stream{Text: left.Or(word.Unknown)}
}
