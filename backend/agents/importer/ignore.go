package importer

import (
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"sayso/backend/action"
	"sayso/backend/agents/kit/codec"
	"sayso/backend/policy"
	"sayso/backend/store"
)

// Ignore stands for the files in which agents and editors list what a model may not read. All have the syntax of .gitignore.
const Ignore = "ignore"

var ignoreFiles = []string{
	".aiderignore", ".aiexclude", ".aiignore", ".augmentignore", ".claudeignore", ".clineignore", ".codeiumignore", ".continueignore",
	".cursorignore", ".geminiignore", ".kilocodeignore", ".qwenignore", ".rooignore",
}

func isIgnoreFile(file string) bool {
	return slices.Contains(ignoreFiles, strings.ToLower(filepath.Base(file)))
}

// ignoreLine is one pattern of an ignore file.
type ignoreLine struct {
	text string
	// parent is the glob of the folders in which name is looked for. It is empty, or ends in a slash.
	parent, name         string
	negated, foldersOnly bool
	note                 string
}

const anyFolder = "**/"

// windowsSeparator finds a backslash that escapes nothing.
var windowsSeparator = regexp.MustCompile(`\\([\pL\pN._-]|$)`)

func parseIgnoreLine(text string) ignoreLine {
	line := ignoreLine{text: text}
	text, line.negated = strings.CutPrefix(text, "!")
	if windowsSeparator.MatchString(text) {
		text, line.note = strings.ReplaceAll(text, `\`, "/"), "its backslashes are read as slashes"
	}
	text, line.foldersOnly = strings.CutSuffix(text, "/")
	anchored := strings.Contains(text, "/")
	line.parent, line.name = path.Split(codec.EscapeBraces.Replace(strings.TrimPrefix(strings.TrimPrefix(text, "./"), "/")))
	if !anchored {
		line.parent = anyFolder
	}
	return line
}

func parseIgnoreFile(text string) []ignoreLine {
	var lines []ignoreLine
	for _, raw := range strings.FieldsFunc(text, func(r rune) bool { return r == '\n' || r == '\r' }) {
		line := strings.TrimSpace(raw)
		if strings.HasSuffix(line, `\`) && strings.Contains(raw, line+" ") {
			line = strings.TrimSuffix(line, `\`) + "[ ]"
		}
		if line != "" && !strings.HasPrefix(line, "#") {
			lines = append(lines, parseIgnoreLine(line))
		}
	}
	return lines
}

// liftedBy returns the glob of what a later negation takes out of the line, or "". As in git, it
// takes out only what the line itself names, and never a file inside a folder that the line names.
func (l ignoreLine) liftedBy(negation ignoreLine) string {
	coversDepth := strings.Contains(l.parent+l.name, "**")
	switch {
	case !namesOverlap(l.name, negation.name), l.foldersOnly && !negation.foldersOnly && isPattern(negation.name):
		return ""
	case negation.foldersOnly && !l.foldersOnly && coversDepth && isPattern(l.name):
		return "" // The line goes on to name the files in that folder.
	case negation.parent == anyFolder:
		return l.parent + negation.name
	case l.parent == anyFolder || namesOverlap(l.parent, negation.parent):
		return negation.parent + negation.name
	default:
		return ""
	}
}

func isPattern(glob string) bool { return strings.ContainsAny(glob, "*?[") }

// namesOverlap reports whether one of two globs fits the other, read as a name.
func namesOverlap(a, b string) bool {
	return a == b || doublestar.MatchUnvalidated(a, b) || doublestar.MatchUnvalidated(b, a)
}

// ignoreFile makes a read deny of each pattern, with the negations after it as its exceptions.
func (r *reader) ignoreFile() error {
	text, err := store.ReadText(r.Path)
	if err != nil {
		return err
	}
	start, lines := r.ignoreStart(), parseIgnoreFile(string(text))
	used := make([]bool, len(lines))
	for i, line := range lines {
		if line.negated {
			if !used[i] {
				r.Leave(line.text, "no pattern before it hides that by name, and a file in a hidden folder cannot be taken out")
			}
			continue
		}
		form := codec.Match(policy.KindRead, policy.Glob, start+line.parent+line.name)
		form.Reason = filepath.Base(r.Path) + " keeps it from agents"
		for j := i + 1; j < len(lines); j++ {
			if !lines[j].negated {
				continue
			}
			if lifted := line.liftedBy(lines[j]); lifted != "" {
				form.Exclusions, used[j] = append(form.Exclusions, start+lifted), true
			}
		}
		if line.note != "" {
			form = form.WithNote(line.note)
		}
		if line.name == "" {
			form = form.Lose("it names nothing")
		}
		r.Add(line.text, policy.Deny, 0, form)
	}
	return nil
}

// ignoreStart is the folder of the file, as a rule spells it. One outside the repository, such as a person's global file, holds in every worktree.
func (r *reader) ignoreStart() string {
	if r.Repository == "" {
		return "./"
	}
	below, _ := action.Below(r.Tree.Root, r.Tree.Workspace.Resolve(filepath.ToSlash(filepath.Dir(r.Path))))
	if below == "" {
		return "./"
	}
	return "./" + codec.EscapePathGlob.Replace(below) + "/"
}
