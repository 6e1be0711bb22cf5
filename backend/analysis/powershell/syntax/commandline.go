package syntax

import "strings"

// SplitCommandLine cuts a line into arguments, as a Windows program does with its own.
func SplitCommandLine(line string) []string {
	var fields []string
	var field strings.Builder
	inField, inQuotes := false, false
	for i := 0; i < len(line); i++ {
		switch c := line[i]; {
		case strings.HasPrefix(line[i:], `\"`):
			i++
			field.WriteByte('"')
		case c == '"':
			inQuotes = !inQuotes
		case inQuotes || c != ' ' && c != '\t':
			field.WriteByte(c)
		default:
			if inField {
				fields = append(fields, field.String())
			}
			field.Reset()
			inField = false
			continue
		}
		inField = true
	}
	if inField {
		fields = append(fields, field.String())
	}
	return fields
}

// WithPercentVariables returns the node for text in which %NAME% is a variable of the environment.
func WithPercentVariables(text string) Node {
	var built textBuilder
	for {
		before, rest, _ := strings.Cut(text, "%")
		name, after, isClosed := strings.Cut(rest, "%")
		if !isClosed || name == "" {
			built.literal.WriteString(text)
			return built.node(false)
		}
		built.literal.WriteString(before)
		built.add(&Variable{Name: "env:" + name})
		text = after
	}
}
