package tasks

import (
	"cmp"
	"slices"
	"strings"

	"sayso/backend/action"
)

// Taskfile returns the recipes that "task NAMES" runs. Settings have the form NAME=value.
func Taskfile(text string, names, settings []string) []Recipe {
	file := readOutline(text)
	if len(names) == 0 {
		names = []string{"default"}
	}
	return inOrder(names, func(name string) (needs, lines []string) {
		task := findTask(file.get("tasks"), name)
		variables := taskVariables(file, settings, task)
		for _, dependency := range task.get("deps").items {
			needs = append(needs, cmp.Or(dependency.text, dependency.get("task").text))
		}
		var enter string
		if dir := task.get("dir").text; dir != "" {
			enter = "cd " + strings.ReplaceAll(fillIn(dir, variables), " ", `\ `) + " || exit\n"
		}
		// A task is one command, a list of steps, or a table that holds either.
		for _, step := range slices.Concat([]outline{task}, task.items, task.get("cmds").items) {
			if step.key != "" && step.key != task.key {
				continue
			}
			if called := cmp.Or(step.get("task").text, step.get("defer").get("task").text); called != "" {
				needs = append(needs, called)
			}
			if command := cmp.Or(step.text, step.get("cmd").text, step.get("defer").text); command != "" {
				lines = append(lines, enter+fillIn(command, variables))
			}
		}
		return needs, lines
	})
}

func findTask(tasks outline, name string) outline {
	for _, task := range tasks.items {
		if task.key == name || slices.ContainsFunc(task.get("aliases").items, func(alias outline) bool { return alias.text == name }) {
			return task
		}
	}
	return outline{}
}

// taskVariables has the names that templates use, such as ".DIR". A value that a command works out is unknown.
func taskVariables(file outline, settings []string, task outline) map[string]string {
	const longest = 256 // each variable may repeat the one before it
	variables := map[string]string{}
	set := func(name, value string) {
		if value = fillIn(value, variables); value == "" || len(value) > longest {
			value = action.Hole
		}
		variables["."+name] = value
	}
	for _, variable := range file.get("vars").items {
		set(variable.key, variable.text)
	}
	for _, setting := range settings {
		name, value, _ := strings.Cut(setting, "=")
		set(name, value)
	}
	for _, variable := range task.get("vars").items {
		set(variable.key, variable.text)
	}
	return variables
}
