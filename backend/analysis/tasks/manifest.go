// Package tasks finds the shell text that a project keeps under a name: package
// scripts, Makefile targets, and the tasks of just and mise.
package tasks

import (
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/tidwall/gjson"
)

const byteOrderMark = "\uFEFF"

// Recipe is shell text that a task runs. It has Holes for what is not known.
type Recipe struct{ Name, Text string }

// PackageScript returns a script of package.json or composer.json, or "".
func PackageScript(manifest, name string) string {
	var lines []string
	for _, line := range member(manifest, "scripts", name).Array() {
		lines = append(lines, line.String())
	}
	return strings.Join(lines, "\n")
}

// DenoTask returns a task of deno.json, or "".
func DenoTask(manifest, name string) string {
	task := member(manifest, "tasks", name)
	if task.IsObject() {
		task = task.Get("command")
	}
	return task.String()
}

// member returns the last entry of a name, which is the one that JavaScript keeps.
func member(manifest, table, name string) (found gjson.Result) {
	gjson.Get(manifest, table).ForEach(func(key, value gjson.Result) bool {
		if key.Str == name {
			found = value
		}
		return true
	})
	return found
}

// Mise returns the recipes of a task in mise.toml, those that it depends on first.
func Mise(text, name string) []Recipe {
	var file struct{ Tasks map[string]any }
	if toml.Unmarshal([]byte(strings.TrimPrefix(text, byteOrderMark)), &file) != nil {
		return nil
	}
	return inOrder([]string{name}, func(name string) (needs, lines []string) {
		if table, isTable := file.Tasks[name].(map[string]any); isTable {
			return texts(table["depends"]), texts(table["run"])
		}
		return nil, texts(file.Tasks[name])
	})
}

func texts(value any) []string {
	list, isList := value.([]any)
	if !isList {
		list = []any{value}
	}
	var found []string
	for _, item := range list {
		if text, isText := item.(string); isText {
			found = append(found, text)
		}
	}
	return found
}

// inOrder returns the recipes of the named tasks, each once, and after those that it needs.
func inOrder(names []string, describe func(name string) (needs, lines []string)) []Recipe {
	var recipes []Recipe
	seen := map[string]bool{}
	var visit func(names []string)
	visit = func(names []string) {
		for _, name := range names {
			if seen[name] {
				continue
			}
			seen[name] = true
			needs, lines := describe(name)
			visit(needs)
			for _, line := range lines {
				recipes = append(recipes, Recipe{name, line})
			}
		}
	}
	visit(names)
	return recipes
}

// logicalLines joins each line that ends in a backslash to the next.
func logicalLines(text string) []string {
	text = strings.TrimPrefix(strings.ReplaceAll(text, "\r\n", "\n"), byteOrderMark)
	return strings.Split(strings.ReplaceAll(text, "\\\n", " "), "\n")
}
