package tasks

import (
	"cmp"
	"strings"

	"sayso/backend/action"
)

type justRecipe struct{ parameters, needs, lines []string }

// Just returns the recipes that "just ARGS" runs.
func Just(text string, args []string) []Recipe {
	recipes, variables, first := readJustfile(text)
	if len(args) == 0 {
		args = []string{first}
	}
	var names []string
	for len(args) > 0 {
		name := args[0]
		names, args = append(names, name), args[1:]
		for _, parameter := range cmp.Or(recipes[name], &justRecipe{}).parameters {
			key, fallback, _ := strings.Cut(strings.TrimLeft(parameter, "+*$"), "=")
			if variables[key] = strings.Trim(fallback, `"'`); len(args) > 0 {
				variables[key], args = args[0], args[1:]
			}
		}
	}
	return inOrder(names, func(name string) (needs, lines []string) {
		recipe := cmp.Or(recipes[name], &justRecipe{})
		for _, line := range recipe.lines {
			lines = append(lines, fillIn(strings.TrimLeft(line, "@-"), variables))
		}
		if len(lines) > 0 && strings.HasPrefix(lines[0], "#!") {
			lines = []string{strings.Join(lines, "\n")}
		}
		return recipe.needs, lines
	})
}

func readJustfile(text string) (recipes map[string]*justRecipe, variables map[string]string, first string) {
	recipes, variables = map[string]*justRecipe{}, map[string]string{}
	current := &justRecipe{}
	for _, line := range logicalLines(text) {
		head, rest, isDefinition := strings.Cut(line, ":")
		words := strings.Fields(strings.TrimPrefix(head, "@"))
		switch value, isAssignment := strings.CutPrefix(rest, "="); {
		case strings.HasPrefix(line, " ") || strings.HasPrefix(line, "\t"):
			current.lines = append(current.lines, strings.TrimSpace(line))
		case !isDefinition || len(words) == 0 || strings.HasPrefix(line, "#"):
		case isAssignment && words[0] == "alias":
			recipes[words[len(words)-1]] = &justRecipe{needs: strings.Fields(value)}
		case isAssignment:
			if value = strings.TrimSpace(value); strings.Count(value, `"`)+strings.Count(value, "'") == 2 && !strings.Contains(value, "(") {
				variables[words[len(words)-1]] = strings.Trim(value, `"'`)
			}
		default:
			current = &justRecipe{parameters: words[1:], needs: strings.Fields(strings.NewReplacer("(", "", ")", "").Replace(rest))}
			recipes[words[0]], first = current, cmp.Or(first, words[0])
		}
	}
	return recipes, variables, first
}

func fillIn(line string, variables map[string]string) string {
	var filled strings.Builder
	for {
		before, after, found := strings.Cut(line, "{{")
		if filled.WriteString(before); !found {
			return filled.String()
		}
		expression, rest, _ := strings.Cut(after, "}}")
		value, known := variables[strings.TrimSpace(expression)]
		if !known {
			value = action.Hole
		}
		filled.WriteString(value)
		line = rest
	}
}
