package checker

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/tidwall/gjson"

	"sayso/backend/action"
	"sayso/backend/analysis"
	"sayso/backend/engine"
	"sayso/backend/text/mask"
	"sayso/backend/text/words"
)

const (
	// maxQuestion is refused and not cut, since the part left out could be the one that matters.
	maxQuestion = 12 << 10
	// maxValue is the longest argument of a tool that is taken for a setting and not for content.
	maxValue = 200
	notShown = "‹not shown›"
)

// question is all that the model sees. It is built from actions and never from
// the call's text, which may hold a file's content.
type question struct {
	Request string   `json:"person_request,omitempty"`
	Roots   []string `json:"roots"`
	Call    callView `json:"untrusted_call"`
}

type callView struct {
	Folder       string   `json:"folder"`
	Actions      []string `json:"actions"`
	Consequences []string `json:"consequences,omitempty"`
}

func (q *question) text() (string, error) {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(q); err != nil {
		return "", err
	}
	if text.Len() > maxQuestion {
		return "", fmt.Errorf("the call takes more than %d KiB to describe", maxQuestion>>10)
	}
	// A local server reads text such as <|im_end|> as the end of the message.
	return strings.ReplaceAll(text.String(), "<", `\u003c`), nil
}

func newQuestion(j *engine.Judgement, request string, secrets *mask.Secrets) *question {
	view := viewer{call: j.Call, writes: slices.ContainsFunc(j.Actions, func(a *action.Action) bool { return a.Kind == action.Write })}
	_, view.document, view.hasDocument = strings.Cut(j.Call.Text(), "<<")
	var lines, consequences []string
	// For the person, a consequence quotes the script that a command runs.
	unquoted := make([]*action.Action, len(j.Actions))
	for i, a := range j.Actions {
		lines, unquoted[i] = append(lines, view.describe(a)), new(*a)
		unquoted[i].Scripts = nil
	}
	if view.hasDocument {
		lines = append(lines, "passes on text that is not shown")
	}
	for _, consequence := range analysis.Consequences(unquoted, j.Workspace) {
		consequences = append(consequences, consequence.Text)
	}
	roots := slices.DeleteFunc(j.Workspace.Roots(), func(root string) bool { return !j.Workspace.Exists(root) })
	call := callView{mask.Text(j.Call.Dir), masked(lines, secrets), masked(consequences, secrets)}
	return &question{Request: secrets.Text(request), Roots: roots, Call: call}
}

// hidesProgram reports whether a mask would keep the model from seeing what runs, as in "TOKEN=rm; $TOKEN -r data".
func hidesProgram(actions []*action.Action, secrets *mask.Secrets) bool {
	return slices.ContainsFunc(actions, func(a *action.Action) bool { return len(a.Argv) > 0 && secrets.In(a.Argv[0]) })
}

// masked drops empty and repeated lines too.
func masked(lines []string, secrets *mask.Secrets) []string {
	var kept []string
	seen := map[string]bool{"": true}
	for _, line := range lines {
		if !seen[line] {
			kept, seen[line] = append(kept, secrets.Text(line)), true
		}
	}
	return kept
}

type viewer struct {
	call *action.Call
	// hasDocument and writes tell that a command's words may be the content of a file.
	hasDocument, writes bool
	// document is the call's text from its first here-document on.
	document string
}

// fromDocument reports whether a word may have come out of a here-document, as with "$(cat <<EOF …)".
func (v viewer) fromDocument(word string) bool {
	const shortest = 4
	for line := range strings.Lines(v.document) {
		if line = strings.TrimSpace(line); len(line) >= shortest && strings.Contains(word, line) {
			return true
		}
	}
	return false
}

func (v viewer) describe(a *action.Action) string {
	line := a.String()
	switch {
	case a.Via != "" && (a.Kind == action.Read || a.Traits.Has(action.ReadOnly)):
		return ""
	case a.Kind == action.Run:
		line = "runs " + action.Show(words.Join(v.shownWords(a)))
	case a.Kind == action.MCP || a.Kind == action.Other:
		line += " with " + shownValue("", gjson.Parse(v.call.Requests[0].Detail))
	case a.Kind == action.Fetch && a.Target == "":
		line += " for " + v.call.Requests[0].Detail
	}
	for _, note := range []struct {
		holds bool
		text  string
	}{
		{a.Tree != nil, "with what lies in it"},
		{a.Altered, "with a variable that changes what runs"},
		{a.Provenance.Has(action.Remote), "on another machine or in a container"},
		{a.Kind == action.Run && a.Dir != v.call.Dir && a.Dir != "", "in " + action.Show(a.Dir)},
		{a.Via != "", "as part of " + a.Via},
	} {
		if note.holds {
			line += ", " + note.text
		}
	}
	return line
}

func (v viewer) shownWords(a *action.Action) []string {
	argv := slices.Clone(a.Argv)
	prints := len(argv) > 0 && slices.Contains([]string{"echo", "printf"}, action.ProgramName(argv[0]))
	for i := 1; i < len(argv); i++ {
		switch {
		// A script's lines are a file's content, so only the program and its subcommand are told.
		case a.Via != "" && (i > 1 || strings.ContainsFunc(argv[i], func(r rune) bool { return !unicode.IsLower(r) })), prints && v.writes:
			return append(argv[:i], notShown)
		// What a wrapper runs is an action of its own.
		case a.Traits.Has(action.Wrapper) && strings.ContainsAny(argv[i], " \n"), v.fromDocument(argv[i]):
			argv[i] = notShown
		}
	}
	return argv
}

// shownValue spells a tool's arguments without those that may be a file's content.
func shownValue(key string, value gjson.Result) string {
	named := func(parts ...string) bool {
		return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(strings.ToLower(key), part) })
	}
	switch {
	case value.IsObject() || value.IsArray():
		var members []string
		value.ForEach(func(name, member gjson.Result) bool {
			if value.IsArray() {
				members = append(members, shownValue(key, member))
			} else {
				members = append(members, name.Raw+": "+shownValue(name.Str, member))
			}
			return true
		})
		return "(" + strings.Join(members, ", ") + ")"
	case value.Type != gjson.String, named("sql", "query", "statement", "command", "url"):
		return value.Raw
	case named("content", "text", "data", "patch", "diff", "source", "string", "edit", "blob"), len(value.Str) > maxValue, strings.Contains(value.Str, "\n"):
		return notShown
	default:
		return value.Raw
	}
}
