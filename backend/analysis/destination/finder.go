// Package destination finds where a change lands, as the program that makes it
// would: from its flags, URLs, variables, .env and its current context.
//
// Some of the files that it reads hold secrets. It only ever returns the names
// of hosts, databases, profiles and contexts from them.
package destination

import (
	"path"
	"strings"

	"sayso/backend/action"
	"sayso/backend/analysis/workspace"
	"sayso/backend/text/dotenv"
)

// Finder looks at the surroundings of one command.
type Finder struct {
	Workspace *workspace.Workspace
	// Dir is the folder in which the command works.
	Dir string
	// Assigned returns the value that the call itself has given a variable. It may be nil.
	Assigned func(name string) (value string, isSet bool)
	// Elsewhere is set for a command in a container or on another machine, of which this machine's files say nothing.
	Elsewhere bool
}

// Variable returns the first of the variables that the call or the agent's environment sets, or "".
func (f Finder) Variable(names ...string) string {
	for _, name := range names {
		value, isSet := "", false
		if f.Assigned != nil {
			value, isSet = f.Assigned(name)
		}
		if !isSet && !f.Elsewhere {
			value = f.Workspace.Getenv(name)
		}
		if value != "" {
			return value
		}
	}
	return ""
}

// Setting is Variable for a program that also loads the project's .env files.
// Environment names the one that comes first, as "production" does .env.production.
func (f Finder) Setting(environment string, names ...string) string {
	if value := f.Variable(names...); value != "" {
		return value
	}
	files := []string{".env.local", ".env"}
	if environment != "" && action.Known(environment) {
		files = append([]string{".env." + environment}, files...)
	}
	// Programs differ in which of the files they load, so one that leads away from this machine counts.
	found := ""
	for _, dir := range f.projectDirs() {
		for i, file := range files {
			value := f.InFile(path.Join(dir, file), names...)
			if value != "" && (i == 0 && len(files) == 3 || leadsAway(value)) {
				return value
			}
			if found == "" {
				found = value
			}
		}
	}
	return found
}

// Inherited returns a variable that a command's words name. The shell may have it from .env, though
// the agent's environment does not show it, so a value there counts where it leads away from this machine.
func (f Finder) Inherited(name string) string {
	if value := f.Setting("", name); value == f.Variable(name) || leadsAway(value) {
		return value
	}
	return ""
}

func leadsAway(value string) bool {
	host := Parse(value).Host
	isHost := strings.Contains(host, ".") && !strings.ContainsAny(host, " =+") && len(host)-strings.LastIndexByte(host, '.') <= len(".internal")
	return isHost && !IsLocal(host)
}

// InFile returns the first of the variables that a file in the form of .env sets, or "".
func (f Finder) InFile(file string, names ...string) string {
	values := map[string]string{}
	for _, entry := range dotenv.Entries(f.read(file)) {
		values[entry.Name] = entry.Value
	}
	for _, name := range names {
		if value := expand(values[name], values); value != "" {
			return value
		}
	}
	return ""
}

// assignment returns the last value that the lines of an INI or YAML file give to name.
func assignment(text, name string) string {
	value := ""
	for line := range strings.Lines(strings.TrimPrefix(text, "\uFEFF")) {
		rest, found := strings.CutPrefix(strings.TrimSpace(line), name)
		if rest = strings.TrimSpace(rest); found && rest != "" && (rest[0] == '=' || rest[0] == ':') {
			value = unquoted(strings.TrimSpace(rest[1:]))
		}
	}
	return value
}

func unquoted(value string) string {
	if value != "" && (value[0] == '"' || value[0] == '\'') {
		inside, _, _ := strings.Cut(value[1:], value[:1])
		return inside
	}
	value, _, _ = strings.Cut(value, " #")
	return strings.TrimSpace(value)
}

// expand fills in each ${NAME} from the same file. One that the file does not set is unknown.
func expand(value string, values map[string]string) string {
	const most = 8
	for range most {
		before, rest, opens := strings.Cut(value, "${")
		name, after, closes := strings.Cut(rest, "}")
		if !opens || !closes {
			break
		}
		name, fallback, _ := strings.Cut(name, ":-")
		for _, filling := range []string{values[name], fallback, action.Hole} {
			if filling != "" {
				value = before + filling + after
				break
			}
		}
	}
	return value
}

// projectDirs are the command's folder and the top of its worktree.
func (f Finder) projectDirs() []string {
	if top := f.Workspace.Worktree(); top != f.Dir && action.Within(top, f.Dir) {
		return []string{f.Dir, top}
	}
	return []string{f.Dir}
}

// read returns the text of a file, or "". Its name may start at the command's folder or at ~.
func (f Finder) read(file string) string {
	if below, inHome := strings.CutPrefix(file, "~/"); inHome {
		file = f.Workspace.Home() + "/" + below
	}
	if file = f.Workspace.System.Join(f.Dir, file); f.Elsewhere || !action.Known(file) {
		return ""
	}
	return f.Workspace.Settings(file)
}

// section returns the lines of an INI file that follow "[name]".
func section(text, name string) string {
	_, rest, _ := strings.Cut(text, "["+name+"]")
	lines, _, _ := strings.Cut(rest, "\n[")
	return lines
}
