// Package starter drafts a team's first rules and checks from the manifests at the top of a worktree. It runs nothing.
package starter

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"sayso/backend/internal/fsys"
	"sayso/backend/policy"
	"sayso/backend/store"
	"sayso/backend/team"
)

// role is what a command is for.
type role string

// The roles. A project gets one check of each of the first three.
const (
	lints   role = "It lints the code"
	types   role = "It checks types"
	tests   role = "It runs the tests"
	builds  role = "It builds the project"
	formats role = "It formats the code"
	ships   role = "It releases, or changes shared data"
)

var checkRoles = []role{lints, types, tests}

// roleNames holds the usual names of tasks. A name such as test:unit has the role of its first part.
var roleNames = map[role][]string{
	lints:   {"lint", "vet", "clippy"},
	types:   {"typecheck", "type-check", "check-types", "types", "tsc", "check"},
	tests:   {"test", "tests"},
	builds:  {"build", "compile"},
	formats: {"format", "fmt"},
	ships:   {"deploy", "release", "publish", "ship", "migrate", "seed"},
}

// command is one that a manifest offers.
type command struct {
	text string
	role role
	// isCheck is set for one that covers the whole project, ends by itself and changes no file.
	isCheck bool
	// takesTasks is set where further words would name further tasks, so that an allow must be exact.
	takesTasks bool
}

// project reads the files at the top of a worktree, and remembers those that it could not read.
type project struct {
	root     string
	problems []error
}

func (p *project) has(name string) bool {
	_, err := os.Stat(filepath.Join(p.root, name))
	return err == nil
}

// read returns the text of the first of the files that exists, and its name.
func (p *project) read(names ...string) (text, name string) {
	for _, name := range names {
		data, err := store.ReadText(filepath.Join(p.root, name))
		if !fsys.IsMissing(err) {
			p.problems = append(p.problems, err)
			return string(data), name
		}
	}
	return "", ""
}

func (p *project) fail(name, why string) {
	p.problems = append(p.problems, fmt.Errorf("%s %s", filepath.Join(p.root, name), why))
}

// Draft allows the project's routine commands, asks before those that ship, and picks its checks.
func Draft(root string) (team.Additions, error) {
	p := &project{root: root}
	tasks := slices.Concat(p.makeTargets(), p.justRecipes(), p.packageScripts(), p.denoTasks())
	var draft team.Additions
	for _, c := range slices.Concat(tasks, p.languageTools()) {
		rule := policy.Rule{Kind: policy.KindBash, MatchType: policy.Prefix, Match: c.text, Decision: policy.Allow, Reason: string(c.role)}
		switch {
		case c.role == ships:
			rule.Decision = policy.Ask
		case c.takesTasks:
			rule.MatchType = policy.Exact
		default:
			rule.Match = strings.TrimSuffix(strings.TrimSuffix(c.text, " ./..."), " .")
		}
		if rule.Normalize() == nil {
			draft.Rules = append(draft.Rules, rule)
		}
	}
	for _, wanted := range checkRoles {
		draft.Checks = append(draft.Checks, checksFor(wanted, tasks, p.languageTools())...)
	}
	return draft, errors.Join(p.problems...)
}

// checksFor prefers the project's own task. One of make or just stands for all languages.
func checksFor(wanted role, tasks, tools []command) []string {
	var checks []string
	for _, c := range slices.Concat(tasks, tools) {
		if c.role == wanted && c.isCheck {
			if checks = append(checks, c.text); c.takesTasks && len(checks) == 1 && slices.Contains(tasks, c) {
				break
			}
		}
	}
	return checks
}

// task returns the command for a named task, or nothing where the name tells no role.
func task(runner, name, script string, takesTasks bool) []command {
	parts := strings.FieldsFunc(name, func(r rune) bool { return strings.ContainsRune(":-_.", r) })
	if slices.ContainsFunc(parts, func(part string) bool { return slices.Contains(roleNames[ships], part) }) {
		return []command{{text: runner + " " + name, role: ships}}
	}
	if len(parts) == 0 || strings.Contains(name+script, "watch") {
		return nil
	}
	for _, role := range []role{lints, types, tests, builds, formats} {
		isWhole := slices.Contains(roleNames[role], name)
		if isWhole || slices.Contains(roleNames[role], parts[0]) {
			changesFiles := strings.Contains(script, "--fix") || strings.Contains(script, "--write")
			return []command{{runner + " " + name, role, isWhole && !changesFiles, takesTasks}}
		}
	}
	return nil
}

// firstPresent returns the value that belongs to the first of the files that exists, or else a default.
func (p *project) firstPresent(otherwise string, files ...[2]string) string {
	found := ""
	for _, file := range files {
		if found == "" && p.has(file[0]) {
			found = file[1]
		}
	}
	return cmp.Or(found, otherwise)
}
